// Package report writes findings and records for people and for programs.
package report

import (
	"encoding/json"
	"fmt"
	"io"

	"declog/analysis"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// version is that of the JSON formats. Fields may be added, but never changed.
const version = 1

// A Check is the outcome of a check, with lines and columns in place of offsets.
type Check struct {
	Version  int       `json:"version"`
	Findings []Finding `json:"findings"`
	Summary  Summary   `json:"summary"`
}

// A Finding is one fault. Lines and columns start at 1, and columns count characters.
type Finding struct {
	Rule      string    `json:"rule"`
	ID        string    `json:"id"`
	Severity  string    `json:"severity"`
	Category  string    `json:"category"`
	Path      string    `json:"path"`
	Line      int       `json:"line"`
	Column    int       `json:"column"`
	EndLine   int       `json:"endLine"`
	EndColumn int       `json:"endColumn"`
	Message   string    `json:"message"`
	Related   []Related `json:"related"`
	Fixes     []Fix     `json:"fixes"`

	// Source is what the analysis found, and Text the line that it starts on.
	Source analysis.Finding `json:"-"`
	Text   string           `json:"-"`
}

// Related is another place that a finding concerns.
type Related struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// A Fix is one way to mend a finding.
type Fix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
}

// Summary counts what was checked and found.
type Summary struct {
	Files   int `json:"files"`
	Records int `json:"records"`
	Error   int `json:"error"`
	Warning int `json:"warning"`
	Info    int `json:"info"`
	Hint    int `json:"hint"`
}

// NewCheck counts the findings of a check of files, and locates those that a detail shows.
func NewCheck(s index.Snapshot, files []*index.File, findings []analysis.Finding, detail Detail) Check {
	c := Check{Version: version, Findings: make([]Finding, 0, len(findings))}
	for _, f := range files {
		if c.Summary.Records += len(f.Records); f.Log != nil {
			c.Summary.Files++
		}
	}
	counts := map[analysis.Severity]*int{analysis.Error: &c.Summary.Error, analysis.Warning: &c.Summary.Warning, analysis.Info: &c.Summary.Info, analysis.Hint: &c.Summary.Hint}
	locator := NewLocator(s)
	for _, f := range findings {
		if *counts[f.Severity]++; !detail.Shows(f) {
			continue
		}
		m := locator.Mapper(f.Path)
		start, end := m.Position(f.Span.Start), m.Position(f.Span.End)
		out := Finding{
			Rule: f.Rule.Name, ID: f.ID, Severity: f.Severity.String(), Category: string(f.Rule.Category), Path: f.Path,
			Line: start.Line + 1, Column: start.Column + 1, EndLine: end.Line + 1, EndColumn: end.Column + 1,
			Message: f.Message, Related: []Related{}, Fixes: []Fix{},
			Source: f, Text: source.Line(m.Text(), min(f.Span.Start, len(m.Text()))).In(m.Text()),
		}
		for _, r := range f.Related {
			out.Related = append(out.Related, Related{r.Path, locator.Line(r.Location), r.Message})
		}
		for _, fix := range f.Fixes {
			out.Fixes = append(out.Fixes, Fix{fix.Title, fix.Safe})
		}
		c.Findings = append(c.Findings, out)
	}
	return c
}

// A Locator gives records and findings their lines and columns.
type Locator struct{ navigate.Lines }

// NewLocator returns a locator for the files of a snapshot.
func NewLocator(s index.Snapshot) Locator { return Locator{navigate.NewLines(s)} }

// JSON writes a value as indented JSON.
func JSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Count returns a number with a noun that agrees with it.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A Detail is how much of a check a report shows.
type Detail uint8

// The details, each with all of the one before.
const (
	Broken     Detail = iota // errors, warnings, infos that have a safe fix, and whatever is in source files
	WithAdvice               // the other infos
	WithHints
)

// Shows reports whether a report of this detail has a finding.
func (d Detail) Shows(f analysis.Finding) bool {
	if f.Severity == analysis.Hint {
		return d == WithHints
	}
	return d > Broken || f.Severity < analysis.Info || f.SafeFix() != nil || !record.IsMarkdown(f.Path)
}
