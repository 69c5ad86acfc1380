package record

import (
	"slices"
	"strings"

	"declog/index/source"
)

// A statusPlace is where a record may give its status.
type statusPlace uint8

// The places, in order of rank.
const (
	inField      statusPlace = iota // Status: Accepted, also as a section or a badge
	inPattern                       // the {status} of a configured pattern
	inBanner                        // **Superseded by D-9.**
	inLateField                     // a Status line in the Decision, or in a footer
	inOtherField                    // Outcome: Accepted
	inMarkup                        // <li>Status: Rejected</li>
	inChangeLog                     // - 2026-01-02: Accepted
	inTitle                         // [SUPERSEDED]
	inFolder                        // accepted/
	underHeading                    // a question under "## Resolved"
	byDefault                       // the log's default_status
)

// statusPlaces is the one table that picks a record's status. The place of highest rank wins, and of
// equals the first. But one that can end the record does, because people strike a title and forget the field.
var statusPlaces = [...]struct {
	source Source
	canEnd bool
	// lastResort places are read only if the record has no status otherwise, and then only the last one is.
	lastResort bool
}{
	inField:      {source: Stated},
	inPattern:    {source: Configured},
	inMarkup:     {source: Guessed, lastResort: true},
	byDefault:    {source: Configured},
	inBanner:     {source: Guessed, canEnd: true},
	inLateField:  {source: Stated, lastResort: true},
	inOtherField: {source: Guessed, lastResort: true},
	inChangeLog:  {source: Guessed, lastResort: true},
	inTitle:      {source: Stated, canEnd: true},
	inFolder:     {source: Stated, canEnd: true},
	underHeading: {source: Guessed},
}

// A notice is a status that waits until the walk has seen the record's fields.
type notice struct {
	place statusPlace
	field Field
}

func (p *parser) suggest(place statusPlace, f Field) {
	p.seen.notices = append(p.seen.notices, notice{place, f})
}

// settleStatus reads the notices.
func (p *parser) settleStatus(r *Record) {
	var last notice
	for _, n := range p.seen.notices {
		switch f := n.field; {
		case f.Value.Len() == 0:
		case statusPlaces[n.place].lastResort:
			last = n
		case r.Status.Text != "" && f.Value == f.Lines && isLetter(p.doc.Text[f.Value.Start]):
			p.relationLine(r, f.Value) // beside a status, a plain "Superseded by D-9" is a relation like any other
		default:
			p.readStatus(r, n.place, f)
		}
	}
	if f := last.field; r.Status.Text == "" && f.Value.Len() > 0 {
		r.Parts, f.Key = slices.DeleteFunc(r.Parts, func(part Part) bool { return part.Name == f.Name }), StatusKey
		p.keepField(r, f)
		slices.SortStableFunc(r.Parts, func(a, b Part) int { return a.Value.Start - b.Value.Start })
		p.readStatus(r, last.place, f)
	}
}

// unnamed returns the field of a status that has no key before it, such as a tag.
func unnamed(syntax Syntax, lines, value source.Span) Field {
	return Field{Syntax: syntax, Lines: lines, Name: source.At(value.Start), Value: value}
}

// readStatus takes in a field as a status, with the relations that it states.
func (p *parser) readStatus(r *Record, place statusPlace, f Field) {
	if f.Key, f.Text = StatusKey, p.textOf(f); strings.Trim(f.Text, "-–—") == "" {
		f.Text = ""
	}
	if r.Fields = append(r.Fields, f); f.Text == "" {
		return
	}
	status := p.Status(p.doc.Text, f.Value)
	r.offer(place, status)
	if (status.Span.End < f.Value.End || status.Language >= Chinese) && !status.Placeholder {
		p.relationsIn(r, f.Value, StatusKey, true)
		p.impliedRelation(r, f, status)
	}
}

// offer gives the record a status, if that beats the one that it has. Nothing else sets a record's status.
func (r *Record) offer(place statusPlace, status Status) {
	if status.Source != Configured || statusPlaces[place].source == Guessed {
		status.Source = statusPlaces[place].source
	}
	// An archive may hold records that are still in force.
	ends := statusPlaces[place].canEnd && status.State() == Ended && (place != inFolder || !status.Is(Shelved))
	if status.Source == Stated {
		r.statesInForce = !ends && (r.statesInForce || status.Meaning == Accepted)
	}
	switch had := r.Status; {
	case status.Text == "":
	case had.Text == "", place == inFolder && had.Placeholder, place == byDefault && had.Meaning == "",
		ends && had.State() != Ended && r.Kind() != Rejected, place < r.statusPlace && !statusPlaces[r.statusPlace].canEnd:
		r.Status, r.statusPlace = status, place
	}
}

// imply offers a status that is not written in the record.
func (r *Record) imply(place statusPlace, status Status) {
	status.Span = source.At(r.Heading.End)
	r.offer(place, status)
}

// settleState weighs a record's status against its other signs. A guess never ends a record that states that it is in force.
func (p *parser) settleState(r *Record) {
	if p.pin.DefaultStatus != "" && r.Status.Meaning == "" {
		r.imply(byDefault, p.StatusOf(p.pin.DefaultStatus))
	}
	succeeded := func(source Source) bool {
		return slices.ContainsFunc(r.Relations, func(rel Relation) bool { return rel.Type == SupersededBy && !rel.Partial && rel.Source == source })
	}
	r.Disputed = r.Status.Source == Guessed && r.Status.State() == Ended && !succeeded(Stated) && r.statesInForce
	if r.Status.Meaning != Accepted || r.Status.Source == Configured {
		return
	}
	r.overtaken = r.Status.Is(Delivered) && succeeded(Stated)
	rest := cursor{text: strings.TrimPrefix(r.Status.Text, r.Status.Word)}
	rest.skip(" *_,;(—–-")
	remark := p.statusWord(rest.text, source.Range(rest.at, len(rest.text))) // as in "decided (superseded in May)"
	r.Disputed = !r.overtaken && !succeeded(Stated) && (succeeded(Guessed) && r.Status.Source == Stated || remark.Meaning == Superseded && !remark.Partial && len(r.Relations) == 0)
}
