package record

import (
	"iter"
	"path"
	"slices"
	"sort"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// rows finds the records that are rows of a table, such as "| D-001 | … |".
func (p *parser) rows(sections []Record) (records []Record) {
	if !slices.ContainsFunc(p.doc.Blocks, func(b markdown.Block) bool { return b.Kind == markdown.Table }) {
		return nil
	}
	defined := map[ID]bool{}
	for i := range sections {
		defined[sections[i].ID] = true
	}
	for b, slug := range p.tables(sections) {
		var found []Record
		pointers := 0
		for _, row := range b.Rows[1:] {
			if r, ok := p.row(b.Rows[0], row, slug); ok {
				found = append(found, r)
				if defined[r.ID] || slices.ContainsFunc(p.doc.LinksIn(row.Span), r.isLinkedBy) {
					pointers++
				}
			}
		}
		if 2*pointers <= len(found) || p.pin.Form != "" || p.pin.Match != nil { // otherwise it is an index of records kept elsewhere
			records = append(records, found...)
		}
	}
	p.closeQuestions(records)
	if p.pin.Match != nil {
		p.nameUnlessNumbered(records)
	}
	return records
}

// tables yields the tables that lie outside some records, each with the anchor of the heading above it.
func (p *parser) tables(outside []Record) iter.Seq2[markdown.Block, string] {
	return func(yield func(markdown.Block, string) bool) {
		slug := ""
		for _, b := range p.doc.Blocks {
			if b.Kind == markdown.HeadingBlock {
				slug = p.doc.Headings[b.Heading].Slug
			}
			if b.Kind == markdown.Table && !insideAny(outside, b.Span.Start) && !yield(b, slug) {
				return
			}
		}
	}
}

// isLinkedBy reports whether a link leads to a page with the record's number, here or in another repository.
func (r *Record) isLinkedBy(link markdown.Link) bool {
	if id, ok := LinkedID(&link); link.File != "" {
		return ok && id.SameNumber(r.ID)
	}
	name, ok := ParseName(path.Base(link.Target))
	return ok && IsMarkdown(link.Target) && name.ID.SameNumber(r.ID)
}

func insideAny(records []Record, offset int) bool {
	i := sort.Search(len(records), func(i int) bool { return records[i].Span.End > offset })
	return i < len(records) && records[i].Span.Has(offset)
}

// otherRs matches the header of a table whose R-1 is no rejected option.
var otherRs = lazy.Regexp(`(?i)^[^|]*\|[^|]*\|[\s*]*(?:recommendation|risk|requirement|finding|rule)s?\b`)

func (p *parser) row(header, row markdown.Row, slug string) (Record, bool) {
	text := p.doc.Text
	if len(row.Cells) < 2 {
		return Record{}, false
	}
	r := Record{Form: Row, Span: row.Span, Heading: row.Span, Slug: slug}
	label := strings.Trim(row.Cells[0].In(text), "*_`~")
	m, isMatched := match(p.pin.Match, text, row.Cells[0], 0)
	switch w, ok := readFullID(label, "-"); {
	case isMatched:
		p.identify(&r, m)
	case p.pin.Match != nil, !ok || w.Len != len(label) || !p.mayOpenRecord(w, true), w.ID.Prefix == "R" && otherRs().MatchString(header.Span.In(text)):
		return Record{}, false
	default:
		r.ID, r.Label, r.IDSpan = w.ID, strings.Clone(label), locateID(text, row.Cells[0], w.ID)
	}
	decision, gist := slices.IndexFunc(header.Cells, p.namesDecision), row.Cells[1]
	if i := p.gistColumn(header); i > 0 && i < len(row.Cells) && p.kind == Question {
		gist = row.Cells[i]
	}
	p.readRow(&r, header, row, gist)
	p.entitle(&r, m)
	r.Evidence = gradeID(&r, decision >= 0 && (r.Status.Meaning != "" || r.Date.Found()))
	if decision >= 0 || p.fileHint >= naming.Strong && r.Status.Meaning != "" && strings.HasSuffix(r.ID.Prefix, "D") {
		r.Evidence = max(r.Evidence, Likely)
	}
	return r, true
}

// readRow reads a row's fields. gist is the cell that sums it up, unless a column is named for that.
func (p *parser) readRow(r *Record, header, row markdown.Row, gist source.Span) {
	p.begin(r)
	p.cellFields(r, header, row)
	p.readAnswered(r, row.Cells[0])
	if r.Summary.Len() == 0 || p.kind == Question {
		r.Summary = gist
	}
	if !slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Value == r.Summary }) {
		r.decideIn(r.Summary)
	}
	r.Title, r.TitleSpan = strings.Clone(r.Summary.In(p.doc.Text)), r.Summary
	if f := r.Field(TitleKey); f != nil {
		r.Title, r.TitleSpan = f.Text, f.Value
	}
}
