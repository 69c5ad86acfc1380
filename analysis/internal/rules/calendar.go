package rules

import (
	"time"

	"declog/analysis/internal/style"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

// age returns the days since a record's date, or since it was last looked at.
func (p *pass) age(r *index.Record) (days int, since time.Time, ok bool) {
	since, ok = r.Date.Time(p.Habits(r.Series).Order)
	for _, key := range []record.Key{record.StillOpenKey, record.ReviewedKey} {
		if later, has := style.FieldDate(p.Snapshot, r, key); has && later.After(since) && r.Kind() == record.Question {
			since, ok = later, true
		}
	}
	return int(p.Today.Sub(since).Hours() / 24), since, ok
}

func (p *pass) statusChoice(title string, r *index.Record, meaning record.Meaning) []Fix {
	if !style.Writable(r, record.StatusKey) {
		return nil
	}
	return []Fix{{Title: title, Broad: true, Plan: refactor.Status(r, string(meaning), p.User)}}
}
