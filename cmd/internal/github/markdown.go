package github

import (
	"regexp"
	"strings"

	"declog/cmd/internal/term"
)

var (
	// GitHub turns these into mentions, references, links and emoji even after a backslash, but not in code.
	autolinked = regexp.MustCompile(`(?i)@\w|#\d|\bgh-\d|://|www\.|:[\w+-]+:`)
	markup     = regexp.MustCompile("[\\\\`*_\\[\\]<>&~$#]")
	listMarker = regexp.MustCompile(`^(\d*)([-+.)])( |-|$)`)
	backticks  = regexp.MustCompile("`+")
	blankLine  = regexp.MustCompile(`\n\s*\n`)
)

// oneLine returns text without line ends, runs of spaces or control codes.
func oneLine(text string) string { return term.Plain(strings.Join(strings.Fields(text), " ")) }

// literal returns one line of markdown that shows text as it is, and notifies no one.
func literal(text string) string {
	words := strings.Fields(oneLine(text))
	for i, word := range words {
		if autolinked.MatchString(word) {
			words[i] = code(word)
		} else {
			words[i] = markup.ReplaceAllString(word, `\$0`)
		}
	}
	return listMarker.ReplaceAllString(strings.Join(words, " "), `$1\$2$3`)
}

// paragraphs is literal for a text whose blank lines matter.
func paragraphs(text string) string {
	parts := blankLine.Split(strings.TrimSpace(text), -1)
	for i, part := range parts {
		parts[i] = literal(part)
	}
	return strings.Join(parts, "\n\n")
}

// code returns text as a code span.
func code(text string) string {
	text, fence := oneLine(text), "`"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// cell keeps markdown inside one cell of a table.
func cell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

// clip cuts text down to at most limit characters.
func clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}
