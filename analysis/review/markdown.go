package review

import (
	"fmt"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
)

var (
	// GitHub turns these into mentions, references, links and emoji even after a backslash, but not in code.
	autolinked = lazy.Regexp(`(?i)@\w|#\d|\bgh-\d|://|www\.|:[\w+-]+:`)
	listMarker = lazy.Regexp(`^(\d*)([-+.)])( |-|$)`)
	backticks  = lazy.Regexp("`+")
)

// Literal returns one line of markdown that shows text as it is, and notifies no one.
func Literal(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if autolinked().MatchString(word) {
			words[i] = Code(word)
		} else {
			words[i] = markdown.Escape(word, "_>&~$#")
		}
	}
	return listMarker().ReplaceAllString(strings.Join(words, " "), `$1\$2$3`)
}

// Code returns text as a code span on one line.
func Code(text string) string {
	text, fence := strings.Join(strings.Fields(text), " "), "`"
	for _, run := range backticks().FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// A Root is the address that a report's links start from, with its last slash. For "" they are relative to the workspace.
type Root string

// link returns a link, whose text is markdown, to a line of a file, or for 0 to the file.
func (root Root) link(text, file string, line int) string {
	to := string(root) + strings.NewReplacer("\n", "%0A", "\r", "%0D", "\t", "%09", "&", "%26").Replace(markdown.EscapePath(file))
	if line == 0 {
		return fmt.Sprintf("[%s](%s)", text, to)
	}
	if strings.HasPrefix(to, "https://") { // GitHub shows the lines of markdown only when asked
		to += "?plain=1"
	}
	return fmt.Sprintf("[%s](%s#L%d)", text, to, line)
}

// some joins the first few items, and counts the rest.
func some(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}
