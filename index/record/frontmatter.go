package record

import (
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// LinksKey is a list in front matter whose items each have a target and a kind of relation.
const LinksKey Key = "links"

// readLinks reads "links: [{target: 2, kind: supersedes}]".
func (p *parser) readLinks(r *Record) {
	text := p.doc.Text
	for _, e := range p.doc.Header.Entries {
		if e.Key.In(text) != string(LinksKey) || !strings.Contains(e.Value.In(text), "target") {
			continue
		}
		y := markdown.ParseYAML(text, e.Lines)
		_, list := markdown.YAMLEntry(y.Root, string(LinksKey))
		if list == nil {
			return
		}
		r.Fields = append(r.Fields, Field{Key: LinksKey, Syntax: InHeader, Lines: e.Lines, Name: e.Key, Value: e.Value})
		for _, item := range list.Content {
			_, target := markdown.YAMLEntry(item, "target")
			_, kind := markdown.YAMLEntry(item, "kind")
			if target == nil || kind == nil {
				continue
			}
			ref, isRef := ParseRef(target.Value)
			span, hasSpan := y.Span(target)
			phrase, hasPhrase := y.Span(kind)
			if relation, known := p.phrases[fold(kind.Value)]; known && isRef && hasSpan && hasPhrase {
				ref.Span = span
				r.relate([]Relation{{Type: relation, Target: ref, Phrase: phrase, Host: LinksKey}})
			}
		}
	}
}

// readTitleField notes the number that opens a title field, as in "2. Thing" or "ADR-2: Thing". Where
// no heading gives the title, the field does.
func (p *parser) readTitleField(r *Record, hasHeading bool) {
	f, text := r.Field(TitleKey), p.doc.Text
	if f == nil || f.Text == "" {
		return
	}
	title, id, n := f.Text, source.Span{}, Number{InTitle: true}
	if w, rest, _, ok := headingID(f.Text); ok && (IsUsualPrefix(w.ID.Prefix) || w.ID == r.ID) && (!hasHeading || w.ID.Prefix == r.ID.Prefix) {
		title, id = rest, locateID(text, f.Value, w.ID)
		n.Value, n.Span = w.ID.Number, source.Range(id.End-w.Digits, id.End)
	} else if digits, rest, number, ok := bareNumber(f.Text, r.ID); ok {
		if at := strings.Index(f.Value.In(text), digits); at >= 0 {
			title, id = rest, source.Range(at, at+len(digits)).Shift(f.Value.Start)
			n.Value, n.Span = number, id
		}
	}
	if id.Len() > 0 && r.ID.Stem == "" {
		r.Numbers = append(r.Numbers, n)
	}
	if !hasHeading {
		r.Title, r.Heading, r.IDSpan = title, source.Line(text, f.Lines.Start), id
	}
}

// bareNumber splits a title that opens with a record's number. "2024 roadmap" and "3 ways to cache" do not.
func bareNumber(title string, own ID) (digits, rest string, number int, ok bool) {
	m := bareNumberTitle().FindStringSubmatch(title)
	if m == nil || own.Stem != "" || startsWithDigit(title[len(m[0]):]) && !strings.HasSuffix(m[0], " ") {
		return "", "", 0, false
	}
	number, _ = readNumber(m[1])
	padded, punctuated, isYear := m[1][0] == '0', strings.TrimSpace(m[0]) != m[1], number >= 1900
	return m[1], title[len(m[0]):], number, number == own.Number || padded || punctuated && !isYear
}
