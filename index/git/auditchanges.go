package git

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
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
	if base, err := r.Run(ctx, "merge-base", commit, "HEAD"); err == nil {
		commit = strings.TrimSpace(base)
	}
	return r.differing(ctx, commit, files)
}

// differing hashes the files itself, because git status and git diff would run the repository's clean filters.
func (r *Repo) differing(ctx context.Context, commit string, files []string) ([]string, error) {
	blobs := map[string]string{}
	if commit != "" {
		tree, err := r.Run(ctx, "ls-tree", "-r", "-z", commit)
		if err != nil {
			return nil, err
		}
		for entry := range strings.SplitSeq(tree, "\x00") {
			about, file, _ := strings.Cut(entry, "\t")
			blobs[file] = about[strings.LastIndexByte(about, ' ')+1:]
		}
	}
	listed, err := r.Run(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	unignored := slices.Sorted(strings.SplitSeq(listed, "\x00"))
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		_, counts := slices.BinarySearch(unignored, file)
		return !counts || blobs[file] != "" && r.hasBlob(file, blobs[file])
	}), nil
}

// hasBlob reports whether a file holds a blob, as it is or after git's conversion of line ends.
func (r *Repo) hasBlob(file, id string) bool {
	abs := filepath.Join(r.root, filepath.FromSlash(file))
	if info, err := os.Lstat(abs); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := os.ReadFile(abs)
	is := func(data []byte) bool {
		digest := sha1.New()
		if len(id) == 2*sha256.Size {
			digest = sha256.New()
		}
		digest.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
		digest.Write(data)
		return hex.EncodeToString(digest.Sum(nil)) == id
	}
	return err == nil && (is(data) || is(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}
