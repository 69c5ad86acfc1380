package markdown

import (
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

var ignoreComment = lazy.Regexp(`(?is)^<!--\s*declog-ignore(-file)?(\s[^:]*?)?\s*(?::.*)?-->$`)

func (b *builder) findIgnores() {
	for _, comment := range b.Comments {
		m := ignoreComment().FindStringSubmatch(comment.In(b.Text))
		if m == nil {
			continue
		}
		if len(b.Ignores) == maxIgnores {
			exceed("it has more than %d declog-ignore comments", maxIgnores)
		}
		rules := strings.Fields(strings.ReplaceAll(strings.Clone(m[2]), ",", " "))
		b.Ignores = append(b.Ignores, Ignore{Span: comment, Rules: rules, WholeFile: m[1] != ""})
	}
	content := 0 // the next that is no comment, which a run of them shares
	for i := range b.Ignores {
		ignore := &b.Ignores[i]
		content = b.skipComments(max(content, ignore.Span.End))
		ignore.Covers = b.silenced(*ignore, content)
	}
}

func (b *builder) skipComments(at int) int {
	for at < len(b.Text) && (strings.ContainsRune(" \t\r\n>", rune(b.Text[at])) || b.InComment(at)) {
		at++
	}
	return at
}

// silenced returns the line that a comment ends, or else that of the content after it.
func (b *builder) silenced(ignore Ignore, content int) source.Span {
	if ignore.WholeFile {
		return source.Range(0, len(b.Text))
	}
	line := source.Line(b.Text, ignore.Span.Start)
	if before := strings.Trim(b.Text[line.Start:ignore.Span.Start], " \t>"); before != "" && !strings.HasPrefix(before, "<!--") || content == len(b.Text) {
		return line
	}
	return source.Line(b.Text, content)
}
