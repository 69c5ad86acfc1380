package rules

import (
	"fmt"

	"declog/analysis/refactor"
)

var idMismatch = &Rule{
	Name: "id-mismatch", Severity: Warning, Category: Judgment,
	Summary: "A record's file name, title and number field disagree.",
	run: func(p *pass) {
		r := p.file.Whole()
		if r == nil {
			return
		}
		for _, n := range r.Numbers {
			if n.Value == r.ID.Number {
				continue
			}
			place := "field"
			if n.InTitle {
				place = "title"
			}
			p.report(n.Span, Finding{
				ID:      r.Label + ":" + place,
				Message: fmt.Sprintf("the %s gives number %d, but the file name makes this %s; correct the %[1]s", place, n.Value, r.Label),
				Fixes: []Fix{{
					Title: fmt.Sprintf("Change the number in the %s to %d", place, r.ID.Number),
					Plan:  refactor.Restate(r, n),
				}},
			})
		}
	},
}
