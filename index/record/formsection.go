package record

import (
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/markdown"
	"declog/index/source"
)

// sections finds the records that start with a heading such as "### D-12: Title".
func (p *parser) sections() (records []Record) {
	records = p.sectionsWithID(func(level int) bool { return level == 2 || level == 3 || level == p.dialect.HeadingLevel })
	if len(records) == 0 && (p.fileHint >= naming.Strong || p.kind == Question) {
		if records = p.sectionsWithID(func(int) bool { return true }); len(records) == 1 {
			return nil // the file's title
		}
	}
	return records
}

func (p *parser) sectionsWithID(isRecordLevel func(int) bool) (records []Record) {
	headings := p.doc.Headings
	for i := range headings {
		h := &headings[i]
		if !isRecordLevel(h.Level) {
			continue
		}
		w, title, separated, ok := headingID(h.Text)
		var date Date
		if !ok && p.fileHint >= naming.Strong { // the id may follow a date
			date = ParseDate(p.doc.Text, h.TextSpan)
			if before, after, found := strings.Cut(h.Text, date.Span.In(p.doc.Text)); found && len(Words(before)) == 0 {
				w, title, separated, ok = headingID(strings.TrimLeft(after, titleSeparators))
				ok = ok && IsUsualPrefix(w.ID.Prefix)
			}
		}
		if n := len(records); !ok && n > 0 && !records[n-1].Span.Has(h.Span.Start) {
			if r, ok := p.lettered(i, records[n-1].ID.Prefix); ok {
				records = append(records, r)
			}
		}
		if !ok || !p.mayOpenRecord(w, separated) {
			continue
		}
		span := p.sectionSpan(i)
		if n := len(records); n > 0 && records[n-1].Span.Has(span.Start) {
			if records[n-1].ID == w.ID || !separated {
				continue // "#### D-4 revisited", inside a record
			}
			records[n-1].Span.End = span.Start
		}
		r := Record{ID: w.ID, Title: title, Form: Section, Span: span, Heading: h.Span, Slug: h.Slug, Date: date}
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
		r := &records[i]
		p.readSection(r)
		r.Evidence = gradeID(r, r.Status.Meaning != "" || r.Date.Found() || len(r.Relations) > 0 || p.seen.decides && p.seen.explains)
	}
	p.closeQuestions(records)
	return records
}

// closeQuestions gives the questions that have no status that of a heading above them, such as "## Resolved".
func (p *parser) closeQuestions(records []Record) {
	var group Status
	headings := p.doc.Headings
	for i := range records {
		r := &records[i]
		for ; len(headings) > 0 && headings[0].Span.Start < r.Span.Start; headings = headings[1:] {
			if h := headings[0]; h.Level <= 2 && !insideAny(records, h.Span.Start) {
				group = p.groupStatus(h.TextSpan)
			}
		}
		if r.Kind() == Question && r.Status.Text == "" && (group.Meaning == Resolved || group.Meaning == Accepted && strings.EqualFold(group.Word, "decided")) {
			r.imply(underHeading, group)
		}
	}
}

// lettered reads a section such as "## ADR-5b: Title", which was put in beside ADR-5. Its label is its name.
func (p *parser) lettered(heading int, prefix string) (Record, bool) {
	h := &p.doc.Headings[heading]
	label, title, _ := strings.Cut(strings.Replace(h.Text, ":", " ", 1), " ")
	id, ok := ParseID(label[:max(len(label)-1, 0)])
	at := strings.Index(h.TextSpan.In(p.doc.Text), label)
	if !ok || id.Prefix != prefix || at < 0 || !isLetter(label[len(label)-1]) {
		return Record{}, false
	}
	id.Stem = strings.ToLower(label)
	return Record{
		ID: id, Label: label, IDSpan: source.Range(at, at+len(label)).Shift(h.TextSpan.Start), Title: strings.TrimLeft(title, titleSeparators),
		Form: Section, Span: p.sectionSpan(heading), Heading: h.Span, Slug: h.Slug,
	}, true
}

// sectionSpan returns the text from a heading to the next of its level or higher.
func (p *parser) sectionSpan(heading int) source.Span {
	h, later := &p.doc.Headings[heading], p.doc.Headings[heading+1:]
	if n := slices.IndexFunc(later, func(next markdown.Heading) bool { return next.Level <= h.Level }); n >= 0 {
		return source.Range(h.Span.Start, later[n].Span.Start)
	}
	return source.Range(h.Span.Start, len(p.doc.Text))
}

// mayOpenRecord rules out "SHA-256 hashing", "Step 2: Install" and "Q3 plans".
func (p *parser) mayOpenRecord(w Written, separated bool) bool {
	switch prefix := w.ID.Prefix; {
	case p.kind == Question: // in a register any id will do
		return w.Joint != " " || separated && len(prefix) <= len("Question") && prefix[0] == 'Q'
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
	p.begin(r)
	p.walk(r, blocks, nil)
	p.findDecision(r, blocks)
	title := source.Range(r.IDSpan.End, r.Heading.End)
	p.readTitleTag(r, title)
	p.readAnswered(r, r.Heading)
	if at := strings.IndexByte(title.In(p.doc.Text), '('); at >= 0 { // "(supersedes D-1)"; "(superseded by D-9)" is a tag
		stated, remark := Record{ID: r.ID}, source.Range(title.Start+at, title.End)
		if subject, ok := ReadID(remark.In(p.doc.Text)[1:]); !ok || subject.ID == r.ID { // "(ADR-2, supersedes ADR-1)" tells of another
			p.relationsIn(&stated, remark, TitleKey, false)
		}
		r.relate(slices.DeleteFunc(stated.Relations, func(rel Relation) bool { return rel.Type == SupersededBy }))
	}
	line := p.doc.Headings[p.doc.BlocksIn(r.Span)[0].Heading].TextSpan
	if r.Title == "" && len(blocks) > 0 && blocks[0].Kind == markdown.HeadingBlock {
		if below := p.doc.Headings[blocks[0].Heading]; p.Key(below.Text) == OtherKey {
			r.Title, line = below.Text, below.TextSpan
			r.Parts = slices.DeleteFunc(r.Parts, func(part Part) bool { return part.Name == line })
		}
	}
	r.TitleSpan = p.titleIn(r, line)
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
