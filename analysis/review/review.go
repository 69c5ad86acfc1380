// Package review writes the report for a planning round.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"declog/analysis"
	"declog/analysis/internal/prose"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// DefaultSpotChecks is how many records a review holds against the code.
const DefaultSpotChecks = 3

var sections = []struct {
	title string
	rules []string
}{
	{"Missing or invalid fields", []string{"missing-field", "invalid-field", "id-mismatch", "schema"}},
	{"Stale proposals", []string{"stale-proposal"}},
	{"RFCs past comments_close", []string{"overdue-rfc"}},
	{"Stale questions", []string{"stale-open-q"}},
	{"Broken links", []string{"anchor-drift", "broken-link", "site-link", "wrong-target", "unknown-record", "missing-q-backlink", "supersede-link", "supersede-cycle", "rfc-link"}},
	{"Duplicate numbers", []string{"duplicate-id"}},
	{"Past review_by", []string{"past-review"}},
	{"Index", []string{"index-drift"}},
	{"Housekeeping", nil}, // every other rule
}

var questions = map[string]string{
	"missing-field": "What should it say?", "invalid-field": "What should it say?", "schema": "What should it say?",
	"id-mismatch": "Which number is right?", "duplicate-id": "Which one keeps the number?",
	"stale-proposal": "Is it accepted or rejected?", "overdue-rfc": "Can it be closed?", "stale-open-q": "Is it still open?",
	"anchor-drift": "Where should it lead?", "broken-link": "Where should it lead?", "site-link": "Should it work on GitHub too?",
	"wrong-target": "Which record is meant?", "unknown-record": "Which record is meant?",
	"missing-q-backlink": "Is the question settled?", "supersede-link": "Which record stands?", "supersede-cycle": "Which record stands?",
	"rfc-link": "Which decision closed it?", "past-review": "Does it still hold?", "index-drift": "Is the index or the record right?",
	"sunset-without-ticket": "Who tracks this?", "dead-file-reference": "Where is that file now?", "file-over-threshold": "Is it time to split it?",
	"decision-drift": "Does the code change, or the decision?", "cites-superseded": "Does this still hold?",
}

// Report returns the review of files, as markdown.
func Report(s index.Snapshot, env analysis.Env, files []*index.File, spotChecks int) string {
	findings := slices.DeleteFunc(analysis.Check(s, env, files...), func(f analysis.Finding) bool { return f.Severity == analysis.Hint })
	var records []*index.Record
	for _, f := range files {
		records = append(records, f.Records...)
	}
	w := &writer{snapshot: s, mappers: map[string]*source.Mapper{}}
	fmt.Fprintf(w, "# Decision log review, %s\n\n%s\n", env.Today.Format(time.DateOnly), counts(records, findings))

	left := slices.Clone(findings)
	for _, section := range sections {
		var lines []string
		left = slices.DeleteFunc(left, func(f analysis.Finding) bool {
			belongs := section.rules == nil || slices.Contains(section.rules, f.Rule.Name)
			if belongs {
				lines = append(lines, "- "+w.question(f))
			}
			return belongs
		})
		w.section(section.title, lines)
	}
	if spotChecks > 0 {
		w.section("Spot checks", table(SpotChecks(s, records, spotChecks)))
	}
	w.section("Proposed fixes", w.proposals(findings))
	return w.String()
}

type writer struct {
	strings.Builder
	snapshot index.Snapshot
	mappers  map[string]*source.Mapper
}

func (w *writer) section(title string, lines []string) {
	fmt.Fprintf(w, "\n## %s\n\n%s\n", title, cmp.Or(strings.Join(lines, "\n"), "None."))
}

func counts(records []*index.Record, findings []analysis.Finding) string {
	states, severities := map[record.State]int{}, map[analysis.Severity]int{}
	for _, r := range records {
		states[r.State()]++
	}
	for _, f := range findings {
		severities[f.Severity]++
	}
	unknown := ""
	if n := states[record.Unknown]; n > 0 {
		unknown = fmt.Sprintf(", %d of unknown status", n)
	}
	return fmt.Sprintf("- %s: %d in force, %d open, %d ended%s.\n- %s: %s, %s, %d info.",
		prose.Count(len(records), "record"), states[record.InForce], states[record.Open], states[record.Ended], unknown,
		prose.Count(len(findings), "finding"), prose.Count(severities[analysis.Error], "error"), prose.Count(severities[analysis.Warning], "warning"), severities[analysis.Info])
}

func (w *writer) place(at source.Location) string {
	if w.mappers[at.Path] == nil {
		text, _ := w.snapshot.Text(at.Path)
		w.mappers[at.Path] = source.NewMapper(text, source.Bytes)
	}
	return code(fmt.Sprintf("%s:%d", at.Path, w.mappers[at.Path].Position(at.Span.Start).Line+1))
}

// code returns text as a code span, whatever backticks it has.
func code(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text = strings.Join(strings.Fields(text), " "); len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

func (w *writer) question(f analysis.Finding) string {
	owner := ""
	if r := w.snapshot.File(f.Path).RecordAt(f.Span.Start); r != nil && r.Owner != "" && !record.IsPlaceholder(r.Owner) {
		owner = "For " + navigate.Escape(r.Owner) + ": "
	}
	return fmt.Sprintf("%s: %s. **%s%s**", w.place(f.Location), navigate.Escape(f.Message), owner, cmp.Or(questions[f.Rule.Name], "Can it be tidied?"))
}

// proposals gives one step for each rule with safe fixes, and one for each other finding that has choices.
func (w *writer) proposals(findings []analysis.Finding) (lines []string) {
	add := func(format string, args ...any) {
		lines = append(lines, fmt.Sprintf("%d. ", len(lines)+1)+fmt.Sprintf(format, args...))
	}
	for _, rule := range analysis.Rules() {
		var files []string
		for _, f := range findings {
			if f.Rule == rule && f.SafeFix() != nil {
				files = append(files, code(f.Path))
			}
		}
		if n := len(files); n > 0 {
			add("Run `declog fix --rule %s`, which mends %s in %s.", rule.Name, prose.Count(n, "finding"), strings.Join(slices.Compact(files), ", "))
		}
	}
	for _, f := range findings {
		if f.SafeFix() == nil && len(f.Fixes) > 0 {
			var titles []string
			for _, fix := range f.Fixes {
				titles = append(titles, navigate.Escape(fix.Title))
			}
			add("%s (%s): %s.", w.place(f.Location), f.Rule.Name, strings.Join(titles, "; or: "))
		}
	}
	return lines
}
