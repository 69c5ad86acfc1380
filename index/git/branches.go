package git

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"declog/index"
)

// Branches returns the index.Repository of root, which need not be a repository yet. It stops with ctx.
func Branches(ctx context.Context, root string) index.Repository { return branches{ctx, &Repo{root}} }

type branches struct {
	ctx context.Context
	*Repo
}

func (b branches) exists() bool { return Open(b.root) != nil }

// maxDeletions is how many of a log's latest commits are searched for deleted records. Only the numbers
// above today's highest matter, and the log has long since passed those that it lost earlier.
const maxDeletions = "100"

func (b branches) Elsewhere(paths []string, lines bool) ([]index.Trace, error) {
	if !b.exists() {
		return nil, nil
	}
	ctx, cancel := context.WithTimeoutCause(b.ctx, patience, errSlow)
	defer cancel()
	var deleted []index.Trace
	var deletedErr error
	var wg sync.WaitGroup
	wg.Go(func() {
		deleted, deletedErr = b.traces(ctx, paths, lines, "D-", "--format=", "--max-count="+maxDeletions, "HEAD")
	})
	added, err := b.traces(ctx, paths, lines, "A+", "--format=%x01%S", "--branches", "--remotes", "--not", "HEAD")
	wg.Wait()
	return append(deleted, added...), cmp.Or(err, deletedErr)
}

// traces returns the paths or the lines that git marks with one of some signs, in the commits that args choose.
func (r *Repo) traces(ctx context.Context, paths []string, lines bool, signs string, args ...string) (found []index.Trace, err error) {
	// With -c a merge shows what neither parent had, such as a record that it renumbered.
	shown := []string{"log", "-c", "--no-renames", "--ignore-missing", "--name-status"}
	if lines {
		shown = append(shown[:len(shown)-1], "--patch", "--unified=0")
	}
	out, err := r.run(ctx, slices.Concat(shown, args, []string{"--"}, paths)...)
	branch := ""
	for line := range strings.SplitSeq(out, "\n") {
		if name, ok := strings.CutPrefix(line, "\x01"); ok {
			branch = name
		} else if text := strings.TrimLeft(line, signs); text != line {
			text = strings.TrimSpace(text)
			if unquoted, err := strconv.Unquote(text); err == nil { // a path with other letters than ASCII's
				text = unquoted
			}
			found = append(found, index.Trace{Text: text, Branch: branch})
		}
	}
	return found, err
}
