package wiki

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index/schema"
)

// A Report is the outcome of a validation. Other programs rely on its JSON, in which no list is null.
type Report struct {
	SchemaVersion any `json:"schema_version"`
	Summary       struct {
		Valid        int `json:"valid"`
		Invalid      int `json:"invalid"`
		DuplicateIDs int `json:"duplicate_ids"`
		OrphanRefs   int `json:"orphan_refs"`
	} `json:"summary"`
	Validations struct {
		Decisions []document `json:"decisions"`
		Rules     []document `json:"rules"`
		Events    []event    `json:"events"`
	} `json:"validations"`
	DuplicateIDs []duplicate `json:"duplicate_ids"`
	OrphanRefs   []orphan    `json:"orphan_refs"`
}

type document struct {
	Path    string           `json:"path"`
	Valid   bool             `json:"valid"`
	ID      *string          `json:"id"`
	Project string           `json:"project"`
	Errors  []schema.Problem `json:"errors"`

	parsed *schema.Document
}

type event struct {
	Path   string           `json:"path"`
	Line   int              `json:"line"`
	Valid  bool             `json:"valid"`
	Kind   *string          `json:"kind"`
	Errors []schema.Problem `json:"errors"`
}

type duplicate struct {
	Project string   `json:"project"`
	ID      string   `json:"id"`
	Paths   []string `json:"paths"`
}

type orphan struct {
	In     string `json:"in"`
	Ref    string `json:"ref"`
	Reason string `json:"reason"`
}

// Passed reports whether nothing is invalid, duplicate or orphaned.
func (r *Report) Passed() bool {
	return r.Summary.Invalid+r.Summary.DuplicateIDs+r.Summary.OrphanRefs == 0
}

func newReport(s *schema.Schema, files map[schema.Type][]string, read schema.Reader) *Report {
	r := &Report{SchemaVersion: s.Version, DuplicateIDs: []duplicate{}, OrphanRefs: []orphan{}}
	r.Validations.Decisions = r.checkDocuments(s, files[schema.Decision], read)
	r.Validations.Rules = r.checkDocuments(s, files[schema.Rule], read)
	r.Validations.Events = r.checkEvents(s, files[schema.Event], read)
	r.checkNames(r.documents())
	return r
}

func (r *Report) documents() []document {
	return slices.Concat(r.Validations.Decisions, r.Validations.Rules)
}

func (r *Report) checkDocuments(s *schema.Schema, files []string, read schema.Reader) []document {
	documents := make([]document, len(files))
	for i, file := range files {
		text, err := read(file)
		d := schema.ParseDocument(file, text)
		problems := s.CheckDocument(d.Type, d)
		if err != nil {
			problems = []schema.Problem{schema.Unreadable(err)}
		}
		documents[i] = document{file, len(problems) == 0, orNull(d.ID), d.Project, r.tally(problems), d}
	}
	return documents
}

func (r *Report) checkEvents(s *schema.Schema, files []string, read schema.Reader) []event {
	events := []event{}
	for _, file := range files {
		text, err := read(file)
		if err != nil {
			events = append(events, event{Path: file, Line: 1, Errors: r.tally([]schema.Problem{schema.Unreadable(err)})})
		}
		for line := range s.CheckEvents(text) {
			events = append(events, event{file, line.Number, len(line.Problems) == 0, orNull(line.Kind), r.tally(line.Problems)})
		}
	}
	return events
}

func (r *Report) checkNames(documents []document) {
	paths := map[schema.Name][]string{}
	for _, d := range documents {
		if d.ID != nil {
			paths[d.parsed.Name] = append(paths[d.parsed.Name], d.Path)
		}
	}
	for _, d := range documents {
		if holders := paths[d.parsed.Name]; len(holders) > 1 && holders[0] == d.Path {
			r.DuplicateIDs = append(r.DuplicateIDs, duplicate{d.Project, *d.ID, holders})
		}
		for _, o := range d.parsed.Orphans(func(name schema.Name) bool { return paths[name] != nil }) {
			r.OrphanRefs = append(r.OrphanRefs, orphan{d.Path, o.Ref, o.Reason})
		}
	}
	r.Summary.DuplicateIDs, r.Summary.OrphanRefs = len(r.DuplicateIDs), len(r.OrphanRefs)
}

// tally counts one document or event as valid or not, and returns its problems as a list that is not null.
func (r *Report) tally(problems []schema.Problem) []schema.Problem {
	if len(problems) == 0 {
		r.Summary.Valid++
	} else {
		r.Summary.Invalid++
	}
	return append([]schema.Problem{}, problems...)
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// Table writes a row for each fault, and then the summary.
func (r *Report) Table(w io.Writer) error {
	var text bytes.Buffer
	row := func(fault, where, what, message string) {
		fmt.Fprintf(&text, "%s\t%s\t%s\t%s\n", fault, term.Plain(where), term.Plain(cmp.Or(what, "-")), term.Plain(message))
	}
	if !r.Passed() {
		row("FAULT", "PATH", "FIELD OR ID", "MESSAGE")
	}
	for _, d := range r.documents() {
		for _, e := range d.Errors {
			row("invalid", d.Path, e.Field, e.Message)
		}
	}
	for _, line := range r.Validations.Events {
		for _, e := range line.Errors {
			row("invalid", fmt.Sprintf("%s:%d", line.Path, line.Line), e.Field, e.Message)
		}
	}
	for _, d := range r.DuplicateIDs {
		row("duplicate", d.Paths[0], d.ID, fmt.Sprintf("in project %s, also the id of %s", d.Project, strings.Join(d.Paths[1:], ", ")))
	}
	for _, o := range r.OrphanRefs {
		row("orphan", o.In, o.Ref, o.Reason)
	}
	if !r.Passed() {
		text.WriteByte('\n')
	}
	schema := "Schema"
	if r.SchemaVersion != nil {
		schema = term.Plain(fmt.Sprint("Schema version ", r.SchemaVersion))
	}
	fmt.Fprintf(&text, "%s: %d valid, %d invalid, %s, %s\n", schema, r.Summary.Valid, r.Summary.Invalid,
		report.Count(r.Summary.DuplicateIDs, "duplicate id"), report.Count(r.Summary.OrphanRefs, "orphan reference"))
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := text.WriteTo(columns)
	return cmp.Or(err, columns.Flush())
}
