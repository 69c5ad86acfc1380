package rules

import "declog/analysis/internal/doubt"

var openDoubt = &Rule{
	Name: "open-doubt", Severity: Info, Category: Judgment, scope: anyPage,
	Summary: "declog cannot tell how to read a file, and asks.",
	run: func(p *pass) {
		if !p.Asks {
			return
		}
		for _, d := range doubt.At(p.Snapshot, p.file) {
			f := Finding{ID: d.Path + ":" + d.Topic, Message: d.Question}
			for _, answer := range d.Answers {
				f.Fixes = append(f.Fixes, Fix{Title: answer.Title, Broad: true, Plan: answer.Plan})
			}
			p.report(d.Span, f)
		}
	},
}
