package markdown

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"declog/index/lazy"
	"declog/index/source"
)

// A Header is YAML or TOML front matter, or "key: value" lines closed by --- with no opening fence.
type Header struct {
	Span     source.Span // through the closing fence's line end; empty if there is no header
	Body     source.Span // between the fences
	Fenced   bool
	TOML     bool // between +++ lines
	Entries  []Entry
	Problems []Problem
}

// An Entry is a top-level key of a header.
type Entry struct {
	Key   source.Span
	Value source.Span // as written, over all its lines, without a trailing comment
	Lines source.Span // without the last line end
}

// A Problem is a fault in the syntax of a file.
type Problem struct {
	Span    source.Span
	Message string
}

// ParseHeader reads a file's front matter alone. It finds entries by line, so that a header that is not valid YAML still gives its fields.
func ParseHeader(text string) Header {
	var h Header
	at := len(text) - len(strings.TrimLeft(text[source.Start(text):], " \t\r\n"))
	opening := source.Line(text, at)
	if isTOMLFence(opening.In(text)) {
		return parseTOML(text, opening)
	}
	if h.Fenced = isFence(opening.In(text)); h.Fenced {
		at = source.NextLine(text, at)
	}
	h.Body.Start = at
	if h.Fenced {
		h.Entries = make([]Entry, 0, 8)
	}
	var line source.Span
	for ; at < len(text); at = source.NextLine(text, line.End) {
		line = source.Line(text, at)
		written := line.In(text)
		switch entry, ok := parseEntry(text, line); {
		case isFence(written) || h.Fenced && written == "...":
			h.Body.End = at
			return h.closed(text)
		case at-h.Body.Start > maxHeaderSize:
			return h.unclosed(text, opening)
		case strings.TrimSpace(written) == "" || h.Fenced && written[0] == '#':
		case ok:
			h.Entries = append(h.Entries, entry)
		case len(h.Entries) > 0 && (h.Fenced || strings.ContainsAny(written[:1], " \t-")):
			h.Entries[len(h.Entries)-1].continueOn(text, line)
		default:
			return Header{}
		}
	}
	return h.unclosed(text, opening)
}

func isFence(line string) bool { return strings.TrimRight(line, " \t") == "---" }

func (h Header) closed(text string) Header {
	// A lone "Note: x" above --- is a setext heading.
	if !h.Fenced && (len(h.Entries) == 0 || len(h.Entries) == 1 && !unicode.IsLower(rune(text[h.Entries[0].Key.Start]))) {
		return Header{}
	}
	h.Span = source.Range(0, source.NextLine(text, h.Body.End))
	seen := make(map[string]bool, len(h.Entries))
	for _, e := range h.Entries {
		key := e.Key.In(text)
		if seen[key] {
			h.Problems = append(h.Problems, Problem{e.Key, fmt.Sprintf("front matter repeats the key %q; keep one", key)})
		}
		seen[key] = true
	}
	if h.Fenced && slices.ContainsFunc(h.Entries, func(e Entry) bool { return !e.isSurelyYAML(text) }) {
		if err := yaml.Unmarshal([]byte(h.Body.In(text)), new(yaml.Node)); err != nil {
			span, message := LocateYAMLError(text, h.Body, err)
			h.Problems = append(h.Problems, Problem{span, "front matter is not valid YAML: " + message})
		}
	}
	return h
}

// unclosed keeps the first run of entries of front matter whose closing fence is not in sight.
func (h Header) unclosed(text string, opening source.Span) Header {
	if !h.Fenced || len(h.Entries) == 0 || h.Entries[0].Lines.Start != h.Body.Start {
		return Header{}
	}
	var run []Entry
	h.Body.End = h.Body.Start
	for _, e := range h.Entries {
		if e.Lines.Start != h.Body.End {
			break
		}
		e, _ = parseEntry(text, source.Line(text, e.Lines.Start))
		run, h.Body.End = append(run, e), source.NextLine(text, e.Lines.End)
	}
	h.Entries, h.Span = run, source.Range(0, h.Body.End)
	h.Problems = []Problem{{opening, fmt.Sprintf("front matter is not closed by --- within %d KiB", maxHeaderSize>>10)}}
	return h
}

func parseEntry(text string, line source.Span) (Entry, bool) {
	key, rest, ok := strings.Cut(line.In(text), ":")
	name := strings.Trim(strings.TrimRight(key, " "), `"'`)
	if !ok || name == "" || len(name) > 40 || strings.ContainsAny(name[:1], " -(") || strings.HasPrefix(rest, "//") ||
		strings.ContainsFunc(name, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-.()$/", r)
		}) {
		return Entry{}, false
	}
	start := line.Start + strings.Index(key, name)
	value := withoutComment(text, source.Range(line.End-len(rest), line.End))
	return Entry{Key: source.Range(start, start+len(name)), Value: value, Lines: line}, true
}

func (e *Entry) continueOn(text string, line source.Span) {
	e.Lines.End = line.End
	more := line.Trim(text)
	if value := e.Value.In(text); !strings.HasPrefix(value, "|") && !strings.HasPrefix(value, ">") || text[line.Start] == '#' { // a block has no comments
		more = withoutComment(text, line)
	}
	switch {
	case more.Len() == 0:
	case e.Value.Len() == 0:
		e.Value = more
	default:
		e.Value.End = more.End
	}
}

func withoutComment(text string, value source.Span) source.Span {
	var quote byte
	for i := value.Start; i < value.End; i++ {
		spaced := strings.IndexByte(" \t\r\n", text[i-1]) >= 0
		switch c := text[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(text[i:value.End], "''"):
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case (c == '"' || c == '\'') && (spaced || i == value.Start || text[i-1] == '[' || text[i-1] == ','):
			quote = c
		case c == '#' && spaced:
			value.End = i
		}
	}
	return value.Trim(text)
}

var yamlError = lazy.Regexp(`^(?:yaml: (?:line (\d+): )?)?`)

// LocateYAMLError returns the line of text that an error from parsing body names, and the bare message.
func LocateYAMLError(text string, body source.Span, err error) (source.Span, string) {
	m := yamlError().FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(m[1])
	return lineOf(text, body, line), err.Error()[len(m[0]):]
}

// lineOf returns a line of a span by its number from 1, or the nearest that it has.
func lineOf(text string, body source.Span, line int) source.Span {
	at := body.Start
	for ; line > 1 && source.NextLine(text, at) < body.End; line-- {
		at = source.NextLine(text, at)
	}
	return source.Line(text, at)
}

// Values returns the value of a key, or each item of it if it is a list.
func (d *Document) Values(key string) (values []string) {
	for _, e := range d.Header.Entries {
		if !strings.EqualFold(e.Key.In(d.Text), key) {
			continue
		}
		items := []string{e.Value.In(d.Text)}
		if inner, ok := strings.CutPrefix(items[0], "["); ok {
			items = strings.Split(strings.TrimSuffix(inner, "]"), ",")
		} else if strings.HasPrefix(items[0], "- ") {
			items = strings.Split(items[0], "\n")
		}
		for _, item := range items {
			if item = Scalar(strings.TrimPrefix(strings.TrimSpace(item), "- ")); item != "" {
				values = append(values, strings.Clone(item))
			}
		}
	}
	return values
}
