package rules

import (
	"cmp"
	"fmt"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
)

var missingField = &Rule{
	Name: "missing-field", Severity: Warning, Category: Judgment,
	Summary: "A required status, owner or date is absent or empty.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			habits := p.Habits(r.Series)
			for _, key := range habits.Required {
				field := r.Field(key)
				if has(r, key) || r.Form.HasColumns() && field == nil || key == record.StatusKey && r.Filed {
					continue
				}
				why := "most records of its series do"
				if habits.Strict {
					why = "a strict log needs one"
				}
				span := r.Name()
				if field != nil && field.Name.Len() > 0 {
					span = field.Name
				}
				p.report(span, Finding{
					ID:      r.Label + ":" + string(key),
					Message: fmt.Sprintf("%s gives no %s, though %s; add it", r.Label, key, why),
					Fixes:   p.fillings(r, key), Guess: !habits.Strict,
				})
			}
		}
	},
}

func has(r *index.Record, key record.Key) bool {
	for _, f := range r.Fields {
		if f.Key == key && f.Text != "" && f.Text != "[]" {
			return true
		}
	}
	return false
}

// fillings returns the choices that give a field a value.
func (p *pass) fillings(r *index.Record, key record.Key) (fixes []Fix) {
	switch key {
	case record.StatusKey:
		for _, meaning := range r.Kind().Meanings() {
			if meaning != record.Superseded {
				fixes = append(fixes, Fix{Title: fmt.Sprintf("Set the status to %s", meaning), Plan: do(func(d *edit.Draft) {
					style.SetStatus(d, r, style.Word(d.Snapshot, r, meaning), "")
				})})
			}
		}
	case record.OwnerKey:
		user := p.User
		fixes = append(fixes, Fix{Title: "Name yourself as the owner", Prompt: "Owner, if not you", Plan: do(func(d *edit.Draft) {
			style.SetField(d, r, key, cmp.Or(d.Answer, user(), "TBD"))
		})})
	default:
		if key == record.DateKey && p.Added != nil && p.wantsChoices() {
			if p.Brief { // it is only printed, and the day would cost a replay of the log's history
				return []Fix{{Title: "Set date to when it was committed"}}
			}
			if day, ok := p.Added(r); ok {
				return []Fix{{Title: "Set date to " + day.Format(time.DateOnly) + ", when it was committed", Prompt: "Date, if not that", Plan: do(func(d *edit.Draft) {
					style.SetField(d, r, key, cmp.Or(d.Answer, shape.Of(d.Snapshot, r.Series).Date(day)))
				})}}
			}
		}
		fixes = append(fixes, Fix{Title: fmt.Sprintf("Set %s to today", key), Prompt: "Date, if not today", Plan: do(func(d *edit.Draft) {
			style.SetField(d, r, key, cmp.Or(d.Answer, shape.Of(d.Snapshot, r.Series).Date(d.Today)))
		})})
	}
	return fixes
}
