package tree

import (
	"io/fs"
	"path"
	"slices"

	"declog/index/internal/files"
)

// IsForeign reports whether a folder's name says that it holds nothing of the team's own.
func IsForeign(name string) bool {
	return slices.Contains([]string{".git", "node_modules", "vendor", ".venv", "site-packages"}, name)
}

// Skipped returns the team's own files that are skipped, and whose name is wanted: not those that git
// ignores, nor dependencies or other repositories. Nothing watches them, so it lists them afresh each time.
func (t *Tree) Skipped(wants func(name string) bool) []string {
	return t.skipped(func(entry fs.DirEntry) bool { return entry.Type().IsRegular() && wants(entry.Name()) })
}

// Symlinks is Skipped for symbolic links.
func (t *Tree) Symlinks() []string {
	return t.skipped(func(entry fs.DirEntry) bool { return entry.Type()&fs.ModeSymlink != 0 })
}

func (t *Tree) skipped(wants func(fs.DirEntry) bool) (found []string) {
	ignored := func(file string) bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.ignores.Match(file)
	}
	all := t.All()
	var walk func(dir string)
	walk = func(dir string) {
		entries, _ := t.source.List(dir, 0) // a folder that cannot be listed has nothing to find
		for _, entry := range entries {
			switch file := path.Join(dir, entry.Name()); {
			case entry.IsDir():
				if !t.shallow && !IsForeign(entry.Name()) && !ignored(file+"/") && !files.Exists(t.source, file+"/.git") {
					walk(file)
				}
			case wants(entry):
				if _, indexed := slices.BinarySearch(all, file); !indexed && !ignored(file) {
					found = append(found, file)
				}
			}
		}
	}
	walk(".")
	return found
}
