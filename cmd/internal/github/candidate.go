// Package github files findings, and other candidates, as GitHub issues through the gh command.
package github

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"declog/analysis"
	"declog/analysis/history"
	"declog/cmd/internal/report"
	"declog/index"
	"declog/index/source"
)

// A Candidate is an issue that may be filed. All of it is plain text.
type Candidate struct {
	// ID tells the candidate from others whatever its title. It may be empty.
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Context    string   `json:"context"`
	Strength   string   `json:"strength"`
	Files      []string `json:"files"` // from the root, each with an optional :LINE
	Present    string   `json:"present"`
	Wanted     string   `json:"wanted"`
	Acceptance []string `json:"acceptance"`
	Labels     []string `json:"labels"` // besides those of the batch
}

// How strongly declog recommends a candidate.
const (
	strong      = "Strong"
	worthALook  = "Worth exploring"
	speculative = "Speculative"
)

// Decode reads a JSON array of candidates.
func Decode(text string) (candidates []Candidate, err error) {
	if text = strings.TrimSpace(strings.TrimPrefix(text, source.BOM)); !strings.HasPrefix(text, "[") {
		return nil, errors.New(`want a JSON array of candidates, such as [{"title": "…"}]`)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&candidates); err != nil {
		return nil, fmt.Errorf("%w; a candidate has the strings id, title, context, strength, present and wanted, and the lists files, acceptance and labels", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, errors.New("there is more after the array of candidates")
	}
	return candidates, nil
}

var strengths = map[analysis.Severity]string{analysis.Error: strong, analysis.Warning: strong, analysis.Info: worthALook, analysis.Hint: speculative}

// FromFindings returns a candidate for each finding. The occurrences of one id make one candidate.
func FromFindings(s index.Snapshot, findings []analysis.Finding) (candidates []Candidate) {
	locator, positions := report.NewLocator(s), map[string]int{}
	for _, f := range findings {
		id := history.NewEntry(s, f).Fingerprint()
		if _, seen := positions[id]; !seen {
			positions[id] = len(candidates)
			candidates = append(candidates, describe(s, f, id))
		}
		c := &candidates[positions[id]]
		for _, at := range append([]analysis.Related{{Location: f.Location}}, f.Related...) {
			if place := fmt.Sprintf("%s:%d", at.Path, locator.Line(at.Location)); !slices.Contains(c.Files, place) {
				c.Files = append(c.Files, place)
			}
		}
	}
	return candidates
}

func describe(s index.Snapshot, f analysis.Finding, id string) Candidate {
	c := Candidate{
		ID: id, Title: f.Rule.Name + ": " + f.ID, Strength: strengths[f.Severity],
		Context: fmt.Sprintf("declog's rule %s reports this with the severity %s. %s", f.Rule.Name, f.Severity, f.Rule.Summary),
		Present: f.Message, Wanted: "The fault is mended.",
	}
	if r := s.File(f.Path).RecordAt(f.Span.Start); r != nil && r.Title != "" {
		c.Title += " (" + r.Title + ")"
		c.Context += fmt.Sprintf("\n\nIt is in %s, %s.", r.Label, r.Title)
	}
	var ways []string
	for _, fix := range f.Fixes {
		ways = append(ways, fix.Title)
	}
	if ways != nil {
		c.Wanted += " declog offers these ways: " + strings.Join(ways, "; ") + "."
	}
	command := "declog check --no-baseline --rule " + f.Rule.Name
	if s.File(f.Path).Source && f.Rule.Name == "cites-superseded" {
		command += " --code"
	}
	c.Acceptance = []string{fmt.Sprintf("%s no longer reports %s in %s.", command, f.ID, f.Path), "The change brings no new finding."}
	return c
}
