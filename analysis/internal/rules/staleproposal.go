package rules

import (
	"fmt"
	"slices"
	"time"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/record"
)

// Nobody waits for a proposal that is forgottenDays old. Its log does not keep statuses up, and one finding says that.
const forgottenDays = 365

var staleProposal = &Rule{
	Name: "stale-proposal", Severity: Info, Category: Judgment,
	Summary: "An open ADR or decision is more than 30 days old.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if !isWaiting(r) || p.isForgotten(r) && p.firstForgotten(r.Series) != r {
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

func isWaiting(r *index.Record) bool {
	return r.State() == record.Open && (r.Kind() == record.ADR || r.Kind() == record.Decision) && !r.Status.Is(record.PutOff)
}

func (p *pass) isForgotten(r *index.Record) bool {
	day, ok := r.Date.Time(p.Habits(r.Series).Order)
	return ok && isWaiting(r) && p.DaysSince(day) > forgottenDays
}

func (p *pass) firstForgotten(series *index.Series) *index.Record {
	type key struct {
		*index.Series
		today time.Time
	}
	members := p.Members(series)
	return index.Memo(p.Snapshot, key{series, p.Today}, func() *index.Record { return members[max(slices.IndexFunc(members, p.isForgotten), 0)] })
}
