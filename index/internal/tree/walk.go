package tree

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"declog/index/config"
	"declog/index/internal/files"
	"declog/index/internal/naming"
	"declog/index/parallel"
	"declog/index/source"
)

// A Walk is what a walk found.
type Walk struct {
	Files      []string
	Dirs       []string
	Unreadable map[string]error // folders
}

type walker struct {
	*Tree
	Walk
	wants func(name string) bool
	visit func(dir string) // may be nil
	first bool             // ignore files and other tools' settings are not yet read
	seen  []string         // every file in the folders that it entered, skipped or not
}

// Scan walks the whole tree for the files whose name it wants, and reads ignore files and
// other tools' settings on its way. Call it once, before any other method.
func (t *Tree) Scan(wants func(name string) bool, visit func(dir string)) Walk {
	defer t.ignores.load()()
	w := walker{Tree: t, wants: wants, visit: visit, first: true}
	t.walked = map[string][]fs.DirEntry{}
	w.walk()
	t.scanned = w.seen
	return w.Walk
}

// Approach is Scan for one file: it reads only the ignore files and settings above it.
func (t *Tree) Approach(file string) {
	if file != "." {
		dir := path.Dir(file)
		t.Approach(dir)
		for _, name := range append([]string{".gitignore"}, config.ForeignNames...) {
			if files.Exists(t.source, path.Join(dir, name)) {
				t.honour(dir, name)
			}
		}
	}
}

// walk lists all the folders of one depth side by side, since listing is most of its work.
func (w *walker) walk() {
	for dirs := []string{"."}; len(dirs) > 0; {
		for i := 0; w.visit != nil && i < len(dirs); i++ {
			w.visit(dirs[i])
		}
		entries, errs := make([][]fs.DirEntry, len(dirs)), make([]error, len(dirs))
		parallel.Each(context.Background(), len(dirs), func(i int) { entries[i], errs[i] = w.source.List(dirs[i], 0) })
		var below []string
		for i, dir := range dirs {
			found := len(w.Files)
			if below = append(below, w.enter(dir, entries[i], errs[i])...); len(w.Files) > found { // links mostly lead there
				w.walked[dir] = entries[i]
			}
		}
		dirs = below
	}
	slices.SortFunc(w.Files, depthFirst)
	slices.SortFunc(w.Dirs[1:], depthFirst) // the root stays first
}

// depthFirst orders paths by the name of each part, so "a/b.md" comes before "a.md".
func depthFirst(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	switch {
	case i == len(a) || i == len(b):
		return len(a) - len(b)
	case a[i] == '/':
		return -1
	case b[i] == '/':
		return 1
	}
	return int(a[i]) - int(b[i])
}

// enter takes in the listing of a folder, and returns the subfolders to walk.
func (w *walker) enter(dir string, entries []fs.DirEntry, err error) (below []string) {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if w.Unreadable == nil {
			w.Unreadable = map[string]error{}
		}
		w.Unreadable[dir] = err
	}
	for _, entry := range entries {
		if entry.Name() == ".git" && dir != "." && !w.leadsToNamed(dir) {
			return nil
		}
	}
	w.Dirs = append(w.Dirs, dir)
	for _, entry := range entries {
		if w.first && entry.Name()[0] == '.' {
			w.honour(dir, entry.Name())
		}
	}
	// A skipped folder is entered only to reach a path that was named.
	passing := dir != "." && w.leadsToNamed(dir) && w.skipsAbove(dir, true)
	prefix := strings.TrimPrefix(dir+"/", "./")
	for _, entry := range entries {
		switch file := prefix + entry.Name(); {
		case (passing || entry.Type()&fs.ModeSymlink != 0) && !w.leadsToNamed(file):
		case !entry.IsDir():
			if w.seen = append(w.seen, file); w.wants(entry.Name()) && !w.skipsFile(file) {
				w.Files = append(w.Files, file)
			}
		case w.leadsToNamed(file) || !w.skips(file, true):
			below = append(below, file)
		}
	}
	return below
}

func (t *Tree) skipsFile(file string) bool { return !t.leadsToNamed(file) && t.skips(file, false) }

func (t *Tree) honour(dir, name string) {
	if name == ".gitignore" {
		t.ignores.add(path.Join(dir, name), strings.TrimPrefix(dir+"/", "./"))
	}
	t.config.Honour(path.Join(dir, name))
}

var (
	skippedNames = []string{"testdata", "fixtures", "__fixtures__", "legacy"}
	// A log may have a subfolder called "build", for the decisions about it.
	buildNames = []string{"build", "dist", "out", "target", "_build", "_site", ".next", ".docusaurus"}
)

// Skips reports whether a path is left out, by itself or with a folder above it.
func (t *Tree) Skips(file string, isDir bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.leadsToNamed(file) && t.skipsAbove(file, isDir)
}

func (t *Tree) skipsAbove(file string, isDir bool) bool {
	for ; file != "." && !t.isNamed(file); file, isDir = path.Dir(file), true {
		if t.skips(file, isDir) || isDir && files.Exists(t.source, file+"/.git") {
			return true
		}
		if mode, err := t.source.Stat(file, files.NoFollow); err == nil && mode&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

func (t *Tree) skips(file string, isDir bool) bool {
	if !isDir {
		return t.config.Excludes(file) || t.ignores.Match(file)
	}
	name := path.Base(file)
	inLog := func() bool { return naming.InLog(path.Dir(file)) || t.config.LogAt(path.Dir(file)) != nil }
	if name[0] == '_' && name != path.Dir(config.WikiSchema) && inLog() || slices.Contains(buildNames, name) && !inLog() {
		return true
	}
	return t.shallow || name == ".." || IsForeign(name) || slices.Contains(skippedNames, name) || t.config.Excludes(file+"/") || t.ignores.Match(file+"/")
}

func (t *Tree) isNamed(file string) bool {
	log := t.config.LogAt(file)
	return slices.Contains(t.named, file) || log != nil && string(log.Path) == file
}

func (t *Tree) leadsToNamed(file string) bool {
	for _, log := range t.config.Logs {
		if source.Holds(file, string(log.Path)) {
			return true
		}
	}
	return slices.ContainsFunc(t.named, func(named string) bool { return source.Holds(file, named) })
}
