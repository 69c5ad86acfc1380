package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"declog/analysis/leak"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/index"
	"declog/index/config"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A LeakReport is the outcome of the leak audit.
type LeakReport struct {
	Version  int         `json:"version"`
	Findings []Leak      `json:"findings"`
	Skipped  []Skipped   `json:"skipped"`
	Notes    []string    `json:"notes"`
	Summary  LeakSummary `json:"summary"`
}

// A Leak is a passage, or a whole file, that may belong in the wiki.
type Leak struct {
	Path       string `json:"path"`
	Line       int    `json:"line"`
	Excerpt    string `json:"excerpt"`            // exactly as it is on that line
	Sentence   string `json:"sentence,omitempty"` // where it runs past the excerpt
	Signal     string `json:"signal"`
	Content    string `json:"content"` // of the file
	Confidence string `json:"confidence"`
	Sensitive  bool   `json:"sensitive"`
	Action     string `json:"action"`
	Wiki       string `json:"wiki,omitempty"` // the path and line at which the wiki has it
}

// The actions.
const (
	migrate        = "migrate"
	crossReference = "cross-reference-and-delete"
)

// A LeakSummary counts findings, and files by their outcome.
type LeakSummary struct {
	Findings int `json:"findings"`
	Flagged  int `json:"flagged"`
	Clean    int `json:"clean"`
	Skipped  int `json:"skipped"`
}

// LeakOptions narrow or inform the leak audit.
type LeakOptions struct {
	Since string // a ref: only the files changed since count
	Wiki  string // a folder to read as the wiki, which the user has named
}

// Leaks audits the markdown that the user named.
func Leaks(ctx context.Context, p *project.Project, options LeakOptions) (LeakReport, error) {
	r := LeakReport{Version: version, Findings: []Leak{}, Skipped: []Skipped{}, Notes: []string{}}
	boundary, err := r.readBoundary(p.Snapshot())
	if err != nil {
		return r, err
	}
	files := markdownOf(p)
	if options.Since != "" {
		if p.Git == nil {
			return r, fmt.Errorf("cannot tell what changed since %s: %w", options.Since, errNoRepository)
		}
		files, err = narrow(ctx, files, func(ctx context.Context, paths []string) ([]string, error) {
			return p.Git.TouchedSince(ctx, options.Since, paths)
		})
		if err != nil {
			return r, err
		}
	}
	wiki, err := readWiki(p, &boundary, options.Wiki)
	if err != nil && options.Wiki != "" {
		return r, err
	} else if err != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("the wiki was not read in full, so it may already have a passage marked %q: %v", migrate, err))
	}
	auditor := leak.NewAuditor(p.Snapshot(), boundary)
	for _, f := range files {
		if page, err := auditor.Read(f); err != nil {
			r.Skipped = append(r.Skipped, Skipped{f.Path, err.Error()})
		} else {
			r.add(f.Path, page, wiki)
		}
	}
	r.Summary.Findings, r.Summary.Skipped = len(r.Findings), len(r.Skipped)
	return r, nil
}

func (r *LeakReport) readBoundary(s index.Snapshot) (config.Boundary, error) {
	text, err := s.Text(config.Guardrails)
	if errors.Is(err, fs.ErrNotExist) {
		r.Notes = append(r.Notes, config.Guardrails+" is missing, so it names no wiki, no allowlist and no sensitive paths")
		return config.Boundary{}, nil
	} else if err != nil {
		return config.Boundary{}, fmt.Errorf("%s cannot be read: %w", config.Guardrails, err)
	}
	boundary, problems := config.ParseBoundary(text)
	for _, problem := range problems {
		err = errors.Join(err, errors.New(problem.String()))
	}
	return boundary, err
}

func (r *LeakReport) add(file string, page leak.Page, wiki *leak.Wiki) {
	leaks := slices.DeleteFunc(page.Leaks, func(l leak.Leak) bool { return l.Silenced })
	if len(leaks) == 0 {
		r.Summary.Clean++
		return
	}
	r.Summary.Flagged++
	lines := source.NewFileMapper(page.Text, source.Bytes)
	for _, l := range leaks {
		excerpt := l.Excerpt(page.Text)
		out := Leak{
			Path: file, Line: lines.Position(excerpt.Start).Line + 1, Excerpt: excerpt.In(page.Text), Signal: l.Signal,
			Content: string(page.Content), Confidence: l.Confidence.String(), Sensitive: page.Sensitive, Action: migrate,
		}
		if !excerpt.Covers(l.Span.Trim(page.Text)) {
			out.Sentence = l.Sentence(page.Text)
		}
		if path, line, found := wiki.Find(l); found {
			out.Action, out.Wiki = crossReference, fmt.Sprintf("%s:%d", path, line)
		}
		r.Findings = append(r.Findings, out)
	}
}

// Text writes the report for a person.
func (r LeakReport) Text(w io.Writer) error {
	out := newPrinter(w)
	for _, l := range r.Findings {
		where := l.Content + " file"
		if l.Sensitive {
			where += ", sensitive path"
		}
		out.heading("%s:%d: %s, %s confidence (%s)", l.Path, l.Line, l.Signal, l.Confidence, where)
		out.line("    | %s", cmp.Or(l.Sentence, l.Excerpt))
		switch {
		case l.Signal == leak.OutsideAllowlist:
			out.line("    = migrate the file to the wiki, or add it to repo_markdown_allowlist")
		case l.Wiki != "":
			out.line("    = cross-reference and delete: the wiki has it at %s", l.Wiki)
		default:
			out.line("    = migrate it to the wiki")
		}
		out.line("")
	}
	for _, note := range r.Notes {
		out.line("note: %s", note)
	}
	s := r.Summary
	out.line("%s in %s; %d clean, %d skipped.", report.Count(s.Findings, "finding"), report.Count(s.Flagged, "file"), s.Clean, s.Skipped)
	return out.Flush()
}

// readWiki reads the folder that the user named, or else wiki_path. It walks the disk, since a wiki
// is often a submodule or ignored. Only the user can send it outside the root.
func readWiki(p *project.Project, boundary *config.Boundary, named string) (*leak.Wiki, error) {
	wiki, base, dir, shown := new(leak.Wiki), p.Root, boundary.Wiki, ""
	switch {
	case named != "":
		base, dir, shown = named, ".", filepath.ToSlash(named)
		if inside := p.Rel(named); filepath.IsLocal(inside) {
			boundary.Wiki = inside
		}
	case dir == "":
		return wiki, nil
	case !filepath.IsLocal(dir) || !fs.ValidPath(dir):
		return wiki, fmt.Errorf("wiki_path %q is outside the workspace; name a checkout of it with --wiki", dir)
	}
	root, err := os.OpenRoot(base)
	if err != nil {
		return wiki, err
	}
	defer func() { _ = root.Close() }()
	return wiki, fs.WalkDir(root.FS(), dir, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !record.IsMarkdown(file):
			return nil
		}
		if info, err := entry.Info(); err != nil || info.Size() > markdown.MaxSize {
			return err
		}
		text, err := root.ReadFile(file)
		wiki.Add(path.Join(shown, file), string(text))
		return err
	})
}
