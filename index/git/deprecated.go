package git

import (
	"cmp"
	"context"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
)

// LastMessage returns the message of the last commit that touched a path.
//
// Deprecated: use Inquire or Follow, which take a context and report git's failures.
func (r *Repo) LastMessage(file string) string { return r.facts.LastMessage(file) }

// Fate reports whether a missing path once existed, and its name today if it was moved.
//
// Deprecated: use Inquire or Follow, which take a context and report git's failures.
func (r *Repo) Fate(file string) (existed bool, movedTo string) { return r.facts.Fate(file) }

// Export writes the tree of a commit, given by its id, into an empty folder. Only the files that
// wanted picks, or that links among them lead to, get their content; the others merely exist.
//
// Deprecated: read the commit in place, through Objects.
func (r *Repo) Export(ctx context.Context, commit, dir string, wanted func(file string) bool) (err error) {
	root, err := os.OpenRoot(dir) // no path in the tree leads out of dir, by .. or by a link
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	objects, err := r.Objects(ctx)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(objects.Close(), err) }() // Close reports the reads that failed
	tree, err := objects.Tree(commit)
	if err != nil {
		return err
	}
	blobs, linked := map[string]string{}, map[string]bool{}
	var walk func(dir string, folder entry)
	walk = func(dir string, folder entry) { // a name that this system cannot hold is missing from the work tree too
		entries, _ := objects.list(folder)
		for _, e := range entries {
			switch e, file := e.(entry), path.Join(dir, e.Name()); e.mode {
			case fs.ModeDir:
				_ = root.Mkdir(file, 0o700)
				walk(file, e)
			case fs.ModeSymlink:
				_, target, _ := objects.read(e.object, maxLinkSize)
				if root.Symlink(filepath.FromSlash(target), file) != nil {
					_ = root.WriteFile(file, nil, 0o600)
				} else if wanted(file) {
					linked[path.Join(dir, target)] = true
				}
			default:
				blobs[file] = e.object
			}
		}
	}
	walk(".", tree.root)
	for file, object := range blobs {
		if !wanted(file) && !linked[file] {
			_ = root.WriteFile(file, nil, 0o600)
		} else if _, text, err := objects.read(object, math.MaxInt); err != nil {
			return err
		} else if err := root.WriteFile(file, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
