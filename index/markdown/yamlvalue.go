package markdown

import (
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"declog/index/source"
)

// isSurelyYAML reports whether an entry is certain to be valid, which spares most front matter a parse.
func (e Entry) isSurelyYAML(text string) bool {
	value, below := e.Value.In(text), source.NextLine(text, e.Key.End)
	if e.Key.Start > e.Lines.Start { // it is in quotes
		return false
	}
	if e.Lines.End <= below {
		return (value == "" || text[e.Value.Start-1] == ' ') && (isSimple(value) || isSimpleFlow(value))
	}
	if e.Value.Start < below {
		return false
	}
	items := text[below:e.Lines.End]
	marker := items[:len(items)-len(strings.TrimLeft(items, " "))] + "- "
	for line := range strings.Lines(items) {
		if item, ok := strings.CutPrefix(strings.TrimRight(line, "\r\n"), marker); !ok || !isSimple(strings.Trim(item, " ")) {
			return false
		}
	}
	return true
}

// isSimpleFlow reports whether value is a list such as [a, "b"].
func isSimpleFlow(value string) bool {
	if !strings.HasPrefix(value, "[") || !strings.HasSuffix(value, "]") {
		return false
	}
	for item := range strings.SplitSeq(value[1:len(value)-1], ",") {
		if item = strings.Trim(item, " "); item == "" && value != "[]" || strings.ContainsAny(item, "[]{}:?#") || !isSimple(item) {
			return false
		}
	}
	return true
}

func isSimple(value string) bool { return isPlainScalar(value) || isPlainlyQuoted(value) }

// isPlainScalar reports whether value needs no quotes.
func isPlainScalar(value string) bool {
	return value == "" || !strings.ContainsAny(value[:1], "-?:,[]{}#&*!|>'\"%@`") &&
		!strings.Contains(value, ": ") && !strings.HasSuffix(value, ":") && !strings.ContainsFunc(value, unicode.IsControl)
}

// isPlainlyQuoted reports whether value is one line in quotes, with nothing that YAML would read as other than itself.
func isPlainlyQuoted(value string) bool {
	n := len(value)
	return n >= 2 && (value[0] == '"' || value[0] == '\'') && value[n-1] == value[0] &&
		!strings.ContainsFunc(value[1:n-1], func(r rune) bool {
			return r == rune(value[0]) || r == '\\' || !unicode.IsPrint(r) || r == unicode.ReplacementChar
		})
}

// Scalar returns the text of an entry's value, without quotes or folding. A list stays as written.
func Scalar(written string) string {
	if written == "" || !strings.ContainsAny(written[:1], `"'|>`) {
		return written
	}
	if isPlainlyQuoted(written) {
		return strings.Clone(strings.TrimSpace(written[1 : len(written)-1]))
	}
	var node yaml.Node
	if yaml.Unmarshal([]byte(written), &node) != nil || len(node.Content) != 1 {
		return written
	}
	return strings.TrimSpace(node.Content[0].Value)
}
