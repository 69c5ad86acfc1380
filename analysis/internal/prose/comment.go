package prose

import (
	"strings"

	"declog/index/source"
)

// CommentSentences returns the sentences of the comments that have lines of their own in a source file.
func CommentSentences(text string) (spans []source.Span) {
	open := false
	for at := source.Start(text); at < len(text); at = source.NextLine(text, at) {
		line := source.Line(text, at).Trim(text)
		body := source.Range(line.End-len(strings.TrimLeft(line.In(text), "/#*;-")), line.End)
		if body == line || body.Len() == 0 {
			open = false
			continue
		}
		for start := body.Start; start < body.End; {
			end := body.End
			if n := strings.Index(text[start:end], ". "); n >= 0 {
				end = start + n + 1
			}
			if open {
				spans[len(spans)-1].End = end
			} else {
				spans = append(spans, source.Range(start, end))
			}
			open, start = !endsSentence(text[start:end], strings.TrimSpace(text[end:body.End])), end
		}
	}
	return spans
}
