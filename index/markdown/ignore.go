package markdown

import (
	"regexp"
	"strings"

	"declog/index/source"
)

var ignoreComment = regexp.MustCompile(`(?is)^<!--\s*declog-ignore(-file)?(\s[^:]*?)?\s*(?::.*)?-->$`)

func (b *builder) findIgnores() {
	for _, comment := range b.Comments {
		m := ignoreComment.FindStringSubmatch(comment.In(b.Text))
		if m == nil {
			continue
		}
		b.Ignores = append(b.Ignores, Ignore{
			Span:      comment,
			Rules:     strings.Fields(strings.ReplaceAll(strings.Clone(m[2]), ",", " ")),
			Covers:    b.silenced(comment, m[1] != ""),
			WholeFile: m[1] != "",
		})
	}
}

// silenced returns the line that a comment ends, or else the next line with content.
func (b *builder) silenced(comment source.Span, wholeFile bool) source.Span {
	if wholeFile {
		return source.Range(0, len(b.Text))
	}
	line := source.Line(b.Text, comment.Start)
	if before := strings.Trim(b.Text[line.Start:comment.Start], " \t>"); before != "" && !strings.HasPrefix(before, "<!--") {
		return line
	}
	for at := comment.End; at < len(b.Text); at++ {
		if !strings.ContainsRune(" \t\r\n>", rune(b.Text[at])) && !b.InComment(at) {
			return source.Line(b.Text, at)
		}
	}
	return line
}
