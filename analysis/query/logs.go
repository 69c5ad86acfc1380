package query

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/prose"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
)

// A Log is what was understood of one log.
type Log struct {
	Path string
	// Forms and Identities are those of its records, the commonest first.
	Forms, Identities []string
	Count             int
	Statuses          []StatusUse  // the commonest first
	Sites             []index.Site // those that are taken to publish it
	WikiLinks         bool
	Shapes            []Shape // one for each series
}

// A StatusUse is how many records have a status word, and the state that it gives them.
type StatusUse struct {
	Word  string // "" for those that give none
	State record.State
	Count int
}

// Logs describes each log.
func Logs(s index.Snapshot) (logs []Log) {
	for _, log := range s.Logs() {
		var forms, identities []string
		var statuses []StatusUse
		out := Log{Path: log.Path, Sites: s.SitesOf(log.Path)}
		for _, series := range log.Series {
			for _, r := range s.Members(series) {
				out.Count++
				out.WikiLinks = out.WikiLinks || s.UsesWikiLinks(r.File.Path)
				forms, identities = append(forms, r.Form.String()), append(identities, identityOf(r))
				statuses = append(statuses, StatusUse{Word: strings.ToLower(cmp.Or(r.Status.Word, navigate.Status(r))), State: r.State()})
			}
			out.Shapes = append(out.Shapes, shapeOf(s, series))
		}
		out.Forms, _ = tally(forms)
		out.Identities, _ = tally(identities)
		uses, counts := tally(statuses)
		for _, use := range uses {
			out.Statuses = append(out.Statuses, StatusUse{use.Word, use.State, counts[use]})
		}
		logs = append(logs, out)
	}
	return logs
}

func identityOf(r *index.Record) string {
	switch {
	case r.IsNamed():
		return "name"
	case r.ID.Stem != "":
		return "date"
	}
	return "number"
}

// tally returns the distinct values, the commonest first, and how often each occurs.
func tally[T comparable](values []T) (distinct []T, counts map[T]int) {
	counts = map[T]int{}
	for _, value := range values {
		if counts[value]++; counts[value] == 1 {
			distinct = append(distinct, value)
		}
	}
	slices.SortStableFunc(distinct, func(a, b T) int { return counts[b] - counts[a] })
	return distinct, counts
}

// An Omission is something that looks like a log or a record, and was left out.
type Omission struct {
	Path  string
	Count int // of files or folders; more than one where Path is the folder that holds them
	Why   string
	// Include is the line of .declog.yaml that would have it read, or "" if none would.
	Include string
}

// foldAbove is how many omissions of one folder and cause are still listed one by one.
const foldAbove = 3

// Omissions returns what was left out of the logs, by path.
func Omissions(s index.Snapshot) (found []Omission) {
	type kind struct{ dir, cause string }
	kindOf := func(o index.Omission) kind {
		cause, _, _ := strings.Cut(o.Why, " of ") // translations differ only in their originals
		return kind{path.Dir(o.Path), cause}
	}
	all, alike := s.Omissions(), map[kind]int{}
	for _, o := range all {
		alike[kindOf(o)]++
	}
	for _, o := range all {
		k := kindOf(o)
		n := alike[k]
		switch {
		case n == 0:
		case n > foldAbove:
			alike[k] = 0
			found = append(found, Omission{k.dir, n, "as for " + path.Base(o.Path) + ", " + o.Why, includeLine(o.Log, o.Form)})
		default:
			found = append(found, Omission{o.Path, 1, o.Why, includeLine(o.Log, o.Form)})
		}
	}
	return found
}

func includeLine(place, form string) string {
	if form == "" {
		return ""
	}
	if strings.ContainsFunc(place, func(r rune) bool { return r <= ' ' || strings.ContainsRune(",:[]{}#&*!|>'\"%@`", r) }) {
		place = strconv.Quote(place)
	}
	return fmt.Sprintf("logs: [{path: %s, form: %s}]", place, form)
}

// String says what a log is in one line.
func (l Log) String() string {
	if l.Count == 0 {
		return l.Path + ": no records yet"
	}
	forms := strings.Replace("a "+strings.Join(l.Forms, " or "), "a item", "an item", 1)
	return fmt.Sprintf("%s: %s, each %s known by its %s", l.Path, prose.Count(l.Count, "record"), forms, strings.Join(l.Identities, " or "))
}

// String says what was left out, and why, in one line.
func (o Omission) String() string {
	if o.Count > 1 {
		return fmt.Sprintf("%d in %s: %s", o.Count, o.Path, o.Why)
	}
	return o.Path + ": " + o.Why
}
