package rules

import (
	"cmp"
	"fmt"

	"declog/analysis/merge"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

var duplicateID = &Rule{
	Name: "duplicate-id", Severity: Error, Category: Judgment,
	Summary: "Two records of one series have the same number.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			rivals := p.Rivals(r)
			if len(rivals) == 0 {
				continue
			}
			other, where := rivals[0], rivals[0].File.Path
			if other.File == r.File {
				where = "this file"
			}
			f := Finding{ID: r.Label + ":" + p.file.Path}
			remedy := "renumber the newer"
			if !other.ID.SameNumber(r.ID) {
				remedy = "correct the field that disagrees with its file's name"
			}
			f.Message = fmt.Sprintf("%s has the same number as %s %s in %s; %s", r.Label, other.Label, quote(other.Title), where, remedy)
			for _, rival := range rivals {
				f.Related = append(f.Related, related(rival, "the other "+rival.Label)...)
			}
			if newer := p.newer(r, other); other.ID.SameNumber(r.ID) && r.ID.Stem == "" {
				fix := Fix{Title: fmt.Sprintf("Renumber the newer %s, %s", newer.Label, quote(newer.Title)), Broad: true, Plan: refactor.RenumberNext(newer)}
				if p.Repository() != nil { // only the plan may wait for git to say which that is
					fix.Title, fix.Plan = fmt.Sprintf("Renumber the %s that came later", r.Label), merge.Fix(fix.Plan)
				}
				f.Fixes = []Fix{fix}
			}
			p.report(r.Name(), f)
		}
	},
}

// newer goes by date, and else by place.
func (p *pass) newer(a, b *index.Record) *index.Record {
	order := cmp.Or(p.Habits(a.Series).Order, record.DayFirst)
	first, hasFirst := a.Date.Time(order)
	second, hasSecond := b.Date.Time(order)
	byDate := 0
	if hasFirst && hasSecond {
		byDate = first.Compare(second)
	}
	if cmp.Or(byDate, cmp.Compare(a.File.Path, b.File.Path), a.Span.Start-b.Span.Start) > 0 {
		return a
	}
	return b
}
