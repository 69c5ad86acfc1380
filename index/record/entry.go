package record

import (
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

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
		r.ID = ID{Prefix: "D", Stem: r.Label}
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
