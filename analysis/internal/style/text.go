package style

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// Renumber replaces the first number in text that equals old, and keeps its zero padding.
func Renumber(text string, old, to int) string {
	for _, m := range digits().FindAllStringIndex(text, -1) {
		if written := text[m[0]:m[1]]; number(written) == old {
			return text[:m[0]] + Pad(to, written) + text[m[1]:]
		}
	}
	return text
}

// HasNumber reports whether a text has a number, with any zero padding.
func HasNumber(text string, n int) bool {
	return slices.ContainsFunc(digits().FindAllString(text, -1), func(written string) bool { return number(written) == n })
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
