// Package tree knows which paths of a workspace exist, and which of them declog skips.
package tree

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"declog/index/config"
	"declog/index/internal/files"
	"declog/index/record"
	"declog/index/source"
)

// A Tree is the files under a root. It lists a folder only when asked, and remembers the answer.
// Its methods are safe for concurrent use.
type Tree struct {
	source  files.Source
	config  *config.Config
	named   []string
	shallow bool

	mu       sync.Mutex
	ignores  ignores
	listings map[string]*listing
	walked   map[string][]fs.DirEntry // by Scan, until a listing is made of them or a file changes
	scanned  []string                 // the files that Scan saw, until all is made of them or one changes
	all      []string
	byBase   map[string][]string
	answers  *sync.Map // what Any has found of all
}

// New returns the tree of a source. Named paths are never skipped. A shallow tree has no subfolders.
func New(from files.Source, c *config.Config, named []string, shallow bool) *Tree {
	return &Tree{source: from, config: c, named: named, shallow: shallow, ignores: newIgnores(from), listings: map[string]*listing{}}
}

// Stat reports whether a path exists in exactly this letter case, and whether it is a folder.
func (t *Tree) Stat(file string) (exists, isDir bool) {
	name := path.Base(file)
	if file == "." || name == ".." {
		return true, true
	}
	dir := path.Dir(file)
	if !t.isFolder(dir) {
		return false, false
	}
	isDir, exists = t.listing(dir).isDir[name]
	return exists, isDir
}

// isFolder takes a clean path, which spares it cleaning each one above.
func (t *Tree) isFolder(dir string) bool {
	above, name := path.Split(dir)
	above = cmp.Or(strings.TrimSuffix(above, "/"), ".")
	return dir == "." || name == ".." || t.isFolder(above) && t.listing(above).isDir[name]
}

// List returns the names in a folder, sorted. A folder's name ends in a slash.
func (t *Tree) List(dir string) []string { return t.listing(dir).sorted() }

// Respelled returns the names in a folder that differ from one only in letter case, zero padding or .md.
func (t *Tree) Respelled(dir, name string) []string {
	return t.listing(dir).bySpelling()[spelling(name)]
}

// Retitled returns the names in a folder that differ from one only in their record number.
func (t *Tree) Retitled(dir, name string) []string { return t.listing(dir).byTitle()[title(name)] }

func (t *Tree) listing(dir string) *listing {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.listings[dir] == nil {
		entries, known := t.walked[dir]
		if delete(t.walked, dir); !known {
			entries, _ = t.source.List(dir, 0) // a folder that cannot be read holds nothing to link to
		}
		t.listings[dir] = newListing(t.source, dir, entries)
	}
	return t.listings[dir]
}

// All returns every file that is not skipped, sorted.
func (t *Tree) All() []string {
	all, _, _ := t.everything()
	return all
}

// Any reports whether some file of All matches. It remembers the answer to a question until a file comes or goes.
func (t *Tree) Any(question string, matches func(file string) bool) bool {
	all, _, answers := t.everything()
	found, known := answers.Load(question)
	if !known {
		found, _ = answers.LoadOrStore(question, slices.ContainsFunc(all, matches))
	}
	return found.(bool)
}

// Named returns the files with a base name, in any letter case, or with the extension in "*.ext".
func (t *Tree) Named(base string) []string {
	_, byBase, _ := t.everything()
	return byBase[strings.ToLower(base)]
}

func (t *Tree) everything() ([]string, map[string][]string, *sync.Map) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byBase == nil {
		t.byBase, t.answers = map[string][]string{}, new(sync.Map)
		defer t.ignores.load()()
		if t.scanned == nil {
			w := walker{Tree: t, wants: func(string) bool { return false }}
			w.walk()
			t.scanned = w.seen
		}
		t.all, t.scanned = slices.DeleteFunc(t.scanned, t.skipsFile), nil
		slices.Sort(t.all)
		for _, file := range t.all {
			base := strings.ToLower(path.Base(file))
			t.byBase[base] = append(t.byBase[base], file)
			t.byBase["*"+path.Ext(base)] = append(t.byBase["*"+path.Ext(base)], file)
		}
	}
	return t.all, t.byBase, t.answers
}

// Forget drops what is remembered of a path that changed on disk, and reports whether
// an earlier answer may now be wrong.
func (t *Tree) Forget(file string) (stale bool) {
	if record.IsMarkdown(file) { // a checkout may have brought it
		t.mu.Lock()
		t.ignores.tracked = nil
		t.mu.Unlock()
	}
	mode, err := t.source.Stat(file, files.NoFollow)
	isFile := err == nil && mode.IsRegular()
	skipped := t.Skips(file, err == nil && mode.IsDir())
	t.mu.Lock()
	defer t.mu.Unlock()
	t.scanned, t.walked = nil, nil
	if _, known := slices.BinarySearch(t.all, file); t.byBase != nil && !skipped && (!isFile || !known) {
		t.all, t.byBase, stale = nil, nil, true
	}
	if parent := t.listings[path.Dir(file)]; parent != nil {
		if wasDir, known := parent.isDir[path.Base(file)]; known && !wasDir && isFile {
			return stale
		}
	}
	for dir, listed := range t.listings {
		below, isAbove := strings.CutPrefix(file, dir+"/")
		if dir == "." {
			below, isAbove = file, true
		}
		next, _, deeper := strings.Cut(below, "/")
		if source.Holds(file, dir) || isAbove && (!deeper || !listed.isDir[next] || !files.IsDir(t.source, path.Join(dir, next))) {
			delete(t.listings, dir)
			stale = true
		}
	}
	return stale
}
