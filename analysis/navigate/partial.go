package navigate

import (
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
)

// Qualified returns how a record stands if it has ended only in part, such as "in force, partly
// superseded", and otherwise "". Its status word alone would mislead.
func Qualified(s index.Snapshot, r *index.Record) string {
	state, ending := r.State(), r.Status.Meaning
	if state == record.Ended || len(s.Successors(r)) > 0 {
		return ""
	}
	if !r.Status.Partial || ending.State() != record.Ended {
		hasEndedPart := func(e index.Edge) bool {
			return e.Partial && e.To != r && (e.To.Binds() || e.To.Status.Meaning == record.Superseded)
		}
		if state != record.InForce || !slices.ContainsFunc(s.EdgesOfType(r, record.SupersededBy), hasEndedPart) {
			return ""
		}
		ending = record.Superseded
	}
	return strings.ReplaceAll(string(state), "-", " ") + ", partly " + string(ending)
}
