package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"declog/index/internal/files"
)

var errNoRepo = errors.New("this is not a git repository")

// Fork returns the commit that a ref names, and the last one that the work tree shares with it.
// Its errors say what is missing. r may be nil.
func (r *Repo) Fork(ctx context.Context, ref string) (tip, mergeBase string, err error) {
	return r.forkOf(ctx, ref, "")
}

// forkOf is Fork for a commit, given by its id, in place of the work tree, which "" stands for.
func (r *Repo) forkOf(ctx context.Context, ref, commit string) (tip, mergeBase string, err error) {
	if tip, err = r.At(ctx, ref); err != nil {
		return "", "", err
	}
	names := []string{commit}
	if commit == "" {
		names = []string{"HEAD", "MERGE_HEAD"} // during a merge, the work tree descends from both
	}
	heads := []string{}
	for _, name := range names {
		head, err := r.commit(ctx, name)
		if err != nil {
			return "", "", err
		}
		if head != "" {
			heads = append(heads, head)
		}
	}
	if len(heads) == 0 {
		return "", "", errors.New("this branch has no commit yet")
	}
	if mergeBase, err = r.query(ctx, append([]string{"merge-base", tip}, heads...)...); err == nil && mergeBase == "" {
		err = r.lacks(fmt.Sprintf("%.12s has no merge base with %q", names[0], ref), "name a branch that shares its history")
	}
	return tip, mergeBase, err
}

// commit returns the id of the commit that a ref names, or "".
func (r *Repo) commit(ctx context.Context, ref string) (string, error) {
	if strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") { // an option, or an exclusion
		return "", nil
	}
	return r.query(ctx, "rev-parse", "--verify", "--quiet", ref+"^{commit}")
}

// query runs a command that prints one line, or exits with 1 when there is no answer.
func (r *Repo) query(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// LacksHistory returns why the repository's past is not all to be had, or nil.
func (r *Repo) LacksHistory(context.Context) error {
	if _, err := exec.LookPath("git"); err != nil {
		return ErrMissing
	}
	if r.isShallow() {
		return errors.New("this clone is shallow; `git fetch --unshallow` completes it")
	}
	return nil
}

func (r *Repo) isShallow() bool {
	_, shared := files.GitFolders(files.Disk(r.root))
	return files.Exists(files.Disk(r.root), shared+"/shallow")
}

// lacks explains missing history, for which a shallow clone is the likeliest cause.
func (r *Repo) lacks(what, advice string) error {
	if r.isShallow() {
		return fmt.Errorf("%s in this shallow clone; fetch the whole history of both branches, as with `git fetch --unshallow` or, in GitHub Actions, \"fetch-depth: 0\"", what)
	}
	return fmt.Errorf("%s; %s", what, advice)
}
