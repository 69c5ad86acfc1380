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
	for i, h := range p.doc.Headings {
		if !isRecordLevel(h.Level) {
			continue
		}
		last := len(records) - 1
		isInside := last >= 0 && records[last].Span.Has(h.Span.Start)
		w, title, separated, ok := headingID(h.Text)
		if !ok && last >= 0 && !isInside {
			records = append(records, p.lettered(i, records[last].ID.Prefix)...)
		}
		if !ok || !p.mayOpenRecord(w, separated) || isInside && (records[last].ID == w.ID || !separated) { // as "#### D-4 revisited" is
			continue
		}
		r := p.sectionAt(i)
		if r.ID, r.Title, r.IDSpan = w.ID, title, locateID(p.doc.Text, h.TextSpan, w.ID); r.IDSpan.Len() == 0 {
			continue
		}
		if isInside {
			records[last].Span.End = r.Span.Start
		} else if records == nil {
			records = make([]Record, 0, len(p.doc.Headings)-i)
		}
		r.Label = strings.Clone(r.IDSpan.In(p.doc.Text))
		records = append(records, r)
	}
	for i := range records {
		r := &records[i]
		p.readSection(r)
		r.Evidence = gradeID(r, r.Status.Meaning != "" || r.Date.Found() || len(r.Relations) > 0 || p.seen.decides && p.seen.explains)
	}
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
func (p *parser) lettered(heading int, prefix string) []Record {
	r := p.sectionAt(heading)
	label, title, _ := strings.Cut(strings.Replace(r.Title, ":", " ", 1), " ")
	id, ok := ParseID(label[:max(len(label)-1, 0)])
	if r.IDSpan = locate(p.doc.Text, r.Heading, label); !ok || id.Prefix != prefix || r.IDSpan.Len() == 0 || !isLetter(label[len(label)-1]) {
		return nil
	}
	id.Stem = strings.ToLower(label)
	r.ID, r.Label, r.Title = id, label, strings.TrimLeft(title, titleSeparators)
	return []Record{r}
}

// sectionAt starts the record that runs from a heading to the next of its level or higher.
func (p *parser) sectionAt(heading int) Record {
	h, later := &p.doc.Headings[heading], p.doc.Headings[heading+1:]
	span := source.Range(h.Span.Start, len(p.doc.Text))
	if n := slices.IndexFunc(later, func(next markdown.Heading) bool { return next.Level <= h.Level }); n >= 0 {
		span.End = later[n].Span.Start
	}
	return Record{Form: Section, Title: h.Text, Span: span, Heading: h.Span, Slug: h.Slug, IDSpan: source.At(h.TextSpan.Start)}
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
	all := p.doc.BlocksIn(r.Span)
	line, blocks := p.doc.Headings[all[0].Heading].TextSpan, all[1:]
	p.begin(r)
	r.Fields = p.fields[:0]
	p.walk(r, blocks, nil)
	p.fields, r.Fields = r.Fields, append([]Field(nil), r.Fields...)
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
