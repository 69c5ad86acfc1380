package record

import (
	"slices"
	"strconv"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// A Part is a field or a section of a record, whether or not declog knows its name. A section has the
// syntax InSection: its Lines are its heading, and its Value is what stands above the next heading.
type Part struct {
	Field
	Level  int         // of a section's heading
	Opener source.Span // a label that opens a section's text, such as "Chosen option:"
	Leads  bool        // it is in the metadata that opens the record, above any prose
}

// Part returns the first part with the key, or nil.
func (r *Record) Part(key Key) *Part {
	if i := slices.IndexFunc(r.Parts, func(part Part) bool { return part.Key == key }); i >= 0 {
		return &r.Parts[i]
	}
	return nil
}

// keepField notes a field as a part, if parts are wanted.
func (p *parser) keepField(r *Record, f Field) {
	standsAlone := f.Syntax == InProse && f.Key == DateKey && f.Lines.Trim(p.doc.Text) == f.Value
	if p.inFull && (f.Syntax < InSection || standsAlone) {
		r.Parts = append(r.Parts, Part{Field: f, Leads: !p.seen.prose})
	}
}

var boldLead = lazy.Regexp(`^\*\*(\pL[\pL -]{1,30})(?:\.\*\*|\*\*\.|\*\*$)`)

// keepBoldLead is keepField for a line that opens as "**Why.**" does, or is only "**Why**".
func (p *parser) keepBoldLead(r *Record, line source.Span) {
	if text := p.doc.Text; p.inFull {
		if m := boldLead().FindStringSubmatch(line.In(text)); m != nil {
			name, value := source.Range(2, 2+len(m[1])).Shift(line.Start), source.Range(line.Start+len(m[0]), line.End).Trim(text)
			p.keepField(r, Field{Key: p.Key(m[1]), Syntax: InLine, Lines: source.Line(text, line.Start), Name: name, Value: value})
		}
	}
}

// keepSection is keepField for a section. blocks starts at its heading.
func (p *parser) keepSection(r *Record, key Key, blocks []markdown.Block) {
	if !p.inFull {
		return
	}
	h := &p.doc.Headings[blocks[0].Heading]
	f := Field{Key: key, Syntax: InSection, Lines: blocks[0].Span, Name: h.TextSpan, Value: source.At(blocks[0].Span.End)}
	var opener source.Span
	if body := sectionBody(blocks); len(body) > 0 {
		if b := body[0]; b.Kind == markdown.Paragraph && b.Depth == 0 {
			if _, value, ok := splitField(p.doc.Text, b.Lines[0]); ok {
				opener = source.Range(b.Span.Start, value.Start).Trim(p.doc.Text)
			}
		}
		end := r.Span.End
		if len(body)+1 < len(blocks) {
			end = source.LineStart(p.doc.Text, blocks[len(body)+1].Span.Start)
		}
		f.Value = source.Range(f.Lines.End, end).Trim(p.doc.Text)
	}
	r.Parts = append(r.Parts, Part{Field: f, Level: h.Level, Opener: opener})
}

// sectionBody returns the blocks between the heading that blocks starts at and the next.
func sectionBody(blocks []markdown.Block) []markdown.Block {
	if n := slices.IndexFunc(blocks[1:], func(b markdown.Block) bool { return b.Kind == markdown.HeadingBlock }); n >= 0 {
		return blocks[1 : n+1]
	}
	return blocks[1:]
}

// titleIn returns the title's own words in a heading or the like, as in "**D-4: Poll** (2026-01-02) [DRAFT]".
func (p *parser) titleIn(r *Record, line source.Span) source.Span {
	if !p.inFull {
		return source.Span{}
	}
	text, title := p.doc.Text, line
	if r.IDSpan.Len() > 0 && line.Covers(r.IDSpan) {
		title.Start = r.IDSpan.End
	} else if m := numberedLead().FindStringSubmatch(line.In(text)); m != nil && r.ID.Stem == "" && strings.TrimLeft(m[1], "0") == strconv.Itoa(r.ID.Number) {
		title.Start += len(m[0])
	}
	for last := (source.Span{}); title != last; {
		last = title
		if title.Start > line.Start {
			title.Start = title.End - len(strings.TrimLeft(title.In(text), titleSeparators+"*_"))
		}
		if date := ParseDate(text, title); date.Span.Len() >= len("1/2/26") {
			title = p.without(title, source.Range(date.Span.Start, date.Span.End+len(timeOfDay().FindString(text[date.Span.End:title.End]))))
		}
		for _, f := range r.Fields {
			if f.Syntax == InTitle && title.Covers(f.Value) {
				title = p.without(title, f.Value)
			}
		}
		title.Start = title.End - len(p.withoutLead(title.In(text)))
	}
	// Emphasis that opens before the title closes after it.
	if opening := text[line.Start:title.Start]; strings.Count(opening, "**")%2 == 1 {
		if end := strings.Index(title.In(text), "**"); end >= 0 {
			title.End = title.Start + end
		}
	}
	return title.Trim(text)
}

// numberedLead matches the start of a title such as "Acme RFC 0006: Poll", whose prefix is no id.
var numberedLead = lazy.Regexp(`^[\pL ]{0,24}?[ #-]?(\d+)\]?(?::| [-–—|])`)

// without returns a title less a piece of it and its brackets, if that piece is at either end.
func (p *parser) without(title, piece source.Span) source.Span {
	text := p.doc.Text
	switch before := text[title.Start:piece.Start]; {
	case len(Words(before)) == 0 && len(Words(text[piece.End:title.End])) > 0:
		title.Start = piece.End
	case len(Words(text[piece.End:title.End])) == 0 && len(Words(before)) > 0:
		if rest := strings.TrimRightFunc(before, func(r rune) bool { return isOrnament(r) || strings.ContainsRune("-–—|·:,(（*_", r) }); strings.TrimSpace(before[len(rest):]) != "" {
			title.End = title.Start + len(rest)
		}
	}
	return title
}
