package rules

import (
	"fmt"
	"slices"
	"time"

	"declog/analysis/internal/prose"
	"declog/index/record"
)

var staleProposal = &Rule{
	Name: "stale-proposal", Severity: Info, Category: Judgment,
	Summary: "An open ADR or decision is more than 30 days old.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if r.State() != record.Open || r.Kind() != record.ADR && r.Kind() != record.Decision || r.Status.Is(record.PutOff) {
				continue
			}
			if days, since, ok := p.age(r); ok && days > p.Config().For(p.file.Path).StaleProposalDays {
				p.report(r.Status.Span, Finding{
					ID:      r.Label,
					Message: fmt.Sprintf("%s has been %s since %s, for %s; accept it or reject it", r.Label, quote(r.Status.Word), since.Format(time.DateOnly), prose.Count(days, "day")),
					Fixes:   slices.Concat(p.statusChoice("Accept "+r.Label, r, record.Accepted), p.statusChoice("Reject "+r.Label, r, record.Declined)),
				})
			}
		}
	},
}
