package rules

import (
	"cmp"
	"fmt"
	"slices"

	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

var rfcLink = &Rule{
	Name: "rfc-link", Severity: Warning, Category: Mechanical,
	Summary: "An ADR's rfc and the RFC's decision do not name each other.",
	run: func(p *pass) {
		for edge := range p.unanswered(record.FromRFC, record.DecidedBy) {
			back := edge.Type.Inverse()
			if (edge.Type == record.FromRFC) != (edge.To.Kind() == record.RFC) {
				continue
			}
			doubt := cmp.Or(when(hasRelation(edge.To, back), "it names another record"), p.rivalDoubt(edge))
			p.report(edge.Target.Span, Finding{
				ID:      edge.From.Label + ":" + edge.To.Label,
				Message: fmt.Sprintf("%s names %s, which does not name it back; set %q there", edge.From.Label, edge.To.Label, back),
				Related: related(edge.To, "the other side is missing here"),
				Fixes:   p.otherSide(edge, fmt.Sprintf("Set %q of %s to %s", back, edge.To.Label, edge.From.Label), doubt),
			})
		}
		for _, r := range p.file.Records {
			for _, rel := range r.Relations {
				if rel.Type != record.FromRFC && rel.Type != record.DecidedBy || !p.Legible(p.file.Log) {
					continue
				}
				// Outside a strict log, "RFC: 7519" is likely to mean the Internet's.
				foreign := rel.Target.Stem == "" && record.IsInternetNumber(rel.Target.ID.Number) && !p.Habits(r.Series).Strict
				if found, expected := p.Resolve(r, rel); len(found) == 0 && expected && !foreign {
					p.report(rel.Target.Span, Finding{
						ID:      r.Label + ":" + rel.Target.Written,
						Message: fmt.Sprintf("the %s of %s is %s, which does not exist; correct it", rel.Type, r.Label, quote(rel.Target.Written)),
						Fixes:   p.restem(r, rel),
					})
				}
			}
			closed := r.Status.Meaning == record.Accepted || r.Status.Meaning == record.Declined
			if r.Kind() != record.RFC || !closed || !p.Habits(r.Series).Strict || hasRelation(r, record.DecidedBy) {
				continue
			}
			f := Finding{ID: r.Label, Message: fmt.Sprintf("%s is %s but names no decision; write the ADR, and set \"decision\" to it", r.Label, r.Status.Word)}
			rels := p.StatedOf(r)
			if i := slices.IndexFunc(rels, func(e index.Edge) bool { return e.Type == record.FromRFC }); i >= 0 {
				f.Related = related(rels[i].From, "this record names it")
				f.Fixes = p.otherSide(rels[i], fmt.Sprintf("Set \"decision\" of %s to %s", r.Label, rels[i].From.Label), p.rivalDoubt(rels[i]))
			} else {
				f.Fixes = []Fix{{Title: "Draft the ADR and link both", Broad: true, Plan: refactor.Status(r, string(r.Status.Meaning), p.User)}}
			}
			p.report(r.Status.Span, f)
		}
	},
}

// rivalDoubt says if a second record makes the same claim, so that which one to name back is a choice.
func (p *pass) rivalDoubt(edge index.Edge) string {
	for _, other := range p.StatedOf(edge.To) {
		if other.Type == edge.Type && other.From != edge.From {
			return other.From.Label + " names it too"
		}
	}
	return ""
}
