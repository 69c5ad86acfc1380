package record

import (
	"slices"
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// fieldSection reads a section that is a field, such as "## Status". blocks starts at its
// heading. It returns the key that the heading spells.
func (p *parser) fieldSection(r *Record, blocks []markdown.Block) Key {
	h := &p.doc.Headings[blocks[0].Heading]
	key := p.Key(h.Text)
	if key == OtherKey {
		if name, value, ok := p.statusHeading(h); ok {
			p.addField(r, Field{Key: StatusKey, Syntax: InLine, Lines: h.Span, Name: name, Value: value})
		} else {
			p.keepSection(r, key, blocks)
		}
		return key
	}
	body := sectionBody(blocks)
	f := Field{Key: key, Syntax: InSection, Lines: blocks[0].Span, Name: h.TextSpan, Value: source.At(blocks[0].Span.End)}
	if p.headsOtherTopic(r, h, key, body) {
		p.keepSection(r, OtherKey, blocks)
		return OtherKey
	}
	switch p.keepSection(r, key, blocks); {
	case key.IsClaim():
		p.claimSection(r, f, blocks)
	case key == StatusKey:
		if r.Status.Text == "" || p.opensWithStatus(body) {
			p.statusSection(r, f, body)
		}
	case key == DecisionKey: // which is no relation here; see findDecision
	case key == changelogKey:
		p.changeLog(r, body)
	case key == DateKey || key == OwnerKey || key != Key(FromRFC) && key.IsRelation():
		if len(body) > 0 && body[0].Kind == markdown.Paragraph {
			if f.Value = body[0].Span; body[0].Depth > 0 {
				f.Value.End = body[len(body)-1].Span.End
			}
			f.Lines.End = f.Value.End
		}
		p.addField(r, f)
	}
	p.seen.note(key)
	return key
}

// maxNameWords is how many words a paragraph may have and still only name people.
const maxNameWords = 8

// headsOtherTopic reports whether a heading only happens to be a field's name, as "## State" or a deep "#### Status" may.
func (p *parser) headsOtherTopic(r *Record, h *markdown.Heading, key Key, body []markdown.Block) bool {
	switch {
	case key.IsClaim():
		return false
	case slices.ContainsFunc(topicalFields, func(name string) bool { return len(name) == len(h.Text) && strings.EqualFold(name, h.Text) }):
		return true
	case !r.Form.OwnsFile():
		return false
	case h.Level > 2 && key == OwnerKey && len(body) > 0 && len(Words(body[0].Span.In(p.doc.Text))) > maxNameWords: // an API of that name
		return true
	case h.Level > 3 && (key != StatusKey || r.Status.Text != "" || !p.opensWithStatus(body)):
		return true
	}
	isMinor := h.Level > 2 || strings.EqualFold(h.Text, "lifecycle")
	return key == StatusKey && isMinor && !p.opensWithStatus(body) && len(body) > 0 && len(Words(body[0].Span.In(p.doc.Text))) > 5
}

// statusHeading splits a heading that is a field: "Status: Accepted", or "Status: Superseded by ADR-2",
// but not "Status: where we stand".
func (p *parser) statusHeading(h *markdown.Heading) (name, value source.Span, ok bool) {
	key, name, value := p.keyOn(h.TextSpan)
	if key != StatusKey {
		return name, value, false
	}
	status := p.Status(p.doc.Text, value)
	return name, value, status.Span == value || status.Meaning == Superseded
}

func (p *parser) opensWithStatus(body []markdown.Block) bool {
	return len(body) > 0 && body[0].Kind == markdown.Paragraph && p.statusWord(p.doc.Text, body[0].Lines[0]).Meaning != ""
}

// statusSection picks the line that is the status, and reads relations from all the others.
func (p *parser) statusSection(r *Record, f Field, body []markdown.Block) {
	text := p.doc.Text
	var chosen Status
	for i, b := range body {
		if b.Kind == markdown.Rule || b.Kind == markdown.Code || p.badge(r, b.Span) {
			continue
		}
		if b.Kind == markdown.Table {
			p.tableFields(r, b)
		}
		if b.Kind != markdown.Paragraph || strings.HasPrefix(b.Span.In(text), "[ ]") { // a status that is not ticked
			continue
		}
		f.Lines.End = b.Span.End
		if key, name, _ := p.keyOn(b.Lines[0]); key != "" && key != OtherKey && p.Status(text, name).Meaning == "" {
			p.lineFields(r, body[i:])
			continue
		}
		relations := len(r.Relations)
		p.relationsIn(r, b.Span, StatusKey, true)
		later := r.Relations[relations:]
		for n, line := range b.Lines {
			status, onLine := p.Status(text, line), 0
			for onLine < len(later) && later[onLine].Phrase.Start < line.End {
				onLine++
			}
			rels := later[:onLine]
			later = later[onLine:]
			succeeded := slices.ContainsFunc(rels, func(rel Relation) bool {
				return rel.Type == SupersededBy && !rel.Partial && rel.Phrase.Start == status.Span.Start
			})
			isRelation := len(r.Relations) > relations && line.Covers(r.Relations[relations].Phrase) && r.Relations[relations].Phrase.Start == status.Span.Start
			switch {
			case succeeded: // adr-tools adds this line, and the old status may stay above it
			case chosen.Meaning != "" || n > 0 && status.Span != line:
				continue
			case status.Meaning == "" && (b.Quoted || isRelation || chosen.Text != "" && !status.Placeholder):
				continue
			}
			chosen, f.Value = status, line
		}
	}
	if chosen.Text == "" && r.Status.Text != "" {
		return
	}
	if i := slices.IndexFunc(body, func(b markdown.Block) bool { return b.Kind == markdown.HTML && !p.doc.InComment(b.Span.Start) }); i >= 0 && chosen.Text == "" {
		f.Value = source.Line(text, body[i].Span.Start) // it shows a status, though markdown has no words for it
		chosen = p.Status(text, f.Value)
	}
	f.Text = chosen.Text
	r.Fields = append(r.Fields, f)
	r.offer(inField, chosen)
	p.impliedRelation(r, f, chosen)
	if !r.Date.Found() && chosen.Meaning != "" && !p.doc.InLink(ParseDate(text, f.Value).Span.Start) {
		p.bareDate(r, f.Value, false)
	}
}
