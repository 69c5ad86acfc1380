package record

import (
	"slices"
	"sort"
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// sections finds the records that start with a heading such as "### D-12: Title".
func (p *parser) sections() (records []Record) {
	headings := p.doc.Headings
	for i := range headings {
		h := &headings[i]
		if !p.isRecordLevel(h.Level) {
			continue
		}
		w, title, separated, ok := headingID(h.Text)
		if !ok || !mayOpenRecord(w, separated) {
			continue
		}
		span := source.Range(h.Span.Start, len(p.doc.Text))
		if n := slices.IndexFunc(headings[i+1:], func(next markdown.Heading) bool { return next.Level <= h.Level }); n >= 0 {
			span.End = headings[i+1+n].Span.Start
		}
		if n := len(records); n > 0 && records[n-1].Span.Has(span.Start) {
			if records[n-1].ID == w.ID || !separated {
				continue // "#### D-4 revisited", inside a record
			}
			records[n-1].Span.End = span.Start
		}
		r := Record{ID: w.ID, Title: title, Form: Section, Span: span, Heading: h.Span, Slug: h.Slug}
		r.IDSpan = locateID(p.doc.Text, h.TextSpan, w.ID)
		r.Label = strings.Clone(r.IDSpan.In(p.doc.Text))
		if r.Label == "" {
			continue
		}
		if records == nil {
			records = make([]Record, 0, len(headings)-i)
		}
		records = append(records, r)
	}
	for i := range records {
		p.readSection(&records[i])
	}
	return records
}

func (p *parser) isRecordLevel(level int) bool {
	return level == 2 || level == 3 || level == p.dialect.HeadingLevel
}

// mayOpenRecord rules out "SHA-256 hashing", "Step 2: Install" and "Q3 plans".
func mayOpenRecord(w Written, separated bool) bool {
	switch prefix := w.ID.Prefix; {
	case prefix == "T":
		return false
	case !IsUsualPrefix(prefix):
		return separated && w.Joint == "-"
	case w.Joint == "-" || w.Digits >= 3:
		return true
	}
	return separated
}

func (p *parser) readSection(r *Record) {
	blocks := p.doc.BlocksIn(r.Span)[1:]
	for i, b := range blocks {
		switch b.Kind {
		case markdown.Paragraph:
			if b.Depth <= 1 {
				p.lineFields(r, blocks[i:])
			}
		case markdown.Table:
			if i == 0 {
				p.tableFields(r, b)
			}
		case markdown.HeadingBlock:
			p.fieldSection(r, blocks[i:])
		}
	}
	p.readTitleTag(r, source.Range(r.IDSpan.End, r.Heading.End))
	described := r.Status.Meaning != "" || r.Date.Found() || len(r.Relations) > 0
	if r.Summary.Len() == 0 {
		r.Summary = p.openingProse(blocks)
	}
	r.Evidence = gradeID(r, described)
}

// gradeID weighs a section or a row. "Q1" could be a quarter, and "FR-1" a requirement.
func gradeID(r *Record, described bool) Evidence {
	w, _ := ReadID(r.Label)
	plain := IsUsualPrefix(r.ID.Prefix) && (w.Joint == "-" || w.Digits >= 3 || len(r.ID.Prefix) >= 3)
	switch {
	case plain && described:
		return Certain
	case plain || described:
		return Likely
	}
	return Bare
}

// rows finds the records that are rows of a table, such as "| D-001 | … |".
func (p *parser) rows(sections []Record) (records []Record) {
	if !slices.ContainsFunc(p.doc.Blocks, func(b markdown.Block) bool { return b.Kind == markdown.Table }) {
		return nil
	}
	defined := map[ID]bool{}
	for i := range sections {
		defined[sections[i].ID] = true
	}
	slug := ""
	for _, b := range p.doc.Blocks {
		if b.Kind == markdown.HeadingBlock {
			slug = p.doc.Headings[b.Heading].Slug
		}
		if b.Kind != markdown.Table || insideAny(sections, b.Span.Start) {
			continue
		}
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
		if 2*pointers <= len(found) { // otherwise it is an index of records kept elsewhere
			records = append(records, found...)
		}
	}
	return records
}

func (r *Record) isLinkedBy(link markdown.Link) bool {
	id, ok := LinkedID(&link)
	return ok && link.File != "" && id.SameNumber(r.ID)
}

func insideAny(records []Record, offset int) bool {
	i := sort.Search(len(records), func(i int) bool { return records[i].Span.End > offset })
	return i < len(records) && records[i].Span.Has(offset)
}

func (p *parser) row(header, row markdown.Row, slug string) (Record, bool) {
	text := p.doc.Text
	if len(row.Cells) < 2 {
		return Record{}, false
	}
	label := strings.Trim(row.Cells[0].In(text), "*_`~")
	w, ok := ReadID(label)
	if !ok || w.Len != len(label) || !mayOpenRecord(w, true) {
		return Record{}, false
	}
	r := Record{ID: w.ID, Label: strings.Clone(label), Form: Row, Span: row.Span, Heading: row.Span, Slug: slug}
	r.IDSpan = locateID(text, row.Cells[0], w.ID)
	p.cellFields(&r, header, row)
	if r.Summary.Len() == 0 {
		r.Summary = row.Cells[1]
	}
	r.Title = strings.Clone(r.Summary.In(text))
	if f := r.Field(TitleKey); f != nil {
		r.Title = f.Text
	}
	decides := slices.ContainsFunc(header.Cells, func(cell source.Span) bool { return p.Key(cell.In(text)) == Key(DecidedBy) })
	r.Evidence = gradeID(&r, decides && (r.Status.Meaning != "" || r.Date.Found()))
	if decides {
		r.Evidence = max(r.Evidence, Likely)
	}
	return r, true
}
