package markdown

import (
	"slices"
	"strings"

	"declog/index/source"
)

// Reparse is Parse for the text that an edit made of old, which may be nil and is not changed.
// Where it can, it reads only the sections that differ. A heading at the margin closes every
// block, so no other section depends on them.
func Reparse(old *Document, path, text string) (*Document, error) {
	if old != nil && old.hasLocalSections() && !mayDefine(text) {
		spliced := false
		if doc, err := build(path, text, func(b *builder) { spliced = b.splice(old) }); spliced && err == nil {
			return doc, nil
		}
	}
	return Parse(path, text)
}

// hasLocalSections rules out definitions, which any section may use, and custom ids, which are no longer in their headings.
func (d *Document) hasLocalSections() bool {
	return len(d.otherIDs) == len(d.TagIDs) && !mayDefine(d.Text)
}

// mayDefine reports whether a text could hold the definition of a link or a footnote.
func mayDefine(text string) bool { return strings.Contains(text, "]:") }

// opensSection reports whether a block is a # heading at the margin.
func (d *Document) opensSection(b Block) bool {
	return b.Kind == HeadingBlock && b.Span == d.Headings[b.Heading].Span && d.Text[b.Span.Start] == '#'
}

// splice takes from old what lies outside the changed sections. It fails if the change reaches further.
func (b *builder) splice(old *Document) bool {
	changed := source.Difference(old.Text, b.Text).Span
	if b.BodyStart != old.BodyStart || changed.Start < b.BodyStart {
		return false
	}
	// The sections end with the next heading, which shows whether a fence or a tag was left open.
	sections, next := source.Range(b.BodyStart, len(old.Text)), -1
	for _, block := range old.Blocks {
		if !old.opensSection(block) {
			continue
		}
		if block.Span.End < changed.Start {
			sections.Start = block.Span.Start
		} else if block.Span.Start > changed.End {
			sections.End, next = source.NextLine(old.Text, block.Span.End), block.Span.Start
			break
		}
	}
	grown := len(b.Text) - len(old.Text)

	const spare = 8 // for what the edit added
	b.Blocks, b.Headings, b.Links = make([]Block, 0, len(old.Blocks)+spare), make([]Heading, 0, len(old.Headings)+spare), make([]Link, 0, len(old.Links)+spare)
	b.budget = old.budget
	b.take(old, source.Range(0, sections.Start), 0)
	b.read(source.Range(sections.Start, sections.End+grown))
	if next < 0 {
		return true
	}
	if n := len(b.Blocks); n == 0 || !b.opensSection(b.Blocks[n-1]) || b.Blocks[n-1].Span.Start != next+grown {
		return false
	}
	b.take(old, source.Range(sections.End, len(old.Text)+1), grown)
	return true
}

// take adds all of old that starts in a span, moved by some bytes.
func (b *builder) take(old *Document, span source.Span, by int) {
	for _, block := range old.Blocks {
		if !span.Has(block.Span.Start) {
			continue
		}
		if block.Kind == HeadingBlock {
			h := old.Headings[block.Heading]
			h.Span, h.TextSpan = h.Span.Shift(by), h.TextSpan.Shift(by)
			block.Heading, b.Headings = len(b.Headings), append(b.Headings, h)
		}
		block.Span, block.Lines, block.Rows = block.Span.Shift(by), shifted(block.Lines, by), slices.Clone(block.Rows)
		for i, row := range block.Rows {
			block.Rows[i] = Row{row.Span.Shift(by), shifted(row.Cells, by)}
		}
		b.Blocks = append(b.Blocks, block)
	}
	for _, l := range old.LinksIn(span) {
		if l.Notation == WikiName { // no parse adds these
			continue
		}
		l.Span, l.TextSpan, l.Dest = l.Span.Shift(by), l.TextSpan.Shift(by), l.Dest.Shift(by)
		b.Links = append(b.Links, l)
	}
	for _, code := range old.CodeSpans {
		if span.Has(code.Start) {
			b.CodeSpans = append(b.CodeSpans, code.Shift(by))
		}
	}
	for _, comment := range old.Comments {
		if span.Has(comment.Start) {
			b.Comments = append(b.Comments, comment.Shift(by))
		}
	}
	for _, end := range old.HardBreak {
		if span.Has(end) {
			b.HardBreak = append(b.HardBreak, end+by)
		}
	}
	for _, id := range old.TagIDs {
		if span.Has(id.Offset) {
			b.TagIDs = append(b.TagIDs, Anchor{id.Name, id.Offset + by})
		}
	}
}

func shifted(spans []source.Span, by int) []source.Span {
	if by == 0 {
		return spans
	}
	moved := slices.Clone(spans)
	for i := range moved {
		moved[i] = moved[i].Shift(by)
	}
	return moved
}
