package prose

import (
	"fmt"
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

// Count returns a number with a noun that agrees with it.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

const maxQuote = 120

// Quote returns the user's text for a message: on one line, and not too long.
func Quote(text string) string {
	return `"` + source.Clip(strings.Join(strings.Fields(text), " "), maxQuote+1) + `"`
}

// Flat returns a passage on one line, without the quote marks that continue it.
func Flat(passage string) string {
	if strings.Contains(passage, ">") {
		passage = continuation().ReplaceAllString(passage, " ")
	}
	return strings.Join(strings.Fields(passage), " ")
}

var continuation = lazy.Regexp(`[\r\n][ \t>]*`)

// Clip cuts a text to at most n bytes and an ellipsis.
func Clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "") + "…"
}
