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

// A candidate is one status that a record gives. Its status is zero while its field waits to be read.
type candidate struct {
	place  statusPlace
	field  Field
	status Status
}

// suggest notes a field that may be the status. It is read when the walk has seen the others.
func (p *parser) suggest(place statusPlace, f Field) {
	p.seen.statuses = append(p.seen.statuses, candidate{place: place, field: f})
}

// placeOfStatus returns the place of a status field that is being read.
func (p *parser) placeOfStatus(f Field) statusPlace {
	if i := slices.IndexFunc(p.seen.statuses, func(c candidate) bool { return c.field.Value == f.Value && c.field.Lines == f.Lines }); i >= 0 {
		return p.seen.statuses[i].place
	}
	if f.Syntax == InTitle {
		return inTitle
	}
	return inField
}

// maxStatuses bounds the candidates of one record.
const maxStatuses = 50

// offer adds a candidate, and gives the record the best so far. Nothing else sets a record's status.
func (p *parser) offer(r *Record, place statusPlace, status Status) {
	if status.Text == "" || len(p.seen.statuses) > maxStatuses && r.Status.Text != "" {
		return
	}
	if status.Source != Configured || statusPlaces[place].source == Guessed {
		status.Source = statusPlaces[place].source
	}
	p.seen.statuses = append(p.seen.statuses, candidate{place: place, status: status})
	var best *candidate
	for i := range p.seen.statuses {
		if c := &p.seen.statuses[i]; c.status.Text != "" && (best == nil || c.beats(best, r.Kind())) {
			best = c
		}
	}
	r.Status = best.status
}

// beats reports whether a candidate wins over one that was read before it.
func (c *candidate) beats(earlier *candidate, kind Kind) bool {
	if c.place == inFolder && earlier.status.Placeholder || c.place == byDefault && earlier.status.Meaning == "" {
		return true
	}
	// An archive may hold records that are still in force.
	ends := statusPlaces[c.place].canEnd && c.status.State() == Ended && (c.place != inFolder || !c.status.Is(Shelved))
	return ends && earlier.status.State() != Ended && kind != Rejected || c.place < earlier.place && !statusPlaces[earlier.place].canEnd
}

// settleStatus reads the candidates that waited.
func (p *parser) settleStatus(r *Record) {
	var last Field
	for _, c := range p.seen.statuses {
		switch f := c.field; {
		case f.Value.Len() == 0:
		case statusPlaces[c.place].lastResort:
			last = f
		case r.Status.Text != "" && f.Value == f.Lines && isLetter(p.doc.Text[f.Value.Start]):
			p.relationLine(r, f.Value) // beside a status, a plain "Superseded by D-9" is a relation like any other
		default:
			f.Key, f.Name = StatusKey, source.At(f.Value.Start)
			p.addField(r, f)
		}
	}
	if last.Key = StatusKey; r.Status.Text == "" && last.Value.Len() > 0 {
		r.Parts = slices.DeleteFunc(r.Parts, func(part Part) bool { return part.Name == last.Name })
		p.addField(r, last)
		slices.SortStableFunc(r.Parts, func(a, b Part) int { return a.Value.Start - b.Value.Start })
	}
}

// settleState weighs a record's status against its other signs. A guess never ends a record that states that it is in force.
func (p *parser) settleState(r *Record) {
	if p.pin.DefaultStatus != "" && r.Status.Meaning == "" {
		p.seen.statuses = nil
		status := p.StatusOf(p.pin.DefaultStatus)
		status.Span = source.At(r.Heading.End)
		p.offer(r, byDefault, status)
	}
	succeeded := func(source Source) bool {
		return slices.ContainsFunc(r.Relations, func(rel Relation) bool { return rel.Type == SupersededBy && !rel.Partial && rel.Source == source })
	}
	statesInForce := func(c candidate) bool { return c.status.Source == Stated && c.status.Meaning == Accepted }
	r.Disputed = r.Status.Source == Guessed && r.Status.State() == Ended && !succeeded(Stated) && slices.ContainsFunc(p.seen.statuses, statesInForce)
	if r.Status.Meaning != Accepted || r.Status.Source == Configured {
		return
	}
	r.overtaken = r.Status.Is(Delivered) && succeeded(Stated)
	rest := cursor{text: strings.TrimPrefix(r.Status.Text, r.Status.Word)}
	rest.skip(" *_,;(—–-")
	remark := p.Status(rest.text, source.Range(rest.at, len(rest.text))) // as in "decided (superseded in May)"
	r.Disputed = !r.overtaken && !succeeded(Stated) && (succeeded(Guessed) && r.Status.Source == Stated || remark.Meaning == Superseded && !remark.Partial && len(r.Relations) == 0)
}
