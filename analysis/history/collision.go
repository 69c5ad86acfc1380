package history

import (
	"fmt"
	"slices"

	"declog/analysis"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/markdown"
)

// Collisions reports each added record whose number another record has at the tip of ref.
func Collisions(now index.Snapshot, added []*index.Record, tip index.Snapshot, ref string) (findings []analysis.Finding) {
	rule := analysis.RuleNamed("duplicate-id")
	if !rule.Enabled(now.Config()) {
		return nil
	}
	severity, isSet := analysis.ParseSeverity(now.Config().Rules[rule.Name])
	if !isSet {
		severity = rule.Severity
	}
	theirs, offered := counterparts(now, tip), map[*index.Series]int{}
	for _, r := range added {
		series := theirs[r.Series]
		if series == nil || r.ID.Stem != "" || silenced(r, rule) {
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
		findings = append(findings, analysis.Finding{
			Rule: rule, ID: r.Label + ":" + r.File.Path, Severity: severity, Location: r.Location(),
			Message: fmt.Sprintf("%s has the same number as %s %q in %s on %s; renumber this one to %d, which is free on both",
				r.Label, rivals[i].Label, rivals[i].Title, rivals[i].File.Path, ref, free),
			Fixes: []analysis.Fix{{Title: fmt.Sprintf("Renumber %s to %d", r.Label, free), Broad: true, Plan: refactor.Renumber(r, free)}},
		})
	}
	return findings
}

func silenced(r *index.Record, rule *analysis.Rule) bool {
	return slices.ContainsFunc(r.File.Ignores, func(ignore markdown.Ignore) bool { return rule.SilencedBy(ignore, r.Name().Start) })
}
