package review

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis"
	"declog/analysis/history"
	"declog/analysis/internal/prose"
	"declog/analysis/internal/rules"
	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
)

// The overview must fit one screen.
const (
	maxRecent = 10
	maxOpen   = 8
)

func (w *writer) changed(files []*index.File) string {
	if w.NoHistory != nil {
		return "Not known: " + Literal(w.NoHistory.Error()) + "."
	}
	selected := map[string]bool{}
	for _, f := range files {
		selected[f.Path] = true
		if f.Log != nil {
			selected[f.Log.Path] = true
		}
	}
	changes := slices.DeleteFunc(slices.Clone(w.Changes), func(c history.Change) bool {
		gone := c.Type == history.Removed && (selected[c.Record.Log] || w.snapshot.LogAt(c.Record.Location.Path) == nil)
		return !gone && !selected[c.Record.Location.Path]
	})
	return list(changeItems(changes, w.Root, w.Root, 0), maxRecent, Code("declog log --since "+w.Since)+" tells all")
}

// open lists the questions and proposals that wait, the oldest first.
func (w *writer) open(records []*index.Record, v survey) string {
	type waiting struct {
		*index.Record
		days int // -1 if not known
	}
	var all []waiting
	for _, r := range records {
		if w.snapshot.StateOf(r) == record.Open {
			one := waiting{r, -1}
			if since, ok := rules.Opened(w.snapshot, w.env, r); ok {
				one.days = max(w.env.DaysSince(since), 0)
			}
			all = append(all, one)
		}
	}
	slices.SortStableFunc(all, func(a, b waiting) int { return b.days - a.days })
	var items []string
	for _, one := range all {
		r := query.Describe(w.snapshot, one.Record)
		item := name(w.Root, r, w.lines.Line(r.Location)) + ": " + Literal(strings.ToLower(r.StatusOrState))
		if one.days >= 0 {
			item += " for " + prose.Count(one.days, "day")
		}
		if owner := ownerOf(one.Record); owner != "" {
			item += ", with " + owner
		}
		if citers := v.citers(one.Record); citers != "" {
			item += "; cited by " + citers
		}
		items = append(items, item)
	}
	return list(items, maxOpen, "`declog list --status open` has them all")
}

var conflicts = []struct {
	what  string
	rules []string
}{
	{"The records disagree on what supersedes what", []string{"supersede-link", "supersede-cycle"}},
	{"Two records have one number", []string{"duplicate-id"}},
	{"The code and a decision disagree", []string{"decision-drift"}},
}

// conflicts names the places where a person must choose between two things that the repository says.
func (w *writer) conflicts(findings []analysis.Finding) (out []string) {
	for _, kind := range conflicts {
		var places []string
		for _, f := range findings {
			if slices.Contains(kind.rules, f.Rule.Name) && f.SafeFix() == nil {
				places = append(places, w.place(f.Location))
			}
		}
		if places != nil {
			out = append(out, fmt.Sprintf("- %s: %s.", kind.what, some(slices.Compact(places), 6)))
		}
	}
	return out
}

func ownerOf(r *index.Record) string {
	if r == nil || record.IsPlaceholder(r.Owner) {
		return ""
	}
	return Literal(prose.Clip(r.Owner, 60))
}
