package git

import (
	"context"
	"strings"
)

// Origin returns the address of the remote named origin, or "". It may hold credentials.
func (r *Repo) Origin(ctx context.Context) (string, error) {
	return r.query(ctx, "config", "--get", "remote.origin.url")
}

// PathsAt returns the files and folders of a commit, with "." for its root.
func (r *Repo) PathsAt(ctx context.Context, commit string) (map[string]bool, error) {
	out, err := r.run(ctx, "ls-tree", "-r", "-t", "-z", "--name-only", commit)
	paths := map[string]bool{".": true}
	for file := range strings.FieldsFuncSeq(out, func(c rune) bool { return c == 0 }) {
		paths[file] = true
	}
	return paths, err
}
