package github

import (
	"strings"

	"declog/analysis/review"
	"declog/cmd/internal/term"
	"declog/index/lazy"
)

var blankLine = lazy.Regexp(`\n\s*\n`)

// oneLine returns text without line ends, runs of spaces or control codes.
func oneLine(text string) string { return term.Plain(strings.Join(strings.Fields(text), " ")) }

// literal returns one line of markdown that shows text as it is, and notifies no one.
func literal(text string) string { return review.Literal(oneLine(text)) }

// paragraphs is literal for a text whose blank lines matter.
func paragraphs(text string) string {
	parts := blankLine().Split(strings.TrimSpace(text), -1)
	for i, part := range parts {
		parts[i] = literal(part)
	}
	return strings.Join(parts, "\n\n")
}

// code returns text as a code span.
func code(text string) string { return review.Code(oneLine(text)) }

// cell keeps markdown inside one cell of a table.
func cell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// clip cuts text down to at most limit characters.
func clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
