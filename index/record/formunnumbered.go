package record

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// This file reads the sections and rows that have no id. Only the name of a place, or the
// fields that they all repeat, can show that they are records.

// anySections returns the sections with ids, or else those without.
func (p *parser) anySections() []Record {
	if p.pin.Match != nil {
		return p.matchedSections()
	}
	if records := p.sections(); len(records) > 0 {
		return records
	}
	if entries := p.entries(); len(entries) > 1 && !p.titlesDecisions() {
		return entries
	}
	return p.plainSections()
}

// anyRows returns the rows with ids, or else those without.
func (p *parser) anyRows() []Record {
	if records := p.rows(nil); len(records) > 0 || p.pin.Match != nil {
		return records
	}
	return p.plainRows()
}

// plainSections finds the level of heading that a document repeats, and makes records of its headings.
func (p *parser) plainSections() (best []Record) {
	uses := make(map[string]int, len(p.doc.Headings))
	for _, h := range p.doc.Headings {
		uses[h.Text]++
	}
	// A heading that comes again and again, such as "Why", is a part of each record.
	isPart := func(h *markdown.Heading) bool {
		name, _, isField := splitField(p.doc.Text, h.TextSpan)
		return p.Key(h.Text) != OtherKey || isField && p.Key(name.In(p.doc.Text)) == StatusKey ||
			uses[h.Text] > 1 && !ParseDate(p.doc.Text, h.TextSpan).Found()
	}
	bestScore := 0
	for level := 1; level <= 4; level++ {
		records := p.sectionsAt(level, isPart)
		marked := slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return r.Evidence == Bare && r.IDSpan.Len() == 0 })
		if len(marked) > 1 && 2*len(marked) >= len(records) || len(marked) > 2 && 4*len(marked) >= len(records) {
			records = marked // the rest are the file's own sections
		}
		if score := 4*len(marked) + len(records); score > bestScore {
			best, bestScore = records, score
		}
	}
	if 2*len(slices.DeleteFunc(slices.Clone(best), p.lacksDateLead)) > len(best) {
		best = p.withDated(best, isPart)
	}
	p.nameUnlessNumbered(best)
	return best
}

func (p *parser) lacksDateLead(r Record) bool {
	date := ParseDate(p.doc.Text, r.Heading)
	return !date.ISO || len(Words(p.doc.Text[r.Heading.Start:date.Span.Start])) > 0
}

var followUp = lazy.Regexp(`(?i)\b(?:updated?|amend\w*|revis\w*|addendum|follow-?up|correction|note)\b|更新|补充|追記`)

// withDated adds the dated headings of other levels, since a diary's writers drift between them.
func (p *parser) withDated(records []Record, isPart func(*markdown.Heading) bool) []Record {
	for level := 1; level <= 4; level++ {
		records = append(records, slices.DeleteFunc(p.sectionsAt(level, isPart), func(r Record) bool {
			return p.lacksDateLead(r) || len(Words(r.Title)) == 0 || followUp().MatchString(r.Title)
		})...)
	}
	slices.SortStableFunc(records, func(a, b Record) int { return a.Span.Start - b.Span.Start })
	records = slices.CompactFunc(records, func(a, b Record) bool { return a.Span.Start == b.Span.Start })
	for i := range records[1:] {
		if r, next := &records[i], records[i+1].Span.Start; r.Span.End > next {
			h := sort.Search(len(p.doc.Headings), func(h int) bool { return p.doc.Headings[h].Span.Start >= r.Span.Start })
			*r = p.plainSection(&p.doc.Headings[h], source.Range(r.Span.Start, next))
		}
	}
	return records
}

// sectionsAt reads each heading of a level that is not the title, a part, or the name of a group.
func (p *parser) sectionsAt(level int, isPart func(*markdown.Heading) bool) (records []Record) {
	headings, skipUntil := p.doc.Headings, 0
	if !slices.ContainsFunc(headings, func(h markdown.Heading) bool { return h.Level == level }) {
		return nil
	}
	for i := range headings {
		h := &headings[i]
		if h.Level > level || h.Span.Start < skipUntil {
			continue
		}
		span := p.sectionSpan(i)
		if IsOwnSection(h.Text) && (p.kind != Question || !strings.Contains(strings.ToLower(h.Text), "open ")) { // as a register's title may be
			skipUntil = span.End
			continue
		}
		isTitle := i == 0 && (span.End == len(p.doc.Text) && h.Level == 1 || naming.Of(h.Text) >= naming.Strong)
		if h.Level < level || isTitle || isPart(h) || naming.Of(h.Text) == naming.Exact {
			continue
		}
		blocks := p.doc.BlocksIn(span)
		if len(blocks) > 1 && blocks[1].Kind == markdown.HeadingBlock && !isPart(&headings[i+1]) {
			continue
		}
		records = append(records, p.plainSection(h, span))
	}
	return records
}

var (
	ownSectionWords = lazy.Regexp(`^\PL*(?:(?:table of )?contents|toc|index|(?:\pL+ ){0,2}(?:templates?|format|legend|glossary|references)|how to .*|` +
		`overview|introduction|purpose|about\b.*|conventions|usage|see also|related .*|next steps|appendix\b.*|(?:change ?log|revision history)|` +
		`(?:open|pending|future|outstanding|deferred) (?:questions|decisions|items|issues|work|considerations)\b.*|` +
		`更新履歴|变更记录|目录|模板|索引|目次|テンプレート|목차|템플릿|содержание|шаблон)\PL*$`)
	numberLead = lazy.Regexp(`^[#\[№]?(\d{1,4})(?:[.:：)\]、]\s*|\s+[-–—|·]\s+|\s+)`)
)

// IsOwnSection reports whether a heading opens a part of a log that holds no records, such as its template.
func IsOwnSection(text string) bool {
	return ownSectionWords().MatchString(strings.ToLower(text)) || hasBlank(text)
}

func (p *parser) plainSection(h *markdown.Heading, span source.Span) Record {
	text := p.doc.Text
	r := Record{ID: ID{Prefix: p.plainPrefix()}, Unprefixed: true, Title: h.Text, Form: Section, Span: span, Heading: h.Span, Slug: h.Slug, IDSpan: source.At(h.TextSpan.Start)}
	date := ParseDate(text, h.TextSpan)
	leads := date.Found() && len(Words(text[h.TextSpan.Start:date.Span.Start])) == 0
	closes := date.Found() && len(Words(text[date.Span.End:h.TextSpan.End])) == 0 && date.Span.Len() >= len("1/2/2026")
	if m := numberLead().FindStringSubmatch(h.Text); m != nil && (!leads || !strings.HasPrefix(date.Span.In(text), m[1])) {
		if at := strings.Index(h.TextSpan.In(text), m[1]); at >= 0 && (!strings.HasSuffix(m[0], ".") || !startsWithDigit(h.Text[len(m[0]):])) {
			r.ID.Number, _ = readNumber(m[1])
			r.Label, r.Title, r.IDSpan = m[1], h.Text[len(m[0]):], source.Range(at, at+len(m[1])).Shift(h.TextSpan.Start)
		}
	}
	p.readSection(&r)
	if (leads || closes) && !r.Date.Found() {
		r.Date = date
		before, after, _ := strings.Cut(r.Title, date.Span.In(text))
		if title := strings.TrimSpace(strings.Trim(before, titleSeparators+"([") + " " + withoutTime(after)); title != "" {
			r.Title = title
		}
	}
	r.Title = p.withoutLead(r.Title)
	r.Evidence = p.gradePlain(&r)
	return r
}

// gradePlain weighs a section or a row by its fields alone.
func (p *parser) gradePlain(r *Record) Evidence {
	switch {
	case p.seen.decides:
		return Certain
	case r.Status.Meaning != "" || r.Date.Found() || p.seen.explains || p.seen.reasons:
		return Likely
	}
	return Bare
}

// nameUnlessNumbered settles how siblings are identified: by their numbers, if they all have one
// and do not start again under each topic, and otherwise by their names.
func (p *parser) nameUnlessNumbered(records []Record) {
	starts, numbered := 0, true
	for i := range records {
		if numbered = numbered && records[i].IDSpan.Len() > 0; records[i].ID.Number == 1 {
			starts++
		}
	}
	taken := make(map[string]int, len(records))
	for i := range records {
		r := &records[i]
		if !r.Unprefixed {
			continue
		}
		if numbered && starts <= 1 {
			r.Label = r.ID.Prefix + "-" + r.Label
			continue
		}
		name := r.Slug
		if !r.Form.HasHeading() {
			name = uniqueName(r.Title, taken)
		}
		r.Label, r.IDSpan = strings.Trim(name, "-"), source.At(r.IDSpan.Start)
		r.ID.Number, r.ID.Stem = 0, r.Label
	}
}

const nameWords = 6

// uniqueName makes a short name of a title.
func uniqueName(title string, taken map[string]int) string {
	words := strings.FieldsFunc(markdown.Slug(inlineLink().ReplaceAllString(title, "$1")), func(r rune) bool { return r == '-' })
	name := cmp.Or(strings.Join(words[:min(len(words), nameWords)], "-"), "untitled")
	if taken[name]++; taken[name] > 1 {
		return name + "-" + strconv.Itoa(taken[name])
	}
	return name
}

// plainRows reads the tables that have a column for the decision.
func (p *parser) plainRows() (records []Record) {
	text := p.doc.Text
	for table, slug := range p.tables(nil) {
		header := table.Rows[0]
		column := p.gistColumn(header)
		if column < 0 || p.listsOtherPages(table, column) {
			continue
		}
		for _, row := range table.Rows[1:] {
			if column >= len(row.Cells) || len(Words(row.Cells[column].In(text))) == 0 {
				continue
			}
			r := Record{ID: ID{Prefix: p.plainPrefix()}, Unprefixed: true, Form: Row, Span: row.Span, Heading: row.Span, Slug: slug, IDSpan: source.At(row.Cells[0].Start)}
			label := strings.Trim(row.Cells[0].In(text), "*_`#.")
			if number, digits := readNumber(label); digits > 0 && digits == len(label) {
				at := row.Cells[0].Start + strings.Index(row.Cells[0].In(text), label)
				r.ID.Number, r.Label, r.IDSpan = number, strings.Clone(label), source.Range(at, at+digits)
			}
			p.readRow(&r, header, row, row.Cells[column])
			r.Evidence = Likely
			records = append(records, r)
		}
	}
	p.closeQuestions(records)
	p.nameUnlessNumbered(records)
	return records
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

// listsOtherPages reports whether most rows of a table open with a link to a page, as those of an index do.
func (p *parser) listsOtherPages(table markdown.Block, column int) bool {
	links := 0
	for _, row := range table.Rows[1:] {
		for _, cell := range row.Cells[:min(len(row.Cells), column+1)] {
			if found := p.doc.LinksIn(cell); len(found) > 0 && !strings.Contains(found[0].Target, "://") && 2*found[0].Span.Len() > cell.Len() {
				links++
				break
			}
		}
	}
	return 2*links >= len(table.Rows)
}

// entries reads a log that gives its records no headings of their own, and repeats "## Decision" and its other parts.
func (p *parser) entries() (records []Record) {
	var openers []*markdown.Heading
	for i := range p.doc.Headings {
		switch h := &p.doc.Headings[i]; {
		case p.Key(h.Text) == DecisionKey && h.Level == 2:
			openers = append(openers, h)
		case h.Level == 1 && i > 0:
			return nil
		}
	}
	taken := map[string]int{}
	for i, h := range openers {
		span := source.Range(h.Span.Start, len(p.doc.Text))
		if i+1 < len(openers) {
			span.End = openers[i+1].Span.Start
		}
		for _, b := range p.doc.BlocksIn(span) {
			if b.Kind == markdown.HeadingBlock && p.doc.Headings[b.Heading].Level == h.Level && naming.Of(p.doc.Headings[b.Heading].Text) >= naming.Strong && b.Span.Start > h.Span.Start {
				span.End = b.Span.Start // as at "## Index of decisions"
				break
			}
		}
		blocks := p.doc.BlocksIn(span)[1:]
		if len(blocks) == 0 || blocks[0].Kind != markdown.Paragraph || len(Words(blocks[0].Span.In(p.doc.Text))) == 0 {
			continue // the template's
		}
		r := Record{Unprefixed: true, Form: Section, Span: span, Heading: h.Span, Slug: h.Slug, IDSpan: source.At(h.TextSpan.Start), Evidence: Certain}
		p.readSection(&r)
		line := blocks[0].Lines[0]
		if date := ParseDate(p.doc.Text, line); date.Found() && len(Words(p.doc.Text[line.Start:date.Span.Start])) == 0 {
			r.Date, line.Start = date, date.Span.End
		}
		r.Title, r.Summary = withoutTime(line.In(p.doc.Text)), blocks[0].Span
		r.TitleSpan = p.titleIn(&r, blocks[0].Lines[0])
		r.Label = uniqueName(r.Title, taken)
		r.ID = ID{Prefix: p.plainPrefix(), Stem: r.Label}
		records = append(records, r)
	}
	return records
}

var timeOfDay = lazy.Regexp(`^[T ]?\d\d?:\d\d(?::\d\d)?(?: ?(?:[AP]M|UTC|Z)\b)*`)

// withoutTime returns the title in what follows a date.
func withoutTime(rest string) string {
	return strings.TrimRight(strings.TrimLeft(rest[len(timeOfDay().FindString(rest)):], titleSeparators), " .")
}

// titlesDecisions reports whether another heading than the file's title comes before the first "## Decision".
func (p *parser) titlesDecisions() bool {
	headings := p.doc.Headings
	if len(headings) > 0 && headings[0].Level == 1 {
		headings = headings[1:]
	}
	return len(headings) == 0 || p.Key(headings[0].Text) != DecisionKey
}
