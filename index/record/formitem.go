package record

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"sync"

	"declog/index/markdown"
	"declog/index/source"
)

// itemLead matches what may open an item before its title: a box to tick, an id and a date.
var itemLead = sync.OnceValue(func() []Match {
	const joint = `\]?` + emphasis + `(?:\s*[-–—:.|·)：]` + emphasis + `\s*|\s+)`
	return []Match{{pattern: regexp.MustCompile(`^(?:\[[ xX]\]\s+)?[*_~]*(?:\[?(?P<id>[A-Z]+(?:-[A-Z]+)*-?\d+(?:-\d+)?)` + joint + `)?` +
		`(?:\[?(?P<date>\d{4}-\d\d-\d\d(?:[ T]\d\d:[\d:]+)?)` + joint + `)?[*_~]*(?P<title>\S.*?)(?:\*\*.*|[.。]\s.*|[.。]?[*_~]*)$`)}}
})

// mayBeMarked reports whether a line could open with an id or a date. It is far cheaper than itemLead.
func mayBeMarked(line string) bool {
	return startsWithDigit(strings.TrimLeft(line, "[] \tx*_~-ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
}

// markedLines counts the lines that could open with an id or a date.
func (p *parser) markedLines() (n int) {
	for _, b := range p.doc.Blocks {
		for _, line := range b.Lines {
			if mayBeMarked(line.In(p.doc.Text)) {
				n++
			}
		}
	}
	return n
}

// items reads the list items, or the lines, that the log's patterns match. With no pattern they are the
// outermost items, or only the items and lines that open with an id or a date, if several do.
func (p *parser) items() (records []Record) {
	type item struct {
		matched
		block int
		line  source.Span
	}
	patterns, blocks, text := p.pin.Match, p.doc.Blocks, p.doc.Text
	if patterns == nil {
		patterns = itemLead()
	}
	var found []item
	for i, b := range blocks {
		for n, line := range b.Lines {
			if b.Kind != markdown.Paragraph || b.Depth > 0 && (n > 0 || !b.OpensItem) || b.Depth > 1 && p.pin.Match == nil {
				break
			}
			if b.Depth == 0 && p.pin.Match == nil && !mayBeMarked(line.In(text)) {
				continue
			}
			m, ok := match(patterns, text, line, 0)
			if isMarked := m.id.Len()+m.date.Len()+m.status.Len() > 0; ok && (isMarked || b.Depth == 1) {
				found = append(found, item{m, i, line})
			}
		}
	}
	if marked := slices.DeleteFunc(slices.Clone(found), func(it item) bool { return it.id.Len()+it.date.Len() == 0 }); len(marked) > 1 && p.pin.Match == nil {
		found = marked
	}
	for i, it := range found {
		line := source.Line(text, it.line.Start)
		r := Record{Form: Item, Heading: line, Slug: p.headingAbove(line.Start).Slug, Span: source.Range(line.Start, p.itemEnd(it.block)), Evidence: Bare}
		if i+1 < len(found) {
			r.Span.End = min(r.Span.End, source.LineStart(text, found[i+1].line.Start))
		}
		if p.identify(&r, it.matched); it.id.Len()+it.date.Len() > 0 {
			r.Evidence = Likely
		}
		if it.id.Len() == 0 {
			r.ID.Stem = byTitle
		}
		p.begin(&r)
		p.walk(&r, p.below(it.line, r.Span), nil)
		p.entitle(&r, it.matched)
		p.readAnswered(&r, it.line)
		if r.Summary.Len() == 0 {
			r.Summary = source.Range(it.title.Start, it.line.End)
		}
		records = append(records, r)
	}
	return records
}

// itemEnd returns the end of a list's item with what is nested in it. A line that is in no list goes on to the
// end of the section that it is in.
func (p *parser) itemEnd(block int) int {
	first := p.doc.Blocks[block]
	level := p.headingAbove(first.Span.Start).Level
	for _, b := range p.doc.Blocks[block+1:] {
		leavesItem := b.Depth < first.Depth || b.Depth == first.Depth && b.OpensItem
		if leavesItem || b.Kind == markdown.HeadingBlock && p.doc.Headings[b.Heading].Level <= level {
			return source.LineStart(p.doc.Text, b.Span.Start)
		}
	}
	return len(p.doc.Text)
}

// headingAbove returns the last heading before an offset, which is zero if there is none.
func (p *parser) headingAbove(offset int) markdown.Heading {
	if i := sort.Search(len(p.doc.Headings), func(i int) bool { return p.doc.Headings[i].Span.Start > offset }); i > 0 {
		return p.doc.Headings[i-1]
	}
	return markdown.Heading{}
}

// below returns the blocks of an item after its first line, as if they were nested in nothing.
func (p *parser) below(line, item source.Span) (blocks []markdown.Block) {
	all := p.doc.BlocksIn(item)
	for _, b := range all {
		if b.Depth -= all[0].Depth; b.Kind == markdown.Paragraph {
			b.Lines = slices.DeleteFunc(slices.Clone(b.Lines), func(own source.Span) bool { return own.Start <= line.Start || own.Start >= item.End })
			if len(b.Lines) == 0 {
				continue
			}
			b.Span = source.Range(b.Lines[0].Start, b.Lines[len(b.Lines)-1].End)
		}
		blocks = append(blocks, b)
	}
	return blocks
}
