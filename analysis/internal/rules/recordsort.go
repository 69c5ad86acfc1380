package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/lazy"
)

var recordSort = &Rule{
	Name: "record-sort", Severity: Info, Category: Mechanical,
	Summary: "The records of a file are out of order.",
	run: func(p *pass) {
		strays, descends := refactor.Strays(p.file.Records)
		safe := len(strays) <= 2
		if len(strays) == 0 || p.History != nil && (!safe && p.sparesGit() || keepOrder().MatchString(p.History.LastMessage(p.file.Path))) {
			return
		}
		var labels []string
		for _, r := range strays[:min(len(strays), 5)] {
			labels = append(labels, r.Label)
		}
		if len(strays) > len(labels) {
			labels = append(labels, "…")
		}
		shared := slices.ContainsFunc(p.file.Records, func(r *index.Record) bool { return len(p.Rivals(r)) > 0 })
		p.report(strays[0].Name(), Finding{
			ID:      p.file.Path,
			Message: fmt.Sprintf("the records of this file do not %s; move %s (%s)", cmp.Or(when(descends, "descend"), "ascend"), prose.Count(len(strays), "record"), strings.Join(labels, ", ")),
			Fixes:   []Fix{Fix{Title: "Sort the records", Safe: safe, Plan: refactor.Sort(p.file)}.doubting(when(shared, "two of them have one number"))},
		})
	},
}

var keepOrder = lazy.Regexp(`(?i)\bwip\b|do-not-sort`)
