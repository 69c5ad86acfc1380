package review

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"declog/analysis/internal/rules"
	"declog/analysis/internal/shape"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
)

// A spotCheck holds one claim of a record against the code.
type spotCheck struct {
	Record        *index.Record
	Claim, Search string
	Hits          []string // paths
	Result        string
}

// The results of a spot check.
const (
	holds      = "holds"
	drifted    = "drifted"
	cannotTell = "cannot tell"
)

const (
	maxHits  = 5
	maxTerms = 3
	maxTries = 3 // for each check that is wanted, since one that finds nothing reads every file
)

// spotChecks checks n of the accepted records. Those with declared claims come first, then those
// whose decision has code spans to search for; within each, the least recently reviewed.
// A check that found no evidence either way is left out.
func spotChecks(s index.Snapshot, records []*index.Record, n int) (checks []spotCheck) {
	records = slices.DeleteFunc(slices.Clone(records), func(r *index.Record) bool { return !r.Binds() || len(s.Successors(r)) > 0 })
	reviewed := make(map[*index.Record]time.Time, len(records))
	for _, r := range records {
		if t, ok := s.FieldDate(r, record.ReviewedKey); ok {
			reviewed[r] = t
		}
	}
	slices.SortStableFunc(records, func(a, b *index.Record) int {
		return cmp.Or(reviewed[a].Compare(reviewed[b]), strings.Compare(navigate.Date(s, a), navigate.Date(s, b)))
	})
	declares := func(r *index.Record) bool {
		return slices.ContainsFunc(r.Claims, func(c record.Claim) bool { return c.Pattern != "" })
	}
	tried, chosen := map[*index.Record]bool{}, 0
	for _, concrete := range []func(*index.Record) bool{declares, func(r *index.Record) bool { return len(terms(s, r)) > 0 }} {
		for _, r := range records {
			if chosen == n || len(tried) == n*maxTries || tried[r] || !concrete(r) {
				continue
			}
			var own []spotCheck
			if tried[r] = true; !declares(r) {
				own = append(own, searchFor(s, r))
			}
			for _, claim := range r.Claims {
				if claim.Pattern != "" {
					own = append(own, verify(s, r, claim))
				}
			}
			if own = slices.DeleteFunc(own, lacksEvidence); len(own) > 0 {
				checks, chosen = append(checks, own...), chosen+1
			}
		}
	}
	return checks
}

// lacksEvidence reports whether a search found nothing, or a word so common that finding it shows nothing.
func lacksEvidence(c spotCheck) bool {
	return c.Result == cannotTell && (c.Hits == nil || len(c.Hits) > maxHits)
}

func verify(s index.Snapshot, r *index.Record, claim record.Claim) spotCheck {
	scope := cmp.Or(strings.Join(r.Globs(claim), ", "), "**")
	if claim.Except != nil {
		scope += " except " + strings.Join(claim.Except, ", ")
	}
	check := spotCheck{Record: r, Claim: shape.Capital(string(claim.Key)) + " " + claim.Pattern, Search: claim.Pattern + " in " + scope, Result: cannotTell}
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
		check.Result, check.Hits = drifted, broken
	case kept != nil && claim.Key == record.RequiresKey:
		check.Result, check.Hits = holds, kept
	case kept != nil:
		check.Result = holds
	}
	return check
}

var codeSpan = lazy.Regexp("(?s)```.*?```|`([^`\n]{3,60})`")

// terms returns the first code spans of a record's decision.
func terms(s index.Snapshot, r *index.Record) (found []string) {
	text, err := s.Text(r.File.Path)
	if err != nil {
		return nil
	}
	for _, m := range codeSpan().FindAllStringSubmatch(r.Summary.In(text), -1) {
		if m[1] != "" && len(found) < maxTerms && !slices.Contains(found, m[1]) {
			found = append(found, m[1])
		}
	}
	return found
}

// searchFor shows where a decision's code spans occur. That is evidence, and never a verdict.
func searchFor(s index.Snapshot, r *index.Record) spotCheck {
	wanted := terms(s, r)
	check := spotCheck{Record: r, Claim: "none declared", Search: strings.Join(wanted, ", "), Result: cannotTell}
	for _, file := range s.Paths() {
		if len(check.Hits) > maxHits {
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

func (w *writer) table(checks []spotCheck) []string {
	if len(checks) == 0 {
		return nil
	}
	rows := []string{"| Record | Claim | Search | Hits | Result |", "| --- | --- | --- | --- | --- |"}
	for _, c := range checks {
		var hits []string
		for _, hit := range c.Hits[:min(len(c.Hits), maxHits)] {
			hits = append(hits, w.Root.link(Literal(hit), hit, 0))
		}
		if len(c.Hits) > maxHits {
			hits = append(hits, "and more")
		}
		r := query.Describe(w.snapshot, c.Record)
		cells := []string{name(w.Root, r, w.lines.Line(r.Location)), Literal(c.Claim), Code(c.Search), cmp.Or(strings.Join(hits, ", "), "none"), c.Result}
		for i := range cells {
			cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
		}
		rows = append(rows, "| "+strings.Join(cells, " | ")+" |")
	}
	return rows
}
