package navigate

import (
	"cmp"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/record"
)

const (
	maxCaveats = 3
	maxPart    = 100 // bytes
)

// Caveat says what has changed of a record that may still bind, by what and when, as in
// "in force, except the retry clause: see D-9 (2026-03-01)". It is "" if nothing has.
func Caveat(s index.Snapshot, r *index.Record) string {
	if !r.MayBind() || len(s.Successors(r)) > 0 {
		return ""
	}
	var clauses []string
	limits := Limits(s, r)
	for _, edge := range limits[:min(len(limits), maxCaveats)] {
		by := edge.To.Label
		if date := Date(s, edge.To); date != "" {
			by += " (" + date + ")"
		}
		switch part := Part(s, edge); {
		case edge.Type == record.SupersededBy:
			clauses = append(clauses, "except "+strings.TrimPrefix(cmp.Or(part, "a part"), "except ")+": see "+by)
		case part != "":
			clauses = append(clauses, "amended by "+by+": "+part)
		default:
			clauses = append(clauses, "amended by "+by)
		}
	}
	if len(limits) > maxCaveats {
		clauses = append(clauses, "and more")
	}
	if clauses != nil && s.StateOf(r) == record.InForce {
		return "in force, " + strings.Join(clauses, "; ")
	}
	return strings.Join(clauses, "; ")
}

// Limits returns the edges to the records that have superseded a part of a record, and then to those that have amended it.
func Limits(s index.Snapshot, r *index.Record) []index.Edge {
	edges := slices.DeleteFunc(s.EdgesOfType(r, record.SupersededBy), func(e index.Edge) bool { return !e.Partial })
	for _, amendment := range s.EdgesOfType(r, record.AmendedBy) {
		if !slices.ContainsFunc(edges, func(e index.Edge) bool { return e.To == amendment.To }) {
			edges = append(edges, amendment)
		}
	}
	return slices.DeleteFunc(edges, func(e index.Edge) bool { return !tookEffect(e) })
}

// tookEffect reports whether the record that an edge leads to is, or once was, in force.
func tookEffect(e index.Edge) bool {
	return e.To != e.From && (e.To.Binds() || e.To.Status.Meaning == record.Superseded)
}

// Part returns, as plain text, the part of a record that an edge is about, from whichever side says it, or "".
func Part(s index.Snapshot, edge index.Edge) string {
	inverse := slices.DeleteFunc(s.Stated(edge.To), func(e index.Edge) bool { return e.To != edge.From || e.Type != edge.Type.Inverse() })
	for _, side := range append([]index.Edge{edge}, inverse...) {
		text, _ := s.Text(side.From.File.Path)
		if part := Plain(side.Part(text)); part != "" && !strings.EqualFold(part, side.To.Title) {
			return prose.Clip(part, maxPart)
		}
	}
	return ""
}
