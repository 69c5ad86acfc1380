package export

import (
	"cmp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A body renders the text of one record. The index knows where its links lead, in any dialect,
// so they are first replaced in the markdown by keys that sanitize looks up.
type body struct {
	*page
	record     *index.Record
	doc        *markdown.Document
	titleLevel int
	targets    map[string]target
}

var goldmark = sync.OnceValues(func() (parser.Parser, html.Renderer) {
	return parser.New(parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser())),
		html.New(html.WithUnsafe(), html.WithExtensions(
			extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewStrikethroughHTMLRenderer(), extension.NewTaskListItemHTMLRenderer(), extension.NewFootnoteHTMLRenderer()))
})

// render returns a record's text without its title, and links to its sections. refs are those of its file.
func (p *page) render(r *index.Record, reading *index.Reading, refs []navigate.Reference) (text, contents markup, err error) {
	doc := reading.Doc
	b := &body{page: p, record: r, doc: doc, titleLevel: 1, targets: map[string]target{}}
	span := source.Range(max(r.Span.Start, doc.BodyStart), max(r.Span.End, doc.BodyStart))
	edits, headings := b.markHeadings(span)
	edits = source.SortEdits(append(edits, b.markLinks(span, refs)...))
	written := b.edited(span, edits)
	if r.Form.HasColumns() {
		written = b.listCells(reading.InFull(r).Parts, edits)
	}
	var out strings.Builder
	reader, writer := goldmark()
	err = writer.RenderStringSource(&out, written, reader.Parse([]byte(written)))
	for _, h := range headings {
		if b.demoted("h"+string(rune('0'+h.Level))) == "h2" {
			contents += htmlf(`<li><a href="#%s/%s">%s</a></li>`, p.ids[r], h.Slug, h.Text)
		}
	}
	return b.sanitize(out.String()), contents, err
}

// markHeadings returns the edits that drop the title and give each other heading its anchor, and those headings.
func (b *body) markHeadings(span source.Span) (edits []source.Edit, headings []markdown.Heading) {
	for _, block := range b.doc.BlocksIn(span) {
		if block.Kind != markdown.HeadingBlock {
			continue
		}
		switch h := b.doc.Headings[block.Heading]; {
		case h.Span == b.record.Heading:
			b.titleLevel, edits = h.Level, append(edits, source.Edit{Span: block.Span})
		case h.Slug != "":
			headings, edits = append(headings, h), append(edits, source.Edit{Span: source.At(h.TextSpan.Start), New: `<a id="` + h.Slug + `"></a>`})
			if b.doc.CustomID(h) != "" {
				edits = append(edits, source.Edit{Span: source.Range(strings.LastIndexByte(b.doc.Text[:h.TextSpan.End], '{'), h.TextSpan.End)})
			}
		}
	}
	return edits, headings
}

// edited returns a span with those of some sorted edits that are inside it, and do not overlap an earlier one.
func (b *body) edited(span source.Span, edits []source.Edit) string {
	var out strings.Builder
	for _, e := range edits {
		if span.Covers(e.Span) {
			out.WriteString(b.doc.Text[span.Start:e.Span.Start] + e.New)
			span.Start = e.Span.End
		}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(out.String() + span.In(b.doc.Text))
}

// listCells returns a record that is a row of a table as a list of fields.
func (b *body) listCells(cells []record.Part, edits []source.Edit) (list string) {
	for _, cell := range cells {
		if cell.Value.Len() > 0 {
			list += "- <b>" + cmp.Or(cell.Name.In(b.doc.Text), "Note") + ":</b> " + strings.ReplaceAll(b.edited(cell.Value, edits), `\|`, "|") + "\n"
		}
	}
	return list
}
