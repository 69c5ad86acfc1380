package record

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"declog/index/markdown"
	"declog/index/source"
)

// A Verdict is where a record says what it decides: in a Decision section, else in such a field, else in a row's gist.
type Verdict struct {
	// Span is the field's value, or the first such section with its subsections, less its heading.
	source.Span
	IsSection bool
	// Binding are all such sections, less the subsections that only comment, such as Consequences. It is nil if there is no Decision.
	Binding []source.Span
	// Digest is that of its first words, or 0 if it is blank.
	Digest Digest
}

// A Digest tells one text from another, within one run.
type Digest uint32

var seed = maphash.MakeSeed()

// findDecision sets the Decision of a record whose blocks have been walked, and has its Summary follow that.
func (p *parser) findDecision(r *Record, blocks []markdown.Block) {
	d := &r.Decision
	level, comment := 0, 0 // of the Decision's heading, and of a subsection that is no part of it
	sections := 0
	for i, b := range blocks {
		if b.Kind == markdown.HeadingBlock && !b.Span.Meets(r.Heading) {
			h := &p.doc.Headings[b.Heading]
			if h.Level <= comment {
				comment = 0
			}
			switch key := p.topicOf(h); {
			case key == DecisionKey && (level == 0 || h.Level <= level):
				level, comment, b.Span = h.Level, 0, source.At(b.Span.End)
				if sections++; sections == 1 {
					d.Span, d.IsSection = b.Span, true
					if body := sectionBody(blocks[i:]); len(body) > 0 {
						r.Summary = source.Range(body[0].Span.Start, body[len(body)-1].Span.End)
					}
				}
				d.Binding = append(d.Binding, b.Span)
			case h.Level <= level:
				level, comment = 0, 0
			case level > 0 && comment == 0 && key != DecisionKey && (key != OtherKey || strings.Contains(strings.ToLower(h.Text), "consequences")):
				comment = h.Level
			case level > 0 && comment == 0:
				d.Binding = append(d.Binding, b.Span)
			}
		}
		if level > 0 && sections == 1 {
			d.End = b.Span.End
		}
		if level > 0 && comment == 0 {
			d.Binding[len(d.Binding)-1].End = b.Span.End
		}
	}
	if !d.IsSection && p.seen.decides && r.Kind() != RFC { // whose Decision field names an ADR
		r.decideIn(markdown.WithNested(blocks, r.Summary))
	}
	d.Digest = p.digestOf(r, blocks)
}

func (r *Record) decideIn(span source.Span) {
	r.Decision = Verdict{Span: span, Binding: []source.Span{span}}
}

// topicOf returns the key of a heading such as "2. Decision: Log in JSON".
func (p *parser) topicOf(h *markdown.Heading) Key {
	name, _, _ := strings.Cut(strings.TrimLeft(h.Text, "0123456789. "), ":")
	name, _, _ = strings.Cut(name, " — ")
	return p.Key(name)
}

// Background returns what a record with Parts has to say if it decides nothing: its proposal, and then its context.
func (r *Record) Background() (sections []source.Span) {
	for _, key := range []Key{proposalKey, ContextKey} {
		i := slices.IndexFunc(r.Parts, func(part Part) bool { return part.Key == key && part.Syntax == InSection })
		if i < 0 {
			continue
		}
		span := source.Range(r.Parts[i].Lines.End, r.Span.End)
		if n := slices.IndexFunc(r.Parts[i+1:], func(next Part) bool { return next.Syntax == InSection && next.Level <= r.Parts[i].Level }); n >= 0 {
			span.End = r.Parts[i+1+n].Lines.Start
		}
		sections = append(sections, span)
	}
	return sections
}

// maxLabelWords is how long a subheading may be and still decide nothing itself, as "Positive Consequences" does not.
const maxLabelWords = 2

// digestOf passes over what a new record starts with: comments, subheadings, "TBD", and a label such as "Chosen option:".
func (p *parser) digestOf(r *Record, blocks []markdown.Block) Digest {
	text, d := p.doc.Text, r.Decision
	if d.Binding == nil {
		return 0
	}
	span := d.Span
	if !d.IsSection && span.Len() == 0 { // its text may follow, up to the next field
		span.End = r.Span.End
	}
	for _, b := range p.doc.BlocksIn(source.Range(span.Start, max(span.End, span.Start+1))) {
		words := source.Range(max(b.Span.Start, span.Start), min(b.Span.End, span.End, max(b.Span.Start, span.Start)+maxSentence)).Trim(text)
		if b.Kind == markdown.Paragraph && b.Span.Start >= span.Start {
			if key, _, value := p.keyOn(b.Lines[0]); key != "" && !d.IsSection && (key != OtherKey || value.Len() == 0) {
				break
			} else if key != "" && value.Len() == 0 && len(b.Lines) == 1 {
				continue
			}
		}
		written := words.In(text)
		if isLabel := b.Kind == markdown.HeadingBlock && len(Words(written)) <= maxLabelWords; !isLabel && strings.ContainsFunc(written, unicode.IsLetter) && !p.doc.InComment(words.Start) && !strings.HasPrefix(written, "{/*") && !IsPlaceholder(written) {
			line, _, _ := strings.Cut(written, "\n")
			return Digest(maphash.String(seed, strings.TrimSpace(line)) | 1)
		}
	}
	return 0
}
