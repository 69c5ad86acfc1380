// Package upkeep asks whether a document earns its upkeep. It gathers the evidence, and leans
// towards keeping: a wrong "keep" costs some reading, and a wrong "delete" may lose a reason for good.
package upkeep

import (
	"errors"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Document is the evidence on one file, and the verdict that follows from it.
type Document struct {
	Path        string  `json:"path"`
	Verdict     Verdict `json:"verdict"`
	Provisional bool    `json:"provisional"`
	Reason      string  `json:"reason"`
	Target      string  `json:"target,omitempty"`     // of a pointer
	Regenerate  string  `json:"regenerate,omitempty"` // of a cache: the way to write it again,
	Recheck     string  `json:"recheck,omitempty"`    // or when to check it

	Audience Audience    `json:"audience"`
	Restates Restatement `json:"restates"`
	Cost     Reading     `json:"cost"`
	Drift    Reading     `json:"drift"`
	Owns     Facts       `json:"owns"`
	Notes    []string    `json:"notes"`
}

// A Reading is a level, and the evidence for it.
type Reading struct {
	Level    Level  `json:"level"`
	Evidence string `json:"evidence"`
}

// A Level is a degree of cost or risk.
type Level string

// The levels.
const (
	Unknown Level = "unknown"
	Low     Level = "low"
	Medium  Level = "medium"
	High    Level = "high"
)

// A Quote is a passage of the document, on one line.
type Quote struct {
	Line   int    `json:"line"`
	Text   string `json:"text"`
	Kind   string `json:"kind"`
	Source string `json:"source,omitempty"` // what a restatement restates
}

// maxQuotes is how many passages a reading quotes, and maxQuote the bytes of each.
const maxQuotes, maxQuote = 5, 300

// An Auditor judges the documents of one snapshot. It is not safe for concurrent use.
type Auditor struct {
	snapshot index.Snapshot
	history  History
	sources  *sources
	holders  map[uint64][]string // the documents that have each sentence
	lengths  map[string]int      // the number of sentences in each document
}

// NewAuditor returns an auditor, which reads the sources only once a document needs them.
func NewAuditor(s index.Snapshot, history History) *Auditor {
	return &Auditor{snapshot: s, history: history, sources: &sources{snapshot: s}}
}

// SourcesCut reports whether the workspace had more source than the auditor compared documents with.
func (a *Auditor) SourcesCut() bool { return a.sources.cut }

// A page is a document under audit.
type page struct {
	*index.File
	doc       *markdown.Document
	lines     *source.Mapper
	sentences []prose.Sentence
	searches  int // of the sources, so far
}

func (p *page) line(span source.Span) int { return p.lines.Position(span.Start).Line + 1 }

func (p *page) quote(span source.Span, kind, from string) Quote {
	return Quote{p.line(span), prose.Clip(prose.Flat(span.In(p.doc.Text)), maxQuote), kind, from}
}

// Audit judges a markdown file. An error is the reason to skip it.
func (a *Auditor) Audit(f *index.File) (Document, error) {
	if err := outOfScope(f); err != nil {
		return Document{}, err
	}
	doc, err := a.snapshot.Document(f)
	if err != nil {
		return Document{}, err
	}
	p := &page{File: f, doc: doc, lines: source.NewFileMapper(doc.Text, source.Bytes), sentences: prose.Sentences(doc)}
	statements := a.statements(p)
	d := Document{Path: f.Path, Audience: a.audience(f), Owns: owned(p, statements), Restates: restated(p, statements), Notes: a.copies(p)}
	d.Cost = cost(d)
	d.Drift = a.history.drift(f.Path, statements)
	a.decide(&d, p, statements)
	return d, nil
}

func outOfScope(f *index.File) error {
	hasFolder := func(names ...string) bool {
		return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(f.Path)), "/"), func(dir string) bool { return slices.Contains(names, strings.Trim(dir, "_.")) })
	}
	stem := strings.ToLower(record.Stem(path.Base(f.Path)))
	switch {
	case hasFolder("testdata", "fixture", "fixtures", "test-fixtures", "snapshots", "golden"):
		return errors.New("a fixture")
	case len(f.Records) > 0:
		return nil
	case f.Template, strings.HasSuffix(stem, "template"), hasFolder("template", "templates", "issue_template", "pull_request_template"):
		return errors.New("a template")
	}
	return nil
}
