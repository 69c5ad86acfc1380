package github

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/analysis/review"
	"declog/cmd/internal/term"
	"declog/index"
	"declog/index/lazy"
	"declog/index/source"
)

// GitHub's limits, in characters.
const (
	maxTitle = 256
	maxBody  = 65536
)

const notGiven = "Not given."

// A Draft is a candidate as GitHub will get it, and what became of it.
type Draft struct {
	Title, Body string
	Labels      []string
	// Outcome is empty until the draft is settled.
	Outcome Outcome
	Why     string // markdown

	key     string // in the body's marker, by which a later run knows the issue
	byTitle bool   // the candidate has no id
}

// An Outcome is what became of a candidate.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Duplicate Outcome = "duplicate"
	Skipped   Outcome = "skipped"
)

// Skip settles a draft without filing it.
func (d *Draft) Skip(why string) { d.Outcome, d.Why = Skipped, literal(source.Clip(why, 500)) }

var (
	marker     = lazy.Regexp(`(?m)^<!-- declog:([0-9a-f]+) -->`)
	lineSuffix = lazy.Regexp(`:\d+$`)
)

// NewBatch drafts the issue for each candidate. The snapshot should have its code loaded.
func NewBatch(s index.Snapshot, candidates []Candidate, labels []string) (batch Batch) {
	w := writer{s, map[string][]navigate.Tied{}}
	for _, c := range candidates {
		d := &Draft{Title: source.Clip(oneLine(c.Title), maxTitle), byTitle: c.ID == ""}
		d.key = fmt.Sprintf("%.16x", sha256.Sum256([]byte(cmp.Or(c.ID, strings.ToLower(d.Title)))))
		d.Body = fmt.Sprintf("<!-- declog:%s -->\n\n%s", d.key, w.body(c))
		for _, label := range slices.Concat(labels, c.Labels) {
			if label = oneLine(label); label != "" && !slices.Contains(d.Labels, label) {
				d.Labels = append(d.Labels, label)
			}
		}
		if d.Title == "" {
			d.Skip("it has no title")
		} else if len([]rune(d.Body)) > maxBody {
			d.Skip(fmt.Sprintf("its body is longer than the %d characters that GitHub takes", maxBody))
		}
		batch = append(batch, d)
	}
	return batch
}

type writer struct {
	snapshot index.Snapshot
	reasons  map[string][]navigate.Tied // by path
}

func (w writer) body(c Candidate) string {
	var sections []string
	section := func(heading, markdown, otherwise string) {
		sections = append(sections, fmt.Sprintf("## %s\n\n%s\n", heading, cmp.Or(markdown, otherwise)))
	}
	section("Context", paragraphs(c.Context), notGiven)
	section("Recommendation", literal(c.Strength), worthALook)
	section("Files", list("- ", c.Files, code), notGiven)
	section("Present state", paragraphs(c.Present), notGiven)
	section("Wanted state", paragraphs(c.Wanted), notGiven)
	section("Acceptance criteria", list("- [ ] ", c.Acceptance, literal), notGiven)
	section("Governing records", list("- ", w.governing(c.Files), literal), "No record in force governs these files.")
	return strings.Join(sections, "\n")
}

// governing describes each record in force that governs one of the files.
func (w writer) governing(files []string) (lines []string) {
	var seen []*index.Record
	for _, file := range files {
		if file = path.Clean(lineSuffix().ReplaceAllString(file, "")); !filepath.IsLocal(file) {
			continue
		}
		if _, asked := w.reasons[file]; !asked {
			w.reasons[file] = navigate.Ties(w.snapshot, []string{file})
		}
		for _, reason := range w.reasons[file] {
			if r := reason.Record; !navigate.IsRejected(r) && !slices.Contains(seen, r) {
				seen = append(seen, r)
				lines = append(lines, fmt.Sprintf("%s, %s (%s): %s", r.Label, r.Title, r.File.Path, strings.Join(reason.How(), "; ")))
			}
		}
	}
	return lines
}

// maxItems keeps a list readable, and a body within GitHub's limit.
const maxItems = 50

func list(bullet string, items []string, format func(string) string) string {
	var lines []string
	for _, item := range items[:min(len(items), maxItems)] {
		lines = append(lines, bullet+format(item))
	}
	if len(items) > maxItems {
		lines = append(lines, fmt.Sprintf("%sand %d more", bullet, len(items)-maxItems))
	}
	return strings.Join(lines, "\n")
}

var blankLine = lazy.Regexp(`\n\s*\n`)

// oneLine returns text without line ends, runs of spaces or control codes.
func oneLine(text string) string { return term.Plain(strings.Join(strings.Fields(text), " ")) }

// literal returns one line of markdown that shows text as it is, and notifies no one.
func literal(text string) string { return review.Literal(oneLine(text)) }

// paragraphs is literal for a text whose blank lines matter.
func paragraphs(text string) string {
	parts := blankLine().Split(strings.TrimSpace(text), -1)
	for i, part := range parts {
		parts[i] = literal(part)
	}
	return strings.Join(parts, "\n\n")
}

// code returns text as a code span.
func code(text string) string { return review.Code(oneLine(text)) }

// cell keeps markdown inside one cell of a table.
func cell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }
