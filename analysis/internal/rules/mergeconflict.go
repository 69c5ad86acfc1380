package rules

import (
	"slices"

	"declog/analysis/merge"
	"declog/index/markdown"
)

var mergeConflict = &Rule{
	Name: "merge-conflict", Severity: Error, Category: Judgment, scope: anyPage,
	Summary: "A file has git's conflict markers.",
	run: func(p *pass) {
		if p.file.Conflicts == nil || !p.concernsLog() && !slices.ContainsFunc(p.file.Links, func(l markdown.Link) bool { return p.checks(&l) }) {
			return
		}
		for _, marker := range p.file.Conflicts {
			p.report(marker, Finding{ID: p.file.Path, Message: "a merge left this conflict; keep what belongs, and remove the markers"})
		}
		// report withholds every fix from such a file, and this one is made for it.
		for i := range p.findings {
			if f := &p.findings[i]; f.Rule == p.rule && p.Repository() != nil && p.wantsChoices() {
				f.Fixes = []Fix{{Title: "Merge the log by record and by field", Broad: true, Plan: merge.Fix(nil)}}
			}
		}
	},
}
