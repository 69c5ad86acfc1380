package rules

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index/record"
)

const commentDays = 14

var overdueRFC = &Rule{
	Name: "overdue-rfc", Severity: Info, Category: Judgment,
	Summary: "A draft or review RFC is past comments_close, or is in review without one where others have it.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if r.Kind() != record.RFC || r.State() != record.Open {
				continue
			}
			span, message, habits := r.Status.Span, "", p.Habits(r.Series)
			if closes, ok := p.FieldDate(r, record.CommentsCloseKey); ok && closes.Before(p.Today) {
				span, message = r.Field(record.CommentsCloseKey).Value, fmt.Sprintf("comments on %s closed on %s; close it, or set a later date", r.Label, closes.Format(time.DateOnly))
			} else if !has(r, record.CommentsCloseKey) && r.Status.Meaning == record.InReview && (habits.Strict || habits.Closes) {
				message = r.Label + " is in review with no comments_close; set one"
			} else {
				continue
			}
			extend := Fix{Title: fmt.Sprintf("Close comments in %d days", commentDays), Prompt: "Date, if another", Plan: do(func(d *edit.Draft) {
				style.SetField(d, r, record.CommentsCloseKey, cmp.Or(d.Answer, shape.Of(d.Snapshot, r.Series).Date(d.Today.AddDate(0, 0, commentDays))))
			})}
			p.report(span, Finding{ID: r.Label, Message: message, Fixes: slices.Concat([]Fix{extend},
				p.statusChoice("Close it as accepted", r, record.Accepted), p.statusChoice("Close it as rejected", r, record.Declined))})
		}
	},
}
