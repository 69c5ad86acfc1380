package prose

import (
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// noticeLines is how far down a file says that it is generated.
const noticeLines = 8

var generatedNotice = lazy.Regexp(`(?i)@generated|^\W*(code |file |auto-?|automatically )?generated(: true| (automatically )?(by|from|with|using|file)\b|\W*$|\W+do not edit)` +
	`|\bthis (file|page|document|reference|readme) (is|was|has been) (auto-?|automatically |machine-)?generated\b|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*generated\b`)

// Generated returns the line in which a document says that a program wrote the whole of it.
func Generated(doc *markdown.Document) (source.Span, bool) {
	lines := Lines(doc.Text, source.Range(0, min(len(doc.Text), 4096)))
	for _, line := range lines[:min(len(lines), noticeLines)] {
		text := strings.ToLower(line.In(doc.Text))
		if strings.Contains(text, "generated") && generatedNotice().MatchString(text) && !aboutPart().MatchString(text) && !doc.InCode(line.Start) {
			return line, true
		}
	}
	return source.Span{}, false
}

var aboutPart = lazy.Regexp(`\b(toc|doctoc|table of contents|section|start|begin)\b`)
