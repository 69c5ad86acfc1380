// Package since compares a workspace with the branch that it will be merged into.
package since

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"declog/analysis"
	"declog/cmd/internal/baseline"
	"declog/cmd/internal/project"
	"declog/index"
	"declog/index/record"
)

// A Branch is what a project has to do with a ref.
type Branch struct {
	Ref       string
	MergeBase string
	// Collisions are the new records whose number the ref's tip has given to another.
	Collisions []analysis.Finding

	now   index.Snapshot
	known []baseline.Entry // the findings of the merge base, under today's names
}

// Open checks the project as it was at its merge base with ref, and looks at the ref's tip.
func Open(ctx context.Context, p *project.Project, ref string) (*Branch, error) {
	tipID, baseID, err := p.Git.Fork(ctx, ref)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "declog-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	b := &Branch{Ref: ref, MergeBase: baseID, now: p.Snapshot()}
	base, err := export(ctx, p, baseID, scratch)
	if err != nil {
		return nil, err
	}
	if p.Env.Code {
		base.LoadCode(ctx)
	}
	then := base.Snapshot()
	moved := findMoves(then, b.now)
	files := then.Files()
	for i, f := range files {
		// A file that the user names is checked more closely, whatever it was called then.
		if current := b.now.File(moved.file(f.Path)); current != nil && current.Named && !f.Named && f.Log == nil {
			named := *f
			named.Named, files[i] = true, &named
		}
	}
	for _, f := range analysis.Check(then, p.Env, files...) {
		b.known = append(b.known, moved.entry(f))
	}

	if added := addedRecords(then, b.now); len(added) > 0 && tipID != baseID {
		tip, err := export(ctx, p, tipID, scratch)
		if err != nil {
			return nil, err
		}
		b.Collisions = collisions(b.now, added, tip.Snapshot(), ref)
	}
	return b, nil
}

// Split parts the project's findings into those that the merge base had, and the rest.
func (b *Branch) Split(findings []analysis.Finding) (old, fresh []analysis.Finding) {
	unmoved := newMoves(b.now, b.now)
	found := make([]baseline.Entry, len(findings))
	for i, f := range findings {
		found[i] = unmoved.entry(f)
	}
	isKnown, _ := baseline.Match(b.known, found)
	for i, f := range findings {
		if isKnown[i] {
			old = append(old, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	return old, fresh
}

// export indexes a commit in a folder under scratch.
func export(ctx context.Context, p *project.Project, commit, scratch string) (*index.Workspace, error) {
	root := filepath.Join(scratch, commit, filepath.Base(p.Root)) // the root's name can make it a log
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	if err := p.Git.Export(ctx, commit, root, contentMatters(p.Snapshot())); err != nil {
		return nil, err
	}
	named := p.Paths
	if len(named) == 0 {
		named = []string{p.Rel(".")}
	}
	return index.Open(ctx, index.Options{Root: root, Named: named, Rules: analysis.RuleNames()})
}

// contentMatters picks the files of another commit that can bear on today's findings:
// markdown, settings and schemas, and the source files that are checked today, under any name.
func contentMatters(now index.Snapshot) func(file string) bool {
	checked := map[string]bool{}
	for _, f := range now.Files() {
		checked[path.Ext(f.Path)] = true
	}
	return func(file string) bool {
		extension := path.Ext(file)
		if record.IsMarkdown(file) || strings.HasPrefix(path.Base(file), ".") || slices.Contains([]string{".json", ".yaml", ".yml"}, extension) {
			return true
		}
		if now.File(file) != nil || now.Config().Reads(file) {
			return true
		}
		if !checked[extension] {
			return false
		}
		exists, _ := now.Stat(file)
		return !exists
	}
}
