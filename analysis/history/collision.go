package history

import (
	"fmt"
	"slices"

	"declog/analysis"
	"declog/analysis/refactor"
	"declog/index"
)

// Collisions reports each added record whose number another record has at the tip of ref.
func Collisions(now index.Snapshot, added []*index.Record, tip index.Snapshot, ref string) (findings []analysis.Finding) {
	theirs, offered := counterparts(now, tip), map[*index.Series]int{}
	for _, r := range added {
		series := theirs[r.Series]
		f, wanted := newFinding(now, "duplicate-id", r.Location())
		if series == nil || r.ID.Stem != "" || !wanted {
			continue
		}
		// A rival that is here too is either r, or one that the rule itself reports.
		rivals := tip.Numbered(series, r.ID)
		i := slices.IndexFunc(rivals, func(rival *index.Record) bool { return !holds(now.Numbered(r.Series, r.ID), rival) })
		if i < 0 {
			continue
		}
		free := max(refactor.NextNumber(now, r.Series), refactor.NextNumber(tip, series), offered[series]+1)
		offered[series] = free
		f.ID = r.Label + ":" + r.File.Path
		f.Message = fmt.Sprintf("%s has the same number as %s %q in %s on %s; renumber this one to %d, which is free on both",
			r.Label, rivals[i].Label, rivals[i].Title, rivals[i].File.Path, ref, free)
		f.Fixes = []analysis.Fix{{Title: fmt.Sprintf("Renumber %s to %d", r.Label, free), Broad: true, Plan: refactor.Renumber(r, free)}}
		findings = append(findings, f)
	}
	return findings
}
