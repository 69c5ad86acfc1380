package rules

import (
	"slices"

	"declog/analysis/edit"
	"declog/index"
)

var eofNormalization = &Rule{
	Name: "eof-normalization", Severity: Info, Category: Mechanical, wholeFile: true,
	Summary: "A file does not end in exactly one line end, or has trailing white space.",
	run: func(p *pass) {
		f := p.file
		if f.Untidy == nil {
			return
		}
		message := "this file has stray white space, starting here; trim its lines, and end it with one line end"
		if f.Untidy.Len() == 0 {
			message = "this file does not end with a line end; add one"
		}
		finding := Finding{ID: f.Path, Message: message, Fixes: []Fix{{Title: "Tidy white space and the final line end", Safe: true, Plan: Tidy(f.Path)}}}
		if slices.ContainsFunc(f.Log.Series, func(s *index.Series) bool { return p.Habits(s).Untidy }) {
			finding.Severity = Hint
		}
		p.report(*f.Untidy, finding)
	},
}

// Tidy returns the plan that formats a file.
func Tidy(file string) edit.Plan {
	return do(func(d *edit.Draft) {
		doc, _ := d.Parse(file)
		d.Edit(file, doc.Tidy()...)
	})
}
