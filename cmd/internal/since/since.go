// Package since compares a workspace with the branch that it will be merged into.
package since

import (
	"cmp"
	"context"

	"declog/analysis"
	"declog/analysis/history"
	"declog/cmd/internal/project"
)

// A Branch is what a project has to do with a ref.
type Branch struct {
	Ref       string
	MergeBase string
	// Findings are those that only a comparison shows: decisions that are undone, and
	// new records whose number the ref's tip has given to another.
	Findings []analysis.Finding
	// Known is the findings of the merge base.
	history.Known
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

	base, err := objects.Counterpart(p.Options(), baseID)
	if err != nil {
		return nil, err
	}
	if p.Env.Code {
		base.LoadCode(ctx)
	}
	pairing := history.Pair(base.Snapshot(), p.Snapshot())
	b = &Branch{Ref: ref, MergeBase: baseID, Known: pairing.Check(p.Env), Findings: pairing.Undone()}

	if added := pairing.NewlyNumbered(); len(added) > 0 && tipID != baseID {
		changed, err := p.Git.Changed(ctx, baseID, tipID)
		if err == nil {
			err = base.Move(ctx, tipID, changed)
		}
		if err != nil {
			return nil, err
		}
		b.Findings = append(b.Findings, history.Collisions(p.Snapshot(), added, base.Snapshot(), ref)...)
	}
	return b, nil
}
