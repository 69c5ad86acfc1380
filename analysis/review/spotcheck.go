package review

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"declog/analysis/internal/rules"
	"declog/analysis/internal/style"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
)

// A SpotCheck holds one claim of a record against the code.
type SpotCheck struct {
	Record        *index.Record
	Claim, Search string
	Hits          []string // paths
	Result        Result
}

// Result is what a spot check shows.
type Result string

// The results of a spot check.
const (
	Holds      Result = "holds"
	Drifted    Result = "drifted"
	CannotTell Result = "cannot tell"
)

const (
	maxHits  = 5
	maxTerms = 3
)

// SpotChecks checks n of the accepted records. Those with declared claims come first, then those
// whose decision has code spans to search for; within each, the least recently reviewed.
func SpotChecks(s index.Snapshot, records []*index.Record, n int) (checks []SpotCheck) {
	records = slices.DeleteFunc(slices.Clone(records), func(r *index.Record) bool { return !r.Binds() || len(s.Successors(r)) > 0 })
	reviewed := make(map[*index.Record]time.Time, len(records))
	for _, r := range records {
		if t, ok := style.FieldDate(s, r, record.ReviewedKey); ok {
			reviewed[r] = t
		}
	}
	slices.SortStableFunc(records, func(a, b *index.Record) int {
		return cmp.Or(reviewed[a].Compare(reviewed[b]), strings.Compare(navigate.Date(s, a), navigate.Date(s, b)))
	})
	declares := func(r *index.Record) bool {
		return slices.ContainsFunc(r.Claims, func(c record.Claim) bool { return c.Pattern != "" })
	}
	var chosen []*index.Record
	for _, concrete := range []func(*index.Record) bool{declares, func(r *index.Record) bool { return len(terms(s, r)) > 0 }, (*index.Record).Binds} {
		for _, r := range records {
			if len(chosen) < n && !slices.Contains(chosen, r) && concrete(r) {
				chosen = append(chosen, r)
			}
		}
	}
	for _, r := range chosen {
		if !declares(r) {
			checks = append(checks, searchFor(s, r))
		}
		for _, claim := range r.Claims {
			if claim.Pattern != "" {
				checks = append(checks, verify(s, r, claim))
			}
		}
	}
	return checks
}

func verify(s index.Snapshot, r *index.Record, claim record.Claim) SpotCheck {
	scope := cmp.Or(strings.Join(r.Globs(claim), ", "), "**")
	if claim.Except != nil {
		scope += " except " + strings.Join(claim.Except, ", ")
	}
	check := SpotCheck{Record: r, Claim: style.Capital(string(claim.Key)) + " " + claim.Pattern, Search: claim.Pattern + " in " + scope, Result: CannotTell}
	if _, err := regexp.Compile(claim.Pattern); err != nil {
		return check
	}
	var kept, broken []string
	for _, f := range s.Files() {
		if f.Garbled || f.Template || !r.Covers(claim, f.Path) {
			continue
		}
		if text, err := s.Text(f.Path); err == nil && len(rules.Breaches(claim, text)) > 0 {
			broken = append(broken, f.Path)
		} else if err == nil {
			kept = append(kept, f.Path)
		}
	}
	switch {
	case broken != nil:
		check.Result, check.Hits = Drifted, broken
	case kept != nil && claim.Key == record.RequiresKey:
		check.Result, check.Hits = Holds, kept
	case kept != nil:
		check.Result = Holds
	}
	return check
}

var codeSpan = regexp.MustCompile("(?s)```.*?```|`([^`\n]{3,60})`")

// terms returns the first code spans of a record's decision.
func terms(s index.Snapshot, r *index.Record) (found []string) {
	text, err := s.Text(r.File.Path)
	if err != nil {
		return nil
	}
	for _, m := range codeSpan.FindAllStringSubmatch(r.Summary.In(text), -1) {
		if m[1] != "" && len(found) < maxTerms && !slices.Contains(found, m[1]) {
			found = append(found, m[1])
		}
	}
	return found
}

// searchFor shows where a decision's code spans occur. That is evidence, and never a verdict.
func searchFor(s index.Snapshot, r *index.Record) SpotCheck {
	wanted := terms(s, r)
	check := SpotCheck{Record: r, Claim: "none declared", Search: strings.Join(wanted, ", "), Result: CannotTell}
	for _, file := range s.Paths() {
		if len(wanted) == 0 || len(check.Hits) > maxHits {
			break
		}
		if record.IsMarkdown(file) {
			continue
		}
		if text, _ := s.Text(file); !strings.Contains(text, "\x00") && slices.ContainsFunc(wanted, func(term string) bool { return strings.Contains(text, term) }) {
			check.Hits = append(check.Hits, file)
		}
	}
	return check
}

func table(checks []SpotCheck) []string {
	if len(checks) == 0 {
		return nil
	}
	lines := []string{"| Record | Claim | Search | Hits | Result |", "| --- | --- | --- | --- | --- |"}
	cell := func(text string) string { return strings.ReplaceAll(code(text), "|", `\|`) }
	for _, c := range checks {
		var hits []string
		for _, hit := range c.Hits[:min(len(c.Hits), maxHits)] {
			hits = append(hits, cell(hit))
		}
		if len(c.Hits) > maxHits {
			hits = append(hits, "and more")
		}
		search := "nothing to search for"
		if c.Search != "" {
			search = cell(c.Search)
		}
		lines = append(lines, fmt.Sprintf("| %s | %s | %s | %s | %s |",
			navigate.Escape(c.Record.Label+" "+c.Record.Title), navigate.Escape(c.Claim), search, cmp.Or(strings.Join(hits, ", "), "none"), c.Result))
	}
	return lines
}
