package style

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/shape"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// yamlLike writes a value as another is written: in quotes, as a list, or bare.
func yamlLike(old string, key record.Key, value string) string {
	// Brackets around a status, a date or a title are a template's prompt.
	listable := key == record.OwnerKey || key.IsRelation()
	scalar := Scalar
	if key == record.OwnerKey || key == record.TitleKey {
		scalar = textScalar
	}
	switch {
	case strings.HasPrefix(old, `"`), strings.HasPrefix(old, "'"):
		return quote(value, old[0])
	case listable && strings.HasPrefix(old, "[") && !strings.Contains(old, "]("):
		return "[" + quote(value, '"') + "]"
	case listable && strings.HasPrefix(old, "- "):
		if item := old[len("- "):]; strings.IndexAny(item, `"'`) == 0 {
			return "- " + quote(value, item[0])
		}
		return "- " + scalar(value)
	}
	return scalar(value)
}

// headerValue writes what follows a key's colon, laid out as a sample field is.
func headerValue(text string, sample record.Field, value string) string {
	gap := " "
	if line := source.Line(text, sample.Value.Start); sample.Value.Len() > 0 && line.Start > sample.Name.Start {
		gap = "\n" + text[line.Start:sample.Value.Start]
	}
	return gap + yamlLike(sample.Value.In(text), sample.Key, value)
}

// Scalar returns a value as YAML, in quotes if it would not be read back as written. A number or a date stays one.
func Scalar(value string) string {
	if _, plain := plainTag(value); !plain {
		return quote(value, '"')
	}
	return value
}

// textScalar is Scalar for a value that must stay text, as the title "123" must.
func textScalar(value string) string {
	if tag, _ := plainTag(value); tag != "!!str" {
		return quote(value, '"')
	}
	return value
}

// olderBooleans are true or false to the readers of YAML 1.1, such as Jekyll.
var olderBooleans = []string{"yes", "no", "on", "off"}

// plainTag returns the type that YAML gives a value with no quotes, and whether that keeps it as written.
func plainTag(value string) (tag string, plain bool) {
	entry := "key: " + value
	_, node := markdown.YAMLEntry(markdown.ParseYAML(entry, source.Range(0, len(entry))).Root, "key")
	if node == nil || node.Value != value || node.Tag == "!!bool" || node.Tag == "!!null" || slices.Contains(olderBooleans, strings.ToLower(value)) {
		return "", false
	}
	return node.Tag, true
}

func quote(value string, mark byte) string {
	if mark == '\'' {
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(value)
}

// Entry writes an entry of front matter like an example.
func Entry(like shape.Example, value string, isTOML bool) string {
	text, old := like.File, like.Value.In(like.File)
	key := text[like.Lines.Start:afterColon(text, like.Field)]
	switch {
	case value != "" && markdown.Scalar(old) == value:
		return text[like.Lines.Start:like.Value.End]
	case like.Key == record.OtherKey && value != "" && strings.IndexAny(old, "[-") == 0 && value[0] == old[0]: // the same list
		return text[like.Lines.Start:like.Value.Start] + value
	case isTOML && value != "":
		return text[like.Lines.Start:like.Value.Start] + markdown.TOMLValue(yamlLike(old, like.Key, value))
	case isTOML && strings.HasPrefix(old, "["):
		return text[like.Lines.Start:like.Value.Start] + "[]"
	case isTOML:
		return text[like.Lines.Start:like.Value.Start] + `""`
	case value != "" && strings.IndexAny(old, "|>") == 0:
		below := source.NextLine(text, like.Value.Start)
		return text[like.Lines.Start:below] + cmp.Or(Leading(text[below:], " "), "  ") + value
	case value != "":
		return key + headerValue(text, like.Field, value)
	case strings.HasPrefix(old, "- "), strings.HasPrefix(old, "[") && !record.IsPlaceholder(old):
		return key + " []"
	case strings.IndexAny(old, `"'`) == 0:
		return key + " " + old[:1] + old[:1]
	}
	return key
}
