package since

import (
	"cmp"
	"context"
	"slices"

	"declog/analysis/history"
	"declog/analysis/review"
	"declog/cmd/internal/project"
	"declog/index"
)

// Diff compares a project with its merge base with ref, and returns that commit's id too.
func Diff(ctx context.Context, p *project.Project, ref string) (b review.Branch, baseID string, err error) {
	var entriesErr error
	err = p.Git.Compare(ctx, p.Options(), ref, p.Commit, func(id string, then index.Snapshot, changed []string) {
		if p.Commit == "" {
			var entries []string
			entries, entriesErr = p.Git.ChangedEntries(ctx, id)
			changed = slices.Compact(slices.Sorted(slices.Values(append(entries, changed...))))
		}
		p.LoadCode(ctx)
		b, baseID = review.NewBranch(ref, then, p.Snapshot(), changed), id
	})
	return b, baseID, cmp.Or(err, entriesErr)
}

// Changes returns how the records differ from what they were at a ref, or before a day.
func Changes(ctx context.Context, p *project.Project, when string) (changes []history.Change, err error) {
	err = p.Git.Before(ctx, p.Options(), when, func(then index.Snapshot) { changes = history.Pair(then, p.Snapshot()).Changes() })
	return changes, err
}
