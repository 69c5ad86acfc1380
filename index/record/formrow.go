package record

import (
	"path"
	"slices"
	"sort"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// anyRows returns the rows with ids, or else those without.
func (p *parser) anyRows() []Record {
	if records := p.rows(nil, p.rowWithID); len(records) > 0 || p.pin.Match != nil {
		return records
	}
	return p.rows(nil, p.plainRow)
}

// A rowReader fills in the record of a row, and reports whether it is one, and whether it links to a page that would be.
type rowReader func(r *Record, header, row markdown.Row) (ok, points bool)

// rows reads the tables that lie outside some sections, unless they are an index of records that are kept elsewhere.
func (p *parser) rows(sections []Record, read rowReader) (records []Record) {
	var defined map[ID]bool
	for _, b := range p.doc.Blocks {
		if b.Kind != markdown.Table || insideAny(sections, b.Span.Start) {
			continue
		}
		if defined == nil {
			defined = map[ID]bool{}
			for i := range sections {
				defined[sections[i].ID] = true
			}
		}
		known, pointers, slug := len(records), 0, p.headingAbove(b.Span.Start).Slug
		for _, row := range b.Rows[1:] {
			n := len(records)
			records = append(records, Record{Form: Row, Span: row.Span, Heading: row.Span, Slug: slug})
			if ok, points := read(&records[n], b.Rows[0], row); !ok {
				records = records[:n]
			} else if points || defined[records[n].ID] {
				pointers++
			}
		}
		if 2*pointers > len(records)-known && p.pin.Form == "" && p.pin.Match == nil {
			records = records[:known]
		}
	}
	return records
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

// rowWithID reads one such as "| D-001 | … |".
func (p *parser) rowWithID(r *Record, header, row markdown.Row) (ok, points bool) {
	text := p.doc.Text
	if len(row.Cells) < 2 {
		return false, false
	}
	label := strings.Trim(row.Cells[0].In(text), "*_`~")
	m, isMatched := match(p.pin.Match, text, row.Cells[0], 0)
	switch w, ok := readFullID(label, "-"); {
	case isMatched:
		p.identify(r, m)
	case p.pin.Match != nil, !ok || w.Len != len(label) || !p.mayOpenRecord(w, true), w.ID.Prefix == "R" && otherRs().MatchString(header.Span.In(text)):
		return false, false
	default:
		r.ID, r.Label, r.IDSpan = w.ID, strings.Clone(label), locateID(text, row.Cells[0], w.ID)
	}
	decision, gist := slices.IndexFunc(header.Cells, p.namesDecision), row.Cells[1]
	if i := p.gistColumn(header); i > 0 && i < len(row.Cells) && p.kind == Question {
		gist = row.Cells[i]
	}
	p.readRow(r, header, row, gist)
	p.entitle(r, m)
	r.Evidence = gradeID(r, decision >= 0 && (r.Status.Meaning != "" || r.Date.Found()))
	if decision >= 0 || p.fileHint >= naming.Strong && r.Status.Meaning != "" && strings.HasSuffix(r.ID.Prefix, "D") {
		r.Evidence = max(r.Evidence, Likely)
	}
	return true, slices.ContainsFunc(p.doc.LinksIn(row.Span), r.isLinkedBy)
}

// plainRow reads one with no id, in a table that has a column for the decision.
func (p *parser) plainRow(r *Record, header, row markdown.Row) (ok, points bool) {
	text, column := p.doc.Text, p.gistColumn(header)
	if column < 0 || column >= len(row.Cells) || len(Words(row.Cells[column].In(text))) == 0 {
		return false, false
	}
	number := strings.Trim(row.Cells[0].In(text), "*_`#.")
	if _, digits := readNumber(number); digits < len(number) {
		number = ""
	}
	p.identify(r, matched{id: locate(text, row.Cells[0], number)})
	p.readRow(r, header, row, row.Cells[column])
	r.Evidence = Likely
	return true, slices.ContainsFunc(row.Cells[:column+1], func(cell source.Span) bool {
		links := p.doc.LinksIn(cell)
		return len(links) > 0 && !strings.Contains(links[0].Target, "://") && 2*links[0].Span.Len() > cell.Len()
	})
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

// gistColumn returns the column that has each row's decision or question, or -1. In a table that configuration names there is always one.
func (p *parser) gistColumn(header markdown.Row) int {
	asks := func(cell source.Span) bool {
		words := Words(strings.ToLower(cell.In(p.doc.Text)))
		return slices.Contains(words, "question") && !slices.Contains(words, "id")
	}
	column := slices.IndexFunc(header.Cells, p.namesDecision)
	if i := slices.IndexFunc(header.Cells, asks); i >= 0 && (p.kind == Question || column < 0 && p.pin.Form != "") {
		return i
	}
	if column < 0 && p.pin.Form != "" {
		return slices.IndexFunc(header.Cells, func(cell source.Span) bool {
			key := p.fieldKey(cell)
			return len(Words(cell.In(p.doc.Text))) > 0 && (key == TitleKey || !key.IsField())
		})
	}
	return column
}

func (p *parser) namesDecision(cell source.Span) bool {
	name := cell.In(p.doc.Text)
	words := Words(name)
	return p.Key(name) == DecisionKey || len(words) > 1 && p.Key(words[0]) == DecisionKey && p.fieldKey(cell) == OtherKey
}
