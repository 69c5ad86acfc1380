package navigate

import (
	"cmp"
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
)

// Status returns a record's status word, or all that it says if no word is known.
func Status(r *index.Record) string {
	if r.Status.Meaning == "" {
		return r.Status.Text
	}
	return r.Status.Word
}

// StatusOrState is Status, or the record's state in words if it gives none.
func StatusOrState(s index.Snapshot, r *index.Record) string {
	switch {
	case Status(r) != "":
		return Status(r)
	case r.Kind() == record.Rejected:
		return "rejected"
	}
	return strings.ReplaceAll(string(s.StateOf(r)), "-", " ")
}

// Badge returns how a record stands, for a place that has room for one phrase.
func Badge(s index.Snapshot, r *index.Record) string {
	return cmp.Or(Standing(s, r), StatusOrState(s, r))
}

// Standing returns how a record stands if its status alone would mislead, and otherwise "". That is
// "in force, partly superseded", or "ended, superseded" for one that has a successor and still says "Accepted".
func Standing(s index.Snapshot, r *index.Record) string {
	state, ending := s.StateOf(r), r.Status.Meaning
	switch {
	case state != r.State():
		return "ended, superseded"
	case state == record.Ended:
		return ""
	}
	if !r.Status.Partial || ending.State() != record.Ended {
		hasEndedPart := func(e index.Edge) bool { return e.Partial && tookEffect(e) }
		if state != record.InForce || !slices.ContainsFunc(s.EdgesOfType(r, record.SupersededBy), hasEndedPart) {
			return ""
		}
		ending = record.Superseded
	}
	return state.Words() + ", partly " + string(ending)
}
