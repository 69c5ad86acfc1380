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
	Doc:     "Both must exist. In a strict log, an accepted or rejected RFC needs a `decision`. The safe fix writes the missing side.",
	run: func(p *pass) {
		for edge := range p.unanswered(record.FromRFC, record.DecidedBy) {
			back := edge.Type.Inverse()
			if (edge.Type == record.FromRFC) != (edge.To.Kind() == record.RFC) {
				continue
			}
			doubt := cmp.Or(when(hasClaim(edge.To, back), "it names another record"), p.rivalDoubt(edge))
			p.report(edge.Target.Span, Finding{
				ID:      edge.From.Label + ":" + edge.To.Label,
				Message: fmt.Sprintf("%s names %s, which does not name it back; set %q there", edge.From.Label, edge.To.Label, back),
				Related: related(edge.To, "the other side is missing here"),
				Fixes:   p.otherSide(edge, fmt.Sprintf("Set %q of %s to %s", back, edge.To.Label, edge.From.Label), doubt),
			})
		}
		for _, r := range p.file.Records {
			for _, claim := range r.Relations {
				if claim.Type != record.FromRFC && claim.Type != record.DecidedBy || !p.Legible(p.file.Log) {
					continue
				}
				// Outside a strict log, "RFC: 7519" is likely to mean the Internet's.
				foreign := claim.Target.Stem == "" && claim.Target.ID.Number >= 500 && !p.Habits(r.Series).Strict
				if found, expected := p.Resolve(r, claim); len(found) == 0 && expected && !foreign {
					p.report(claim.Target.Span, Finding{
						ID:      r.Label + ":" + claim.Target.Written,
						Message: fmt.Sprintf("the %s of %s is %s, which does not exist; correct it", claim.Type, r.Label, quote(claim.Target.Written)),
						Fixes:   p.restem(r, claim),
					})
				}
			}
			closed := r.Status.Meaning == record.Accepted || r.Status.Meaning == record.Declined
			if r.Kind() != record.RFC || !closed || !p.Habits(r.Series).Strict || hasClaim(r, record.DecidedBy) {
				continue
			}
			f := Finding{ID: r.Label, Message: fmt.Sprintf("%s is %s but names no decision; write the ADR, and set \"decision\" to it", r.Label, r.Status.Word)}
			claims := p.StatedOf(r)
			if i := slices.IndexFunc(claims, func(e index.Edge) bool { return e.Type == record.FromRFC }); i >= 0 {
				f.Related = related(claims[i].From, "this record names it")
				f.Fixes = p.otherSide(claims[i], fmt.Sprintf("Set \"decision\" of %s to %s", r.Label, claims[i].From.Label), p.rivalDoubt(claims[i]))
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
