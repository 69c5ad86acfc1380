package markdown

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"gopkg.in/yaml.v3"

	"declog/index/lazy"
	"declog/index/source"
)

func isTOMLFence(line string) bool { return strings.TrimRight(line, " \t") == "+++" }

var (
	tomlKey   = lazy.Regexp(`^\s*["']?([\pL\d_-][\pL\d _-]*?)["']?\s*=`)
	tomlTable = lazy.Regexp(`^\s*\[\[?([\w.-]+)\]\]?\s*(?:#.*)?$`)
)

// parseTOML finds entries by line, as ParseHeader does. Those of [params] and [extra] count too,
// since Hugo and Zola keep a page's own keys there.
func parseTOML(text string, opening source.Span) Header {
	h := Header{Fenced: true, TOML: true, Body: source.At(source.NextLine(text, opening.Start))}
	wanted, inString := true, false
	for at := h.Body.Start; at < len(text) && at-h.Body.Start <= maxHeaderSize; at = source.NextLine(text, at) {
		line := source.Line(text, at)
		written := line.In(text)
		key, table := tomlKey().FindStringSubmatchIndex(written), tomlTable().FindStringSubmatch(written)
		switch {
		case isTOMLFence(written):
			h.Body.End, h.Span = at, source.Range(0, source.NextLine(text, at))
			h.Problems = checkTOML(text, h.Body)
			return h
		case table != nil && !inString:
			wanted = table[1] == "params" || table[1] == "extra"
		case !wanted:
		case key != nil && !inString:
			value := withoutComment(text, source.Range(at+key[1], line.End))
			h.Entries = append(h.Entries, Entry{Key: source.Range(key[2], key[3]).Shift(at), Value: value, Lines: line})
		case len(h.Entries) > 0 && withoutComment(text, line).Len() > 0 && (inString || !strings.Contains(written, "=")):
			h.Entries[len(h.Entries)-1].continueOn(text, line)
		}
		inString = inString != ((strings.Count(written, `"""`)+strings.Count(written, "'''"))%2 == 1)
	}
	return Header{Problems: []Problem{{opening, fmt.Sprintf("front matter is not closed by +++ within %d KiB", maxHeaderSize>>10)}}}
}

var anyEntry = lazy.Regexp(`^(\s*[\w-]+)\s*[:=]\s*(.*?)\s*$`)

// KeepTOML returns a text in which the front matter, if that is TOML, has the entries that an edit
// wrote as YAML in its own syntax. It fails if the edit leaves valid TOML invalid all the same.
func KeepTOML(before, after string) (string, error) {
	if !strings.HasPrefix(strings.TrimLeft(after[source.Start(after):], " \t\r\n"), "+++") {
		return after, nil
	}
	old, now := ParseHeader(before), ParseHeader(after)
	if !now.TOML || now.Problems == nil {
		return after, nil
	}
	kept := slices.Collect(strings.Lines(old.Body.In(before)))
	var body strings.Builder
	for line := range strings.Lines(now.Body.In(after)) {
		if m := anyEntry().FindStringSubmatch(line); m != nil && !slices.Contains(kept, line) && !isTOML(line) {
			line = m[1] + " = " + TOMLValue(m[2]) + line[len(strings.TrimRight(line, "\r\n")):]
		}
		body.WriteString(line)
	}
	if old.Problems == nil && !isTOML(body.String()) {
		return "", errors.New("its front matter would no longer be valid TOML")
	}
	return after[:now.Body.Start] + body.String() + after[now.Body.End:], nil
}

func isTOML(text string) bool { return toml.Unmarshal([]byte(text), new(map[string]any)) == nil }

// TOMLValue returns a value that is written as YAML. A number, a date or a list of strings stays as it is.
func TOMLValue(written string) string {
	if isTOML("key = " + written) {
		return written
	}
	if value := ParseYAML(written, source.Range(0, len(written))).Root; value != nil && value.Kind == yaml.ScalarNode {
		written = value.Value
	}
	return strconv.Quote(written)
}

func checkTOML(text string, body source.Span) []Problem {
	err := toml.Unmarshal([]byte(body.In(text)), new(map[string]any))
	if err == nil {
		return nil
	}
	line := 1
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	return []Problem{{lineOf(text, body, line), "front matter is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}}
}
