package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// This file reads the sections that have no id. Only the name of a place, or the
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

// plainSections finds the level of heading that a document repeats, and makes records of its headings.
func (p *parser) plainSections() (best []Record) {
	uses := make(map[string]int, len(p.doc.Headings))
	for _, h := range p.doc.Headings {
		uses[h.Text]++
	}
	// A heading that comes again and again, such as "Why", is a part of each record.
	isPart := func(h *markdown.Heading) bool {
		key, _, _ := p.keyOn(h.TextSpan)
		return p.Key(h.Text) != OtherKey || key == StatusKey || uses[h.Text] > 1 && !ParseDate(p.doc.Text, h.TextSpan).Found()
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
	return best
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
		r := p.sectionAt(i)
		if IsOwnSection(h.Text) && (p.kind != Question || !strings.Contains(strings.ToLower(h.Text), "open ")) { // as a register's title may be
			skipUntil = r.Span.End
			continue
		}
		isTitle := i == 0 && (r.Span.End == len(p.doc.Text) && h.Level == 1 || naming.Of(h.Text) >= naming.Strong)
		if h.Level < level || isTitle || isPart(h) || naming.Of(h.Text) == naming.Exact {
			continue
		}
		if blocks := p.doc.BlocksIn(r.Span); len(blocks) == 1 || blocks[1].Kind != markdown.HeadingBlock || isPart(&headings[i+1]) {
			p.readPlainSection(&r, h)
			records = append(records, r)
		}
	}
	return records
}

var ownSectionWords = lazy.Regexp(`^(?:(?:table of )?contents|toc|index|(?:[a-zà-ſ]+ ){0,2}(?:templates?|format|legend|glossary|references)|how to .*|` +
	`overview|introduction|purpose|about\b.*|conventions|usage|see also|related .*|next steps|appendix\b.*|(?:change ?log|revision history)|` +
	`(?:open|pending|future|outstanding|deferred) (?:questions|decisions|items|issues|work|considerations)\b.*|` +
	`更新履歴|变更记录|目录|模板|索引|目次|テンプレート|목차|템플릿|содержание|шаблон)$`)

// IsOwnSection reports whether a heading opens a part of a log that holds no records, such as its template.
func IsOwnSection(text string) bool {
	return ownSectionWords().MatchString(strings.TrimFunc(strings.ToLower(text), isNoLetter)) || hasBlank(text)
}

// readPlainSection reads one whose heading may open with a number, and open or close with a date.
func (p *parser) readPlainSection(r *Record, h *markdown.Heading) {
	text := p.doc.Text
	r.ID.Prefix, r.Unprefixed = p.plainPrefix(), true
	date := ParseDate(text, h.TextSpan)
	leads := date.Found() && len(Words(text[h.TextSpan.Start:date.Span.Start])) == 0
	closes := date.Found() && len(Words(text[date.Span.End:h.TextSpan.End])) == 0 && date.Span.Len() >= len("1/2/2026")
	if l, isSetOff := p.bareLead(h.Text, h.TextSpan); l.span.Len() > 0 && l.span.Len() <= len("1234") && (l.rest != "" || isSetOff) && !date.Span.Covers(l.span) {
		r.ID.Number, r.Label, r.Title, r.IDSpan = l.number.Value, strings.Clone(l.span.In(text)), l.rest, l.span
	}
	p.readSection(r)
	if (leads || closes) && !r.Date.Found() {
		r.Date = date
		before, after, _ := strings.Cut(r.Title, date.Span.In(text))
		if title := strings.TrimSpace(strings.Trim(before, titleSeparators+"([") + " " + withoutTime(after)); title != "" {
			r.Title = title
		}
	}
	switch r.Title, r.Evidence = p.withoutLead(r.Title), Bare; {
	case p.seen.decides:
		r.Evidence = Certain
	case r.Status.Meaning != "" || r.Date.Found() || p.seen.explains || p.seen.reasons:
		r.Evidence = Likely
	}
}

// nameUnlessNumbered settles how siblings are identified: by their numbers, if they all have one
// and do not start again under each topic, and otherwise by their names.
func nameUnlessNumbered(records []Record) {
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
		if !r.Form.HasHeading() || r.ID.Stem == byTitle {
			name = uniqueName(r.Title, taken)
		}
		r.Label, r.IDSpan = strings.Trim(name, "-"), source.At(r.IDSpan.Start)
		r.ID.Number, r.ID.Stem = 0, r.Label
	}
}

// byTitle stands in for the name of a record that its title will give, so that it may name its like while it is read.
const byTitle = "?"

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
	for i, h := range openers {
		span := source.Range(h.Span.Start, len(p.doc.Text))
		if i+1 < len(openers) {
			span.End = openers[i+1].Span.Start
		}
		blocks := p.doc.BlocksIn(span)[1:]
		if len(blocks) == 0 || blocks[0].Kind != markdown.Paragraph || len(Words(blocks[0].Span.In(p.doc.Text))) == 0 {
			continue // the template's
		}
		r := Record{ID: ID{Prefix: p.plainPrefix(), Stem: byTitle}, Unprefixed: true, Form: Section, Span: span, Heading: h.Span, Slug: h.Slug, IDSpan: source.At(h.TextSpan.Start), Evidence: Certain}
		p.readSection(&r)
		line := blocks[0].Lines[0]
		if date := ParseDate(p.doc.Text, line); date.Found() && len(Words(p.doc.Text[line.Start:date.Span.Start])) == 0 {
			r.Date, line.Start = date, date.Span.End
		}
		r.Title, r.Summary = withoutTime(line.In(p.doc.Text)), blocks[0].Span
		r.TitleSpan = p.titleIn(&r, blocks[0].Lines[0])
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
