package git

import (
	"cmp"
	"context"
	"sync"

	"declog/index"
)

// Compare calls read with the merge base of a ref and a commit, which is given by its id or is "" for
// the work tree, and with the files that have changed since. r may be nil.
func (r *Repo) Compare(ctx context.Context, options index.Options, ref, commit string, read func(baseID string, base index.Snapshot, changed []string)) error {
	_, baseID, err := r.forkOf(ctx, ref, commit)
	if err != nil {
		return err
	}
	// The work tree is hashed while the base is indexed.
	compare := sync.OnceValues(func() ([]string, error) { return r.Changed(ctx, baseID, commit) })
	go func() { _, _ = compare() }()
	viewErr := r.view(ctx, options, baseID, commit == "", func(base index.Snapshot) {
		if changed, err := compare(); err == nil {
			read(baseID, base, changed)
		}
	})
	_, err = compare()
	return cmp.Or(err, viewErr)
}

// Before calls read with the Counterpart of the work tree at a ref, or before a day began, which may be with no files. r may be nil.
func (r *Repo) Before(ctx context.Context, options index.Options, when string, read func(index.Snapshot)) error {
	commit, err := r.moment(ctx, when, 0)
	if err != nil {
		return err
	} else if commit != "" {
		return r.view(ctx, options, commit, true, read)
	}
	if err = r.LacksHistory(ctx); err == nil {
		read(index.New(options).Snapshot())
	}
	return err
}

func (r *Repo) view(ctx context.Context, options index.Options, commit string, besideWorkTree bool, read func(index.Snapshot)) error {
	objects, err := r.Objects(ctx)
	if err != nil {
		return err
	}
	checkout := objects.Checkout
	if besideWorkTree {
		checkout = objects.Counterpart
	}
	at, err := checkout(options, commit)
	if err == nil {
		read(at.Snapshot())
	}
	return cmp.Or(objects.Close(), err)
}

// Base returns the branch that this one will most likely be merged into, or else HEAD. r may be nil.
func (r *Repo) Base(ctx context.Context) string {
	if r == nil {
		return "HEAD"
	}
	return append(r.mains(ctx), "HEAD")[0]
}
