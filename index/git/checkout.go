package git

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"sync"
	"unicode/utf8"

	"declog/index"
	"declog/index/internal/files"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Checkout is the index of a commit. It can move to another, at the cost of what differs.
// It can be read until its Objects are closed.
type Checkout struct {
	*index.Workspace
	objects *Objects
	view    *view
}

// Checkout indexes a commit, given by its id.
func (o *Objects) Checkout(options index.Options, commit string) (*Checkout, error) {
	return o.checkout(options, commit, &view{})
}

// Counterpart is Checkout for a comparison with the work tree. It lacks what a sparse checkout
// leaves out of that, which would otherwise seem removed.
func (o *Objects) Counterpart(options index.Options, commit string) (*Checkout, error) {
	if work := files.NewWorkTree(o.root); work.IsSparse() {
		return o.checkout(options, commit, &view{sparse: work})
	}
	return o.Checkout(options, commit)
}

// checkout indexes what a view shows of a commit.
func (o *Objects) checkout(options index.Options, commit string, v *view) (c *Checkout, err error) {
	if v.Tree, err = o.Tree(commit); err != nil {
		return nil, err
	}
	c, options.Source = &Checkout{objects: o, view: v}, v
	if c.Workspace, err = index.Open(o.ctx, options); err != nil {
		return nil, err
	}
	return c, o.failure()
}

// Move goes to the whole of another commit, given the files in which it differs. Earlier snapshots become invalid.
func (c *Checkout) Move(ctx context.Context, commit string, changed []string) error {
	c.objects.folders.Clear() // or a long history would keep every version of a large folder
	tree, err := c.objects.Tree(commit)
	if err != nil {
		return err
	}
	c.view.Tree = tree
	c.view.texts.Clear()
	if c.view.sparse != nil {
		c.view.sparse, changed = nil, []string{"."}
	}
	var others []string
	for _, file := range changed {
		if text, ok := c.edited(file); ok {
			c.Put(file, text)
		} else if others = append(others, file); c.Snapshot().IsOpen(file) {
			c.Release(file)
		}
	}
	if err := c.Refresh(ctx, others); err != nil {
		return err
	}
	c.Sync(func(index.Snapshot, index.Changes) {})
	return c.objects.failure()
}

// edited returns the new text of a record's file during a replay. Laid over the file as an editor's
// buffer would be, it is parsed only where it changed, and its document is kept for comparing words.
func (c *Checkout) edited(file string) (text string, ok bool) {
	if f := c.Snapshot().File(file); c.view.scope == nil || f == nil || len(f.Records) == 0 {
		return "", false
	}
	text, err := c.view.Read(file, markdown.MaxSize)
	return text, err == nil && utf8.ValidString(text)
}

// A scope is the part of a tree whose markdown is read.
type scope struct {
	paths []string
	flat  bool // the paths are folders, whose subfolders are left out
}

func (s *scope) holds(file string) bool {
	if s.flat {
		return slices.Contains(s.paths, path.Dir(file))
	}
	return slices.ContainsFunc(s.paths, func(held string) bool { return source.Holds(held, file) })
}

// shows reports whether a folder's entry is seen. Other files are, since any may be configuration.
func (s *scope) shows(file string, isDir bool) bool {
	if isDir {
		return !s.flat && s.holds(file) || slices.ContainsFunc(s.paths, func(held string) bool { return source.Holds(file, held) })
	}
	return !record.IsMarkdown(file) || s.holds(file)
}

// A view is the source of a Checkout: the tree that it is at, cut down to a scope or to a sparse checkout.
type view struct {
	*Tree
	scope  *scope          // may be nil
	sparse *files.WorkTree // may be nil
	texts  sync.Map        // by path; a replay reads each changed file twice
}

func (v *view) lacks(file string) bool { return v.sparse != nil && v.sparse.LeavesOut(file) }

func (v *view) List(dir string, limit int) ([]fs.DirEntry, error) {
	entries, err := v.Tree.List(dir, limit)
	if v.scope == nil && v.sparse == nil {
		return entries, err
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool {
		file := path.Join(dir, e.Name())
		return v.lacks(file) || v.scope != nil && !v.scope.shows(file, e.IsDir())
	}), err
}

func (v *view) Read(file string, limit int64) (string, error) {
	if v.lacks(file) {
		return "", v.fail(file, fs.ErrNotExist)
	}
	if v.scope == nil {
		return v.readNear(file, limit)
	}
	if text, ok := v.texts.Load(file); ok {
		return text.(string), nil
	}
	text, err := v.Tree.Read(file, limit)
	if err == nil {
		v.texts.Store(file, text)
	}
	return text, err
}

// readNear is Read for a commit that has most files in common with the work tree. Hashing
// the file there takes less time than asking git, and many can be hashed at once.
func (v *view) readNear(file string, limit int64) (string, error) {
	if e, _, err := v.find(file, files.Follow); err == nil && e.object != "" && e.mode.IsRegular() {
		if text, err := v.disk.Read(file, limit); err == nil && isBlob(text, e.object) {
			return text, nil
		}
	}
	return v.Tree.Read(file, limit)
}
