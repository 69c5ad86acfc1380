package history

import (
	"slices"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A wording is the words that a reader sees of a record.
type wording struct {
	text string // of the file
	// fields are those of its title, its fields and its relations, which have types of change of their own.
	fields []word
	body   []word
	// decision are the parts of the file that hold the Decision, or nil if the record has none.
	decision []source.Span
	// labels are the headings that every record has, such as "Context".
	labels     []source.Span
	amendments []source.Span
}

func (v *version) read() (w wording) {
	doc := v.page.parse()
	w.text = doc.Text
	blocks := doc.BlocksIn(v.Span)
	fields, hidden := v.fieldSpans(doc), invisible(doc, v.Span)
	scan := func(span source.Span, verbatim bool) {
		span = source.Range(max(span.Start, v.Span.Start), min(span.End, v.Span.End))
		near := endingAfter(fields, span.Start)
		mayBeField := len(near) > 0 && near[0].Start < span.End
		scanWords(doc.Text, span, hidden, verbatim, func(one word) {
			switch {
			case !mayBeField || !within(near, one.span.Start):
				w.body = append(w.body, one)
			case !v.IDSpan.Has(one.span.Start):
				w.fields = append(w.fields, one)
			}
		})
	}
	w.body = make([]word, 0, v.Span.Len()/6)
	if v.Form.OwnsFile() {
		scan(doc.Header.Body, false)
	}
	for _, b := range blocks {
		switch b.Kind {
		case markdown.Paragraph:
			for _, line := range b.Lines {
				scan(line, false)
			}
		case markdown.HeadingBlock:
			scan(doc.Headings[b.Heading].TextSpan, false)
		case markdown.Table:
			for _, row := range b.Rows {
				for i := 0; i < len(row.Cells) && row.Span.Meets(v.Span); i++ {
					scan(row.Cells[i], false)
				}
			}
		case markdown.Code:
			scan(b.Span, true)
		case markdown.HTML:
			scan(b.Span, false)
		}
	}
	for _, part := range v.page.parts()[v.Span.Start] {
		if part.Syntax == record.InSection && part.Key != record.OtherKey {
			w.labels = append(w.labels, part.Lines)
		}
	}
	w.decision, w.amendments = v.Decision.Binding, amendments(doc, blocks)
	return w
}

// fieldSpans returns the parts of a record that are not its body.
func (v *version) fieldSpans(doc *markdown.Document) []source.Span {
	spans := []source.Span{v.Heading, doc.Header.Span}
	if v.Form.HasColumns() {
		spans[0] = v.IDSpan
	}
	for _, f := range v.Fields {
		switch {
		case f.Syntax == record.InCell || f.Syntax >= record.InProse:
			spans = append(spans, f.Value)
		default:
			spans = append(spans, f.Lines)
		}
	}
	for _, r := range v.Relations {
		start, end := min(r.Phrase.Start, r.Target.Span.Start), max(r.Phrase.End, r.Target.Span.End)
		switch line := source.Range(source.LineStart(doc.Text, start), source.Line(doc.Text, end).End); {
		case r.Phrase.Len() == 0:
			spans = append(spans, r.Target.Span)
		case v.Form.HasColumns() || start-line.Start > maxLabel: // in the midst of other words
			spans = append(spans, source.Range(start, end))
		default:
			spans = append(spans, line)
		}
	}
	return merged(spans)
}

// maxLabel is how far into a line its label may reach.
const maxLabel = 48

var tag = lazy.Regexp(`(?i)</?(?:a|b|i|p|br|hr|em|strong|code|kbd|su[bp]|div|span|img|center|details|summary|table|thead|tbody|t[rdh]|[uo]l|li|h[1-6])(?:\s[^<>]*)?/?>`)

// invisible returns the parts of a span that are not rendered as words: comments, tags, and where links lead.
func invisible(doc *markdown.Document, span source.Span) []source.Span {
	spans := slices.Clone(doc.Comments)
	for _, l := range doc.LinksIn(span) {
		if l.Kind != markdown.Attribute && l.TextSpan != l.Dest && l.Span.Covers(l.TextSpan) {
			spans = append(spans, source.Range(l.Span.Start, l.TextSpan.Start), source.Range(l.TextSpan.End, l.Span.End))
		}
	}
	for at := span.Start; ; at++ {
		n := strings.IndexByte(doc.Text[at:span.End], '<')
		if n < 0 {
			return merged(spans)
		}
		at += n
		if end := strings.IndexAny(doc.Text[at+1:span.End], "<>"); end > 0 && !doc.InCode(at) && tag().MatchString(doc.Text[at:at+end+2]) {
			spans = append(spans, source.Range(at, at+end+2))
		}
	}
}

var amends = lazy.Regexp(`(?i)^(?:amend|updat|addend|revis|correct|clarif|errat|edit\b|note\b)`)

// amendments returns the sections and paragraphs that open with a date as their label, as
// "Amendment (2026-03-01):" does, and the headings that gather them.
func amendments(doc *markdown.Document, blocks []markdown.Block) (spans []source.Span) {
	for i, b := range blocks {
		if b.Kind == markdown.HeadingBlock {
			h := doc.Headings[b.Heading]
			if span := b.Span; isDatedLabel(doc.Text, h.TextSpan) {
				for _, next := range blocks[i+1:] {
					if next.Kind == markdown.HeadingBlock && doc.Headings[next.Heading].Level <= h.Level {
						break
					}
					span.End = next.Span.End
				}
				spans = append(spans, span)
			} else if !strings.Contains(h.Text, " ") && amends().MatchString(h.Text) {
				spans = append(spans, span)
			}
		}
		if n := slices.IndexFunc(b.Lines, func(line source.Span) bool { return isDatedLabel(doc.Text, line) }); n >= 0 && b.Kind == markdown.Paragraph {
			spans = append(spans, markdown.WithNested(blocks, source.Range(b.Lines[n].Start, b.Span.End)))
		}
	}
	return merged(spans)
}

func isDatedLabel(text string, line source.Span) bool {
	opening := source.Range(line.Start, min(line.End, line.Start+maxLabel))
	if written := opening.In(text); !strings.Contains(written, "20") && !strings.Contains(written, "19") {
		return false
	}
	date := record.ParseDate(text, opening)
	if !date.Found() {
		return false
	}
	lead, rest := strings.TrimLeft(text[line.Start:date.Span.Start], "*_[( "), strings.TrimLeft(text[date.Span.End:line.End], "*_]) ")
	closes := rest == "" || strings.ContainsRune(":：—–-", []rune(rest)[0])
	return amends().MatchString(lead) || closes && (lead == "" || strings.HasSuffix(lead, "("))
}

// merged sorts spans, and joins those that overlap.
func merged(spans []source.Span) (out []source.Span) {
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	for _, span := range spans {
		if n := len(out) - 1; n >= 0 && span.Start < out[n].End {
			out[n].End = max(out[n].End, span.End)
		} else if span.Len() > 0 {
			out = append(out, span)
		}
	}
	return out
}

// endingAfter returns those of some sorted spans that end after an offset.
func endingAfter(sorted []source.Span, offset int) []source.Span {
	i, _ := slices.BinarySearchFunc(sorted, offset, func(span source.Span, offset int) int { return span.End - offset - 1 })
	return sorted[i:]
}

func within(sorted []source.Span, offset int) bool {
	rest := endingAfter(sorted, offset)
	return len(rest) > 0 && rest[0].Has(offset)
}
