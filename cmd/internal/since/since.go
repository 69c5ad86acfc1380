// Package since compares a workspace with the branch that it will be merged into.
package since

import (
	"cmp"
	"context"

	"declog/analysis"
	"declog/cmd/internal/baseline"
	"declog/cmd/internal/project"
	"declog/index"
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
func Open(ctx context.Context, p *project.Project, ref string) (b *Branch, err error) {
	tipID, baseID, err := p.Git.Fork(ctx, ref)
	if err != nil {
		return nil, err
	}
	objects, err := p.Git.Objects(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(objects.Close(), err) }()

	b = &Branch{Ref: ref, MergeBase: baseID, now: p.Snapshot()}
	base, err := p.At(ctx, objects, baseID)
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
		tip, err := p.At(ctx, objects, tipID)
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
