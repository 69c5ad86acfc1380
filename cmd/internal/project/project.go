// Package project opens the workspace around the working directory, for any front end but the editor.
package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/git"
	"declog/index/source"
)

// A Project is a workspace, the part of it that the user named, and the world around it.
type Project struct {
	*index.Workspace
	Root  string
	Paths []string  // from the root; none means everything
	Git   *git.Repo // nil outside a repository
	Env   analysis.Env

	// Commit is the id of the commit whose files these are, or "" for the work tree.
	Commit string
	// Progress, if set, hears of each commit of a timeline.
	Progress func(done, total int)

	options index.Options
	objects *git.Objects // nil for the work tree
	inquiry *git.Inquiry
	dating  *git.Question
	undated *atomic.Bool
}

// Open indexes the workspace that holds paths, which are as the user typed them.
// Its root is the enclosing git repository, else the working directory.
func Open(ctx context.Context, paths ...string) (*Project, error) {
	p, err := find(paths)
	if err != nil {
		return nil, err
	}
	if p.Git != nil {
		p.options.Repository = git.Branches(ctx, p.Root)
	}
	if p.Workspace, err = index.Open(ctx, p.options); err == nil && p.Git != nil {
		p.inquiry = p.Git.Inquire(ctx)
		p.Env.History = p.inquiry
		p.askForDates()
	}
	return p, err
}

// find returns the project that holds paths, with nothing read yet.
func find(paths []string) (*Project, error) {
	p := &Project{undated: new(atomic.Bool)}
	cwd, err := locate(".")
	if err != nil {
		return nil, err
	}
	var named []string
	for _, typed := range paths {
		abs, err := locate(typed)
		if err != nil {
			return nil, err
		}
		named = append(named, abs)
	}
	p.Root, _ = index.FindRoot(cwd)
	if len(named) > 0 {
		dir := named[0]
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			dir = filepath.Dir(dir)
		}
		// A path in another repository, or far from here, brings its own root.
		if root, inGit := index.FindRoot(dir); inGit && len(named) == 1 || !inside(p.Root, dir) {
			p.Root = root
		}
	}
	follow := index.TextLinks(p.Root)
	for i, abs := range named {
		if !inside(p.Root, abs) {
			return nil, fmt.Errorf("%s is outside the workspace %s; name it in a run of its own", paths[i], p.Root)
		}
		p.Paths = append(p.Paths, follow(p.rel(abs)))
	}
	// Standing in a folder that would be skipped is as good as naming it.
	forced := slices.Clone(p.Paths)
	if inside(p.Root, cwd) && len(named) == 0 {
		forced = append(forced, p.rel(cwd))
	}
	p.Git = git.Open(p.Root)
	p.Env = analysis.Env{Today: analysis.Day(time.Now()), Owner: sync.OnceValue(p.Git.User)}
	p.options = index.Options{Root: p.Root, Named: forced, Rules: analysis.RuleNames()}
	return p, nil
}

// HistoryError returns why the checks so far may have lacked answers from git, or nil.
func (p *Project) HistoryError(ctx context.Context) error {
	if p.Git == nil {
		return nil
	}
	return cmp.Or(p.Git.LacksHistory(ctx), p.inquiry.Err())
}

// Root returns the root that Open would take with no paths.
func Root() (string, error) {
	cwd, err := locate(".")
	root, _ := index.FindRoot(cwd)
	return root, err
}

// locate returns where a path really is, so that no link leads out of the root unseen.
func locate(typed string) (string, error) {
	abs, err := filepath.Abs(typed)
	if err == nil {
		abs, err = filepath.EvalSymlinks(abs)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s does not exist", typed)
	}
	return abs, err
}

func inside(root, abs string) bool {
	rel, err := filepath.Rel(root, abs)
	return err == nil && filepath.IsLocal(rel)
}

func (p *Project) rel(abs string) string {
	rel, _ := filepath.Rel(p.Root, abs)
	return filepath.ToSlash(rel)
}

// Rel returns a typed path, which need not exist, from the root. It is read from the working
// directory, unless it exists only from the root, as the paths in declog's own output do.
func (p *Project) Rel(typed string) string {
	cwd, _ := locate(".")
	abs := filepath.Join(cwd, typed)
	if filepath.IsAbs(typed) {
		abs = typed
	}
	for _, probe := range []func(string) string{filepath.Clean, filepath.Dir} {
		if _, err := os.Lstat(probe(abs)); err == nil {
			break
		}
		if _, err := os.Lstat(probe(filepath.Join(p.Root, typed))); err == nil && !filepath.IsAbs(typed) {
			return path.Clean(filepath.ToSlash(typed))
		}
	}
	return p.rel(abs)
}

// Typed is the inverse of Rel: it returns a path from the root as it is typed in the working directory.
func (p *Project) Typed(file string) string {
	cwd, _ := locate(".")
	typed, _ := filepath.Rel(cwd, filepath.Join(p.Root, file))
	return filepath.ToSlash(typed)
}

// Selects reports whether a path is among those that the user named.
func (p *Project) Selects(file string) bool {
	return len(p.Paths) == 0 || slices.ContainsFunc(p.Paths, func(named string) bool { return source.Holds(named, file) })
}

// Files returns the indexed files that the user named.
func (p *Project) Files() []*index.File { return p.Snapshot().Select(p.Selects) }

// Scope returns what Check covers, for the given rules or else for all.
func (p *Project) Scope(rules []*analysis.Rule) history.Scope {
	return history.Scope{Paths: p.Selects, Rules: rules, Code: p.Env.Code}
}

// Find returns the one record that an id, a PATH or a PATH:LINE names.
func (p *Project) Find(typed string) (*index.Record, error) {
	colon := strings.LastIndexByte(typed, ':') // a drive has one too
	file, line, hasLine := typed[:max(colon, 0)], typed[colon+1:], colon > 0
	if s := p.Snapshot(); s.File(p.Rel(file)) != nil && hasLine {
		typed = p.Rel(file) + ":" + line
	} else if s.File(p.Rel(typed)) != nil {
		typed = p.Rel(typed)
	}
	return navigate.Find(p.Snapshot(), typed)
}

// Build runs a plan against the workspace as it is.
func (p *Project) Build(plan edit.Plan, answer string) (edit.Change, error) {
	return edit.Build(p.Snapshot(), p.Env.Today, answer, plan)
}

// ConfigError returns the mistakes in the configuration, or nil.
func (p *Project) ConfigError() error {
	var problems []error
	for _, problem := range p.Snapshot().Config().Problems {
		problems = append(problems, errors.New(problem.String()))
	}
	return errors.Join(problems...)
}
