package export

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// footnoteParser knows no boxes, so it reads only what the index has found to be within its limits.
var footnoteParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewFootnoteParser()))
})

// A footnote is a definition such as "[^1]: See the log."
type footnote struct {
	span   source.Span
	isUsed bool
}

var footnoteMark = lazy.Regexp(`\[\^([^\[\]]+)\]`)

// footnotesOf returns a document's footnotes, by their labels.
func footnotesOf(doc *markdown.Document) map[string]footnote {
	found := map[string]footnote{}
	if !strings.Contains(doc.Text, "[^") {
		return found
	}
	marks := map[string]int{}
	for _, m := range footnoteMark().FindAllStringSubmatch(doc.Text, -1) {
		marks[m[1]]++
	}
	text := []byte(doc.Text[doc.BodyStart:])
	for node := range footnoteParser().Parse(text).Children() {
		if definition, ok := node.(*ast.FootnoteDefinition); ok {
			end := len(text)
			if next := node.NextSibling(); next != nil {
				end = max(next.Pos(), node.Pos())
			}
			name := definition.Label.Str(text)
			found[name] = footnote{source.Range(node.Pos(), end).Shift(doc.BodyStart), marks[name] > 1}
		}
	}
	return found
}

// markUnusedFootnotes returns the edits that make a box of each footnote of a span that nothing refers to, which goldmark would drop.
func (b *body) markUnusedFootnotes(span source.Span) (edits []source.Edit) {
	text := span.In(b.doc.Text)
	for _, m := range footnoteMark().FindAllStringSubmatchIndex(text, -1) {
		if f, ok := b.footnotes[text[m[2]:m[3]]]; ok && !f.isUsed {
			edits = append(edits, source.Edit{Span: source.Range(m[0], m[1]+len(":")).Shift(span.Start), New: "!!! footnote\n    "})
		}
	}
	return edits
}

// footnotesOutside returns the definitions that a span needs from the rest of its file, and those that they need.
func (b *body) footnotesOutside(span source.Span) []source.Span {
	needed, seen := []source.Span{span}, map[string]bool{}
	for i := 0; i < len(needed) && len(b.footnotes) > 0; i++ {
		for _, m := range footnoteMark().FindAllStringSubmatch(needed[i].In(b.doc.Text), -1) {
			if f, ok := b.footnotes[m[1]]; ok && !seen[m[1]] && !span.Has(f.span.Start) {
				needed, seen[m[1]] = append(needed, f.span), true
			}
		}
	}
	return needed[1:]
}
