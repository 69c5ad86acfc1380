package record

import (
	"strings"
	"unicode"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// This file reads the id or the number that opens a title.

// A lead is such an id or number, and the title after it.
type lead struct {
	prefix string
	span   source.Span // empty if there is none
	number Number
	rest   string
}

// readTitle takes the number off a page's title, and returns the prefix that it had.
func (p *parser) readTitle(r *Record, h *markdown.Heading) (prefix string) {
	if !p.name.IsNumber() {
		// A file that is named by its subject may give its number in its title.
		w, _, separated, ok := headingID(h.Text)
		if !ok || p.name.IsDate() || !separated && w.Digits < 3 || !isLongUsual(w.ID.Prefix) || w.ID.Number == 0 {
			return ""
		}
		r.ID, r.Label = w.ID, strings.Clone(locateID(p.doc.Text, h.TextSpan, w.ID).In(p.doc.Text))
	}
	l := p.leadOf(r, h.Text, h.TextSpan)
	if r.Title = l.rest; l.span.Len() > 0 {
		r.IDSpan, r.Numbers = l.span, append(r.Numbers, l.number)
	}
	return l.prefix
}

// readTitleField notes the number that opens a title field. Where no heading gives the title, the field does.
func (p *parser) readTitleField(r *Record, hasHeading bool) {
	f := r.Field(TitleKey)
	if f == nil || f.Text == "" {
		return
	}
	l := p.leadOf(r, f.Text, f.Value)
	if l.span.Len() > 0 && r.ID.Stem == "" && (!hasHeading || l.prefix == "" || l.prefix == r.ID.Prefix) {
		r.Numbers = append(r.Numbers, l.number)
	}
	if !hasHeading {
		r.Title, r.Heading, r.IDSpan = l.rest, source.Line(p.doc.Text, f.Lines.Start), l.span
	}
}

// leadOf splits the title of a page, which is written at a span. The id opens it, or follows a project's name, as in "Acme RFC 0011: Poll".
func (p *parser) leadOf(r *Record, title string, at source.Span) lead {
	for rest, more := title, true; more; {
		w, after, separated, ok := headingID(rest)
		usual, sameNumber := IsUsualPrefix(w.ID.Prefix), w.ID.Number == r.ID.Number
		// A project's own prefix shows where the title repeats a bare number, as "TEP-0002" does.
		own := w.ID == r.ID || p.name.Prefix == "" && sameNumber && (w.Joint == "-" || len(w.ID.Prefix) > 2) && strings.HasPrefix(strings.TrimLeft(rest, "["), w.ID.Prefix)
		if ok && (usual || own) && (rest == title || w.ID == r.ID || separated && sameNumber && r.ID.Prefix == "" && usual) {
			if !separated && p.name.IsNumber() && !p.name.IsSureNumber() && !isLongUsual(w.ID.Prefix) { // "D3 charts"
				after = title
			}
			span := locateID(p.doc.Text, at, w.ID)
			return lead{w.ID.Prefix, span, Number{w.ID.Number, source.Range(span.End-w.Digits, span.End), true}, after}
		}
		joint := " - "
		if rest == title && p.name.IsSureNumber() && !strings.Contains(rest, joint) {
			joint = " "
		}
		_, rest, more = strings.Cut(rest, joint)
	}
	// "2024 roadmap" and "3 ways to cache" open with no record's number.
	l, isSetOff := p.bareLead(title, at)
	if n := l.number.Value; l.span.Len() == 0 || r.ID.Stem != "" || n != r.ID.Number && p.doc.Text[l.span.Start] != '0' && (!isSetOff || n >= 1900) {
		return lead{rest: title}
	}
	return l
}

var numberLead = lazy.Regexp(`^[#\[№]?(\d{1,7})([.:：)\]、]\s*|\s+[-–—|·]\s+|\s+|$)`)

// bareLead splits a title that opens with a number, as "1.5 times" does not. It reports whether a mark sets that off.
func (p *parser) bareLead(title string, at source.Span) (l lead, isSetOff bool) {
	m := numberLead().FindStringSubmatch(title)
	if m == nil || startsWithDigit(title[len(m[0]):]) && !strings.HasSuffix(m[0], " ") || !strings.Contains(at.In(p.doc.Text), m[1]) {
		return lead{rest: title}, false
	}
	number, _ := readNumber(m[1])
	span := locate(p.doc.Text, at, m[1])
	return lead{span: span, number: Number{number, span, true}, rest: title[len(m[0]):]}, strings.TrimSpace(m[0]) != m[1]
}

// locate returns the first place in a span that has some text. It is empty if there is none.
func locate(text string, in source.Span, piece string) source.Span {
	if at := strings.Index(in.In(text), piece); at >= 0 {
		return source.Range(at, at+len(piece)).Shift(in.Start)
	}
	return source.At(in.Start)
}

// headingID reads the id that opens a heading, and returns the title after it.
// separated reports whether a colon, a dash or the like sets the two apart.
func headingID(rendered string) (w Written, title string, separated, ok bool) {
	rendered = strings.TrimLeftFunc(rendered, isOrnament)
	if w, ok = ReadID(rendered); ok && KindOf(w.ID.Prefix) == Question {
		w, ok = readFullID(rendered, "-")
	}
	if !ok {
		return w, "", false, false
	}
	rest := rendered[w.Len:]
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ' ' && rest[1] != '-' || strings.HasPrefix(rest, "'s ") || strings.HasPrefix(rest, "’s ") { // "D-1-notes", "D-1's cost"
		return w, "", false, false
	}
	title = strings.TrimLeft(rest, titleSeparators)
	return w, strings.TrimRight(title, "~"), title == "" || strings.TrimSpace(rest[:len(rest)-len(title)]) != "", true
}

// isOrnament reports whether a character may stand before a heading's id, as a bracket or an emoji does.
func isOrnament(r rune) bool {
	return r == '[' || r == '【' || r == '~' || r == ' ' || r > unicode.MaxASCII && unicode.In(r, unicode.So, unicode.Mn, unicode.Zs)
}

const titleSeparators = " \t\u00a0:.-–—|·)]~：、．】）｜\u3000"

// locateID returns where an id is written in a heading's source.
func locateID(text string, heading source.Span, id ID) source.Span {
	for at := heading.Start; at < heading.End; at++ {
		w, ok := ReadID(text[at:heading.End])
		if ok && w.ID != id {
			w, ok = readFullID(text[at:heading.End], "-")
		}
		if ok && w.ID == id {
			return source.Range(at, at+w.Len)
		}
	}
	return source.At(heading.Start)
}
