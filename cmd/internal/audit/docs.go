package audit

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"declog/analysis/upkeep"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/index"
)

// A DocReport is the outcome of the document audit.
type DocReport struct {
	Version   int                    `json:"version"`
	Documents []upkeep.Document      `json:"documents"`
	Skipped   []Skipped              `json:"skipped"`
	Notes     []string               `json:"notes"`
	Totals    map[upkeep.Verdict]int `json:"totals"`
}

// Docs audits the markdown that the user named, or else that which is uncommitted.
func Docs(ctx context.Context, p *project.Project, recursive bool) (DocReport, error) {
	r := DocReport{Version: version, Documents: []upkeep.Document{}, Skipped: []Skipped{}, Notes: []string{}, Totals: map[upkeep.Verdict]int{}}
	for _, verdict := range upkeep.Verdicts {
		r.Totals[verdict] = 0
	}
	files, err := r.choose(ctx, p, recursive)
	if err != nil || len(files) == 0 {
		return r, err
	}
	auditor := upkeep.NewAuditor(p.Snapshot(), r.readHistory(ctx, p, files))
	for _, f := range files {
		if err := ctx.Err(); err != nil {
			return r, err
		}
		if d, err := auditor.Audit(f); err != nil {
			r.Skipped = append(r.Skipped, Skipped{f.Path, err.Error()})
		} else {
			r.Documents = append(r.Documents, d)
			r.Totals[d.Verdict]++
		}
	}
	if auditor.SourcesCut() {
		r.Notes = append(r.Notes, "the workspace has more source than the audit reads, so documents may restate more than is shown")
	}
	return r, nil
}

func (r *DocReport) choose(ctx context.Context, p *project.Project, recursive bool) (files []*index.File, err error) {
	if files = markdownOf(p); len(p.Paths) == 0 {
		if err = errNoRepository; p.Git != nil {
			files, err = narrow(ctx, files, p.Git.Uncommitted)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot tell which markdown is uncommitted: %w; name the files or folders to audit", err)
		}
		if len(files) == 0 {
			r.Notes = append(r.Notes, "the tree is clean: there is no uncommitted markdown; name files or folders to audit them")
		}
		return files, nil
	}
	all := len(files)
	files = slices.DeleteFunc(files, func(f *index.File) bool {
		return !recursive && !slices.Contains(p.Paths, f.Path) && !slices.Contains(p.Paths, path.Dir(f.Path))
	})
	if all == 0 {
		r.Notes = append(r.Notes, "there is no markdown in "+strings.Join(p.Paths, ", "))
	} else if all > len(files) {
		r.Notes = append(r.Notes, fmt.Sprintf("--recursive would add %s in subfolders", report.Count(all-len(files), "file")))
	}
	return files, nil
}

// readHistory returns what git knows, and notes what it does not.
func (r *DocReport) readHistory(ctx context.Context, p *project.Project, files []*index.File) (h upkeep.History) {
	lacking := func(cause any) { r.Notes = append(r.Notes, fmt.Sprintf("drift and intent may be unknown: %v", cause)) }
	if p.Git == nil {
		lacking(errNoRepository)
		return h
	}
	commits, shallow, err := p.Git.Commits(ctx)
	if err == nil {
		h.Uncommitted, err = p.Git.Uncommitted(ctx, pathsOf(files))
	}
	if err != nil {
		lacking(err)
		return h
	}
	if shallow {
		lacking("this is a shallow clone; `git fetch --unshallow` brings the rest")
	}
	for _, c := range commits {
		h.Commits = append(h.Commits, upkeep.Commit(c))
	}
	h.TextBefore = p.Git.TextBefore
	return h
}

// Text writes the report for a person.
func (r DocReport) Text(w io.Writer) error {
	out := newPrinter(w)
	for _, d := range r.Documents {
		out.document(d)
	}
	for _, note := range r.Notes {
		out.line("note: %s", note)
	}
	var totals []string
	for _, verdict := range upkeep.Verdicts {
		totals = append(totals, fmt.Sprint(r.Totals[verdict], " ", verdict))
	}
	if len(r.Documents)+len(r.Skipped) > 0 {
		out.line("Total: %s: %s; %d skipped.", report.Count(len(r.Documents), "document"), strings.Join(totals, ", "), len(r.Skipped))
	}
	return out.Flush()
}

func (p printer) document(d upkeep.Document) {
	field := func(name, value string) {
		if value != "" {
			p.line("    %-11s %s", name, value)
		}
	}
	if d.Provisional {
		p.heading("%s: %s (provisional)", d.Path, d.Verdict)
	} else {
		p.heading("%s: %s", d.Path, d.Verdict)
	}
	field("why", d.Reason)
	field("point to", d.Target)
	field("regenerate", d.Regenerate)
	field("recheck", d.Recheck)
	field("audience", string(d.Audience))
	field("restates", fmt.Sprintf("%d%%: %d of %s", d.Restates.Percent, d.Restates.Restated, report.Count(d.Restates.Statements, "statement")))
	for _, q := range d.Restates.Quotes {
		field("", fmt.Sprintf("line %d, from %s (%s): %s", q.Line, q.Source, q.Kind, q.Text))
	}
	field("cost", fmt.Sprintf("%s: %s", d.Cost.Level, d.Cost.Evidence))
	field("drift", fmt.Sprintf("%s: %s", d.Drift.Level, d.Drift.Evidence))
	field("owns", report.Count(d.Owns.Count, "fact"))
	for _, q := range d.Owns.Quotes {
		field("", fmt.Sprintf("line %d, %s: %s", q.Line, q.Kind, q.Text))
	}
	for _, note := range d.Notes {
		field("note", note)
	}
	p.line("")
}
