package style

import (
	"fmt"
	"strconv"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// Renumber replaces the first number in text that equals old, and keeps its zero padding.
func Renumber(text string, old, to int) string {
	if at, ok := FindNumber(text, old); ok {
		return text[:at.Start] + Pad(to, at.In(text)) + text[at.End:]
	}
	return text
}

// FindNumber returns where a text first has a number, with any zero padding.
func FindNumber(text string, n int) (source.Span, bool) {
	for _, m := range digits().FindAllStringIndex(text, -1) {
		if Number(text[m[0]:m[1]]) == n {
			return source.Range(m[0], m[1]), true
		}
	}
	return source.Span{}, false
}

// WithNumber is Renumber for the first number in a text, whatever it is.
func WithNumber(text string, to int) string {
	return Renumber(text, Number(digits().FindString(text)), to)
}

// Pad writes a number as wide as another, if that one has leading zeros.
func Pad(n int, like string) string {
	if !strings.HasPrefix(like, "0") {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%0*d", len(like), n)
}

// Escape makes text stay text inside a link or a table.
func Escape(text string) string { return markdown.Escape(text, "|") }

var codeOrWord = lazy.Regexp("`[^`]+`|#+$|[^`\\s]*[^`\\s#]|`")

// InHeading is Escape for a title. Code spans are kept, since people mean them.
func InHeading(title string) string {
	return codeOrWord().ReplaceAllStringFunc(title, func(piece string) string {
		if len(piece) > 2 && piece[0] == '`' {
			return piece
		} else if strings.Trim(piece, "#") == "" { // which would close the heading
			return `\` + piece
		}
		return markdown.Escape(piece, "{~")
	})
}

// inField is Escape for a field's value, which a dot would end, as in "Ann · Bo". An address in <> stays one.
func inField(value string) string {
	escaped := strings.ReplaceAll(markdown.Escape(value, ""), "·", "&middot;")
	if strings.Contains(value, "@") && !strings.Contains(value, "<!") {
		escaped = strings.ReplaceAll(escaped, `\<`, "<")
	}
	if strings.IndexAny(value, "#>") == 0 {
		return `\` + escaped
	}
	return escaped
}

// InCell escapes the bars that would end a table's cell.
func InCell(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\|`, "|"), "|", `\|`)
}

// FitAt returns a link as it must be written at an offset of a text, which may be in a table.
func FitAt(text string, offset int, link string) string {
	if strings.HasPrefix(source.Line(text, offset).Trim(text).In(text), "|") {
		return InCell(link)
	}
	return link
}

// Digits returns the digits that end an id.
func Digits(id string) string { return Trailing(id, "0123456789") }

// Leading returns the run of characters from a set that starts a text.
func Leading(text, set string) string { return text[:len(text)-len(strings.TrimLeft(text, set))] }

// Trailing returns the run of characters from a set that ends a text.
func Trailing(text, set string) string { return text[len(strings.TrimRight(text, set)):] }

// End returns the end of the last line that is not blank.
func End(text string) int { return source.Line(text, len(strings.TrimRight(text, " \t\r\n"))).End }
