// Package review writes reports for people, as markdown: for a planning round, for a pull request, and of a record's history.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"declog/analysis"
	"declog/analysis/history"
	"declog/analysis/internal/prose"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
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
	{"Broken links", []string{"anchor-drift", "broken-link", "site-link", "wrong-target", "unknown-record", "missing-q-backlink", "rfc-link"}},
	{"Supersede conflicts", []string{"supersede-link", "supersede-cycle"}},
	{"Duplicate numbers", []string{"duplicate-id"}},
	{"Past review_by", []string{"past-review"}},
	{"Index", []string{"index-drift"}},
	{"Housekeeping", nil}, // every other rule
}

// DefaultDays is how far back a review looks for changes.
const DefaultDays = 90

// DefaultSince returns the day that is DefaultDays before today, as YYYY-MM-DD.
func DefaultSince(today time.Time) string {
	return today.AddDate(0, 0, -DefaultDays).Format(time.DateOnly)
}

// Options shape a review.
type Options struct {
	SpotChecks int
	Root       Root
	Findings   []analysis.Finding // those of the files, if the caller has checked them already
	// Changes are those since a ref or a day, which Since names. With no Since, the review says nothing of changes.
	Since     string
	Changes   []history.Change
	NoHistory error // why they are not known
}

// Write returns the review of files, as markdown. It opens with an agenda of what needs judgement.
func Write(s index.Snapshot, env analysis.Env, files []*index.File, options Options) string {
	if options.Findings == nil {
		options.Findings = analysis.Check(s, env, files...)
	}
	findings := slices.DeleteFunc(slices.Clone(options.Findings), func(f analysis.Finding) bool { return f.Severity == analysis.Hint })
	var records []*index.Record
	for _, f := range files {
		records = append(records, f.Records...)
	}
	w := &writer{Options: options, snapshot: s, env: env, lines: navigate.NewLines(s)}
	fmt.Fprintf(w, "# Decision log review, %s\n\n%s\n", env.Today.Format(time.DateOnly), counts(s, records, findings))
	survey := newSurvey(w)
	if agenda := survey.agenda(records); agenda != nil {
		w.section("Agenda", agenda...)
	}
	if w.Since != "" {
		w.section("What changed since "+Literal(w.Since), w.changed(files))
	}
	w.section("What is open", w.open(records, survey))
	if conflicts := w.conflicts(findings); conflicts != nil { // "None" would read as if meanings had been compared
		w.section("What conflicts", conflicts...)
	}

	placed := map[*analysis.Rule]bool{}
	for _, section := range sections {
		var items []string
		for _, group := range byRule(findings, func(f analysis.Finding) bool {
			return slices.Contains(section.rules, f.Rule.Name) || section.rules == nil && !placed[f.Rule]
		}) {
			items, placed[group[0].Rule] = append(items, w.items(group)...), true
		}
		w.section(section.title, items...)
	}
	if w.SpotChecks > 0 {
		w.section("Spot checks", w.table(spotChecks(s, records, w.SpotChecks))...)
	}
	w.section("Proposed fixes", w.proposals(findings)...)
	return w.String()
}

type writer struct {
	strings.Builder
	Options
	snapshot index.Snapshot
	env      analysis.Env
	lines    navigate.Lines
}

func (w *writer) section(title string, lines ...string) {
	fmt.Fprintf(w, "\n## %s\n\n%s\n", title, cmp.Or(strings.TrimSuffix(strings.Join(lines, "\n"), "\n"), "None."))
}

func counts(s index.Snapshot, records []*index.Record, findings []analysis.Finding) string {
	states, severities := map[record.State]int{}, map[analysis.Severity]int{}
	for _, r := range records {
		states[s.StateOf(r)]++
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
