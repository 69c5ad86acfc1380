package style

import (
	"fmt"
	"strconv"
	"strings"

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
		if number(text[m[0]:m[1]]) == n {
			return source.Range(m[0], m[1]), true
		}
	}
	return source.Span{}, false
}

// WithNumber is Renumber for the first number in a text, whatever it is.
func WithNumber(text string, to int) string {
	return Renumber(text, number(digits().FindString(text)), to)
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

// Digits returns the digits that end an id.
func Digits(id string) string { return Trailing(id, "0123456789") }

// Leading returns the run of characters from a set that starts a text.
func Leading(text, set string) string { return text[:len(text)-len(strings.TrimLeft(text, set))] }

// Trailing returns the run of characters from a set that ends a text.
func Trailing(text, set string) string { return text[len(strings.TrimRight(text, set)):] }

// End returns the end of the last line that is not blank.
func End(text string) int { return source.Line(text, len(strings.TrimRight(text, " \t\r\n"))).End }
