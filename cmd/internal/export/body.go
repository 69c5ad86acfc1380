package export

import (
	"cmp"
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A file is what the records of one file share.
type file struct {
	reading   *index.Reading
	doc       *markdown.Document
	refs      []navigate.Reference
	footnotes map[string]footnote
}

// A body renders the text of one record. The index knows where its links lead, in any dialect,
// so they are first replaced in the markdown by keys that sanitize looks up.
type body struct {
	*page
	*file
	record     *index.Record
	titleLevel int
	targets    map[string]target
}

// render returns a record's text without its title, and links to its sections.
func (p *page) render(r *index.Record, f *file) (text, contents markup, err error) {
	b := &body{page: p, file: f, record: r, titleLevel: 1, targets: map[string]target{}}
	span := source.Range(max(r.Span.Start, f.doc.BodyStart), max(r.Span.End, f.doc.BodyStart))
	edits, headings := b.markHeadings(span)
	edits = source.SortEdits(slices.Concat(edits, b.markLinks(span), b.markUnusedFootnotes(span)))
	// Footnotes go first, where a fence that the record leaves open cannot take them. A comment ends each.
	var whole, out strings.Builder
	for _, definition := range b.footnotesOutside(span) {
		whole.WriteString(b.edited(definition, source.SortEdits(b.markLinks(definition))) + "\n\n<!-- -->\n\n")
	}
	if r.Form.HasColumns() {
		whole.WriteString(b.listCells(f.reading.InFull(r).Parts, edits))
	} else {
		whole.WriteString(b.edited(span, edits))
	}
	written := b.withinLimits(whole.String())
	reader, writer := goldmark()
	err = writer.RenderStringSource(&out, written, reader.Parse([]byte(written)))
	for _, h := range headings {
		if b.demoted("h"+string(rune('0'+h.Level))) == "h2" {
			contents += htmlf(`<li><a href="#%s/%s">%s</a></li>`, p.ids[r], h.Slug, readable(p.Snapshot, r, h.Text))
		}
	}
	return b.sanitize(out.String()) + b.frontMatter(), contents, err
}

// frontMatter returns that of a record's own file, folded, with its links drawn.
func (b *body) frontMatter() markup {
	if !b.record.Form.OwnsFile() {
		return ""
	}
	var out builder
	rest := b.doc.Header.Body
	for _, l := range b.record.File.LinksIn(rest) {
		if l.Local() && rest.Covers(l.Span) {
			attributes, after := b.lead(b.targetOf(l, nil))
			out.add("%s<a%s>%s</a>%s", b.doc.Text[rest.Start:l.Span.Start], attributes, cmp.Or(l.Text, l.Target), after)
			rest.Start = l.Span.End
		}
	}
	out.add("%s", rest.In(b.doc.Text))
	return optional(`<details class="fields"><summary>Front matter</summary><pre>%s</pre></details>`, markup(strings.ReplaceAll(string(out.markup()), "\r\n", "\n")))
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
