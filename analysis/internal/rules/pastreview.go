package rules

import (
	"fmt"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index/record"
)

var pastReview = &Rule{
	Name: "past-review", Severity: Info, Category: Judgment,
	Summary: "A record that has not ended is past its review_by date.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			due, ok := p.FieldDate(r, record.ReviewByKey)
			if !ok || !due.Before(p.Today) || r.State() == record.Ended {
				continue
			}
			days := p.Config().For(p.file.Path).ReviewDays
			p.report(r.Field(record.ReviewByKey).Value, Finding{
				ID:      r.Label,
				Message: fmt.Sprintf("%s was due for review on %s; confirm that it holds, or supersede it", r.Label, due.Format(time.DateOnly)),
				Fixes: []Fix{{Title: fmt.Sprintf("Mark it reviewed today, and due again in %d days", days), Plan: do(func(d *edit.Draft) {
					style.SetField(d, r, record.ReviewByKey, shape.Of(d.Snapshot, r.Series).Date(d.Today.AddDate(0, 0, days)))
					if style.Writable(r, record.ReviewedKey) {
						style.SetField(d, r, record.ReviewedKey, shape.Of(d.Snapshot, r.Series).Date(d.Today))
					}
				})}},
			})
		}
	},
}
