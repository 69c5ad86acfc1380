package git

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Uncommitted returns those of some files that are new, or differ from HEAD.
func (r *Repo) Uncommitted(ctx context.Context, files []string) ([]string, error) {
	head, err := r.commit(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	return r.differing(ctx, head, files)
}

// TouchedSince returns those of some files that are new, or differ from where HEAD left a ref.
func (r *Repo) TouchedSince(ctx context.Context, ref string, files []string) ([]string, error) {
	commit, err := r.commit(ctx, ref)
	if err != nil {
		return nil, err
	}
	if commit == "" {
		return nil, fmt.Errorf("git knows no commit %q; in a shallow clone, fetch it first", ref)
	}
	if base, err := r.run(ctx, "merge-base", commit, "HEAD"); err == nil {
		commit = strings.TrimSpace(base)
	}
	return r.differing(ctx, commit, files)
}

func (r *Repo) differing(ctx context.Context, commit string, files []string) ([]string, error) {
	changed, err := r.Changed(ctx, commit, "")
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		_, differs := slices.BinarySearch(changed, file)
		return !differs
	}), err
}
