package rules

import (
	"time"

	"declog/analysis/internal/style"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

// Opened returns a record's date or, if it gives none, that of the commit that added it.
func Opened(s index.Snapshot, env Env, r *index.Record) (day time.Time, ok bool) {
	if r.Date.Found() || env.Added == nil {
		return r.Date.Time(s.Habits(r.Series).Order)
	}
	return env.Added(r)
}

// age returns the days since a record was opened, or since it was last looked at.
func (p *pass) age(r *index.Record) (days int, since time.Time, ok bool) {
	if !r.Date.Found() && p.Added != nil && p.sparesGit() {
		return 0, since, false
	}
	since, ok = Opened(p.Snapshot, p.Env, r)
	for _, key := range []record.Key{record.StillOpenKey, record.ReviewedKey} {
		if later, has := p.FieldDate(r, key); has && (!ok || later.After(since)) && r.Kind() == record.Question {
			since, ok = later, true
		}
	}
	return p.DaysSince(since), since, ok
}

func (p *pass) statusChoice(title string, r *index.Record, meaning record.Meaning) []Fix {
	if !style.Writable(r, record.StatusKey) {
		return nil
	}
	return []Fix{{Title: title, Broad: true, Plan: refactor.Status(r, string(meaning), p.User)}}
}
