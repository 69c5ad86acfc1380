package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"declog/index/internal/files"
)

// Changed returns the files in which two commits differ, sorted. For "" as the second it takes the work tree,
// whose files it hashes itself, because git status and git diff would run the repository's clean filters.
func (r *Repo) Changed(ctx context.Context, from, to string) ([]string, error) {
	if to != "" {
		out, err := r.run(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--")
		return slices.Sorted(strings.FieldsFuncSeq(out, isNUL)), err
	}
	blobs, err := r.blobs(ctx, from)
	if err != nil {
		return nil, err
	}
	listed, err := r.run(ctx, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	changed := map[string]bool{}
	for file := range blobs {
		changed[file] = true
	}
	for entry := range strings.FieldsFuncSeq(listed, isNUL) {
		tag, file, _ := strings.Cut(entry, " ")
		id, existed := blobs[file]
		const sparse = "S"
		changed[file] = !existed || tag != sparse && id != "" && !r.hasBlob(file, id)
	}
	maps.DeleteFunc(changed, func(_ string, differs bool) bool { return !differs })
	return slices.Sorted(maps.Keys(changed)), nil
}

func isNUL(r rune) bool { return r == 0 }

// blobs returns the id of each file of a commit, and "" for a symbolic link or a submodule.
func (r *Repo) blobs(ctx context.Context, commit string) (map[string]string, error) {
	blobs := map[string]string{}
	if commit == "" {
		return blobs, nil
	}
	tree, err := r.run(ctx, "ls-tree", "-r", "-z", commit)
	for entry := range strings.FieldsFuncSeq(tree, isNUL) {
		about, file, _ := strings.Cut(entry, "\t")
		if blobs[file] = ""; strings.HasPrefix(about, "100") {
			blobs[file] = about[strings.LastIndexByte(about, ' ')+1:]
		}
	}
	return blobs, err
}

// hasBlob reports whether a file holds a blob, as it is or after git's conversion of line ends.
func (r *Repo) hasBlob(file, id string) bool {
	disk := files.Disk(r.root)
	if mode, err := disk.Stat(file, files.NoFollow); err != nil || !mode.IsRegular() {
		return false
	}
	text, err := disk.Read(file, math.MaxInt64)
	return err == nil && (isBlob(text, id) || isBlob(strings.ReplaceAll(text, "\r\n", "\n"), id))
}

func isBlob(text, id string) bool {
	digest := sha1.New()
	if len(id) == 2*sha256.Size {
		digest = sha256.New()
	}
	fmt.Fprintf(digest, "blob %d\x00", len(text))
	_, _ = io.WriteString(digest, text)
	return hex.EncodeToString(digest.Sum(nil)) == id
}

// Ignored returns the untracked files that git ignores, also by the user's own patterns. A folder that
// is ignored as a whole stands for its files, and ends in a slash. r may be nil.
func (r *Repo) Ignored(ctx context.Context) ([]string, error) {
	if r == nil {
		return nil, nil
	}
	out, err := r.run(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return strings.FieldsFunc(out, isNUL), err
}
