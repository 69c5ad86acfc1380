package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"declog/index"
	"declog/index/record"
)

var invalidField = &Rule{
	Name: "invalid-field", Severity: Warning, Category: Judgment,
	Summary: "A status, a date or front matter cannot be what it says.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if r.Form.OwnsFile() {
				for _, problem := range p.file.Problems {
					p.report(problem.Span, Finding{ID: r.Label + ":front-matter", Message: problem.Message})
				}
			}
			habits := p.Habits(r.Series)
			p.checkStatus(r, habits)
			p.checkStatusesAgree(r)
			for _, f := range r.Fields {
				switch f.Key {
				case record.DateKey, record.CommentsCloseKey, record.ReviewedKey, record.ReviewByKey:
					p.checkDate(r, f, habits)
				case record.OwnerKey:
					if r.Owner == f.Text && record.IsPlaceholder(f.Text) && slices.Contains(habits.Usual, f.Key) {
						p.reportField(r, f, fmt.Sprintf("the owner is still the placeholder %s; name one", quote(f.Text)), p.fillings(r, f.Key))
					}
				}
			}
		}
	},
}

func (p *pass) reportField(r *index.Record, f record.Field, message string, fixes []Fix) {
	// That a value is wanted at all is only a habit, outside a strict log.
	isHabit := !f.Date().Found() && !p.Habits(r.Series).Strict
	p.report(f.Value, Finding{ID: r.Label + ":" + string(f.Key), Message: message, Fixes: fixes, Guess: isHabit || f.Syntax >= record.InProse})
}

func (p *pass) checkStatus(r *index.Record, habits index.Habits) {
	status, allowed := r.Status, r.Kind().Meanings()
	var fault string
	span := status.Span
	switch {
	case status.Text == "" || !has(r, record.StatusKey):
		return
	case status.Placeholder:
		if !slices.Contains(habits.Usual, record.StatusKey) {
			return
		}
		fault, span = "the status is still the placeholder "+quote(status.Text), r.Field(record.StatusKey).Value
	case habits.Strict:
		if slices.Contains(allowed, status.Meaning) && (strings.EqualFold(status.Word, string(status.Meaning)) || status.Partial || status.Source == record.Configured) {
			return
		}
		fault = quote(status.Text) + " is not a status that a strict log allows"
	case status.Meaning != "" || status.Word == "" && r.Form.HasColumns():
		return
	case slices.Contains(habits.Words, strings.ToLower(status.Word)): // a doubt asks what it means
		return
	default:
		fault = quote(status.Text) + " does not start with a known status"
	}
	var words []string
	for _, meaning := range allowed {
		words = append(words, string(meaning))
	}
	p.report(span, Finding{
		ID:      r.Label + ":status",
		Message: fault + "; use one of " + strings.Join(words, ", "),
		Fixes:   p.fillings(r, record.StatusKey), Guess: !habits.Strict,
	})
}

func (p *pass) checkDate(r *index.Record, f record.Field, habits index.Habits) {
	if f.Text == "" || f.Key == record.DateKey && r.Date.ISO && f.Value.Covers(r.Date.Span) && isPossible(r.Date) {
		return
	}
	date := f.Date()
	if !date.Found() {
		usual := slices.Contains(habits.Usual, f.Key) && !r.Date.Found()
		if usual || f.Key != record.DateKey && strings.ContainsAny(f.Text, "0123456789") {
			p.reportField(r, f, fmt.Sprintf("%s is not a date; write one as YYYY-MM-DD", quote(f.Text)), p.fillings(r, f.Key))
		}
		return
	}
	written := date.Span.In(f.Text)
	rewrite := func(order record.Order) Fix {
		t, _ := date.Time(order)
		iso := t.Format(time.DateOnly)
		return Fix{Title: "Write the date as " + iso, Plan: p.replaceWithin(f.Value, written, iso)}
	}
	switch _, certain := date.Time(habits.Order); {
	case !isPossible(date):
		p.reportField(r, f, fmt.Sprintf("%s is not a day of the calendar; correct it", quote(written)), p.fillings(r, f.Key))
	case !certain:
		finding := Finding{
			ID: r.Label + ":" + string(f.Key), Fixes: []Fix{rewrite(record.DayFirst), rewrite(record.MonthFirst)},
			Message: fmt.Sprintf("%s is ambiguous, since the log's other dates do not show whether day or month comes first; write it as YYYY-MM-DD", quote(written)),
		}
		if !habits.Strict {
			finding.Severity = Info
		}
		p.report(f.Value, finding)
	case habits.Strict && !date.ISO:
		p.reportField(r, f, fmt.Sprintf("%s is not an ISO date, which a strict log needs; write it as YYYY-MM-DD", quote(written)), []Fix{rewrite(habits.Order)})
	}
}

func isPossible(date record.Date) bool {
	_, ok := date.Time(record.DayFirst)
	return ok
}
