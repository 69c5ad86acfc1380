package files

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"declog/index/source"
)

// Edited is a Source in which some files have other texts.
type Edited struct {
	Source
	Texts map[string]string
}

// Read implements Source.
func (e Edited) Read(file string, limit int64) (string, error) {
	if text, ok := e.Texts[file]; ok {
		return text, nil
	}
	return e.Source.Read(file, limit)
}

// Moved is a Source in which a file or a folder has another name in the same folder.
type Moved struct {
	Source
	From, To string
}

// swap trades the two names, so that the old one leads to nothing.
func (m Moved) swap(file string) string {
	switch {
	case source.Holds(m.To, file):
		return m.From + file[len(m.To):]
	case source.Holds(m.From, file):
		return m.To + file[len(m.From):]
	}
	return file
}

// Read implements Source.
func (m Moved) Read(file string, limit int64) (string, error) {
	return m.Source.Read(m.swap(file), limit)
}

// Stat implements Source.
func (m Moved) Stat(file string, links Links) (fs.FileMode, error) {
	return m.Source.Stat(m.swap(file), links)
}

// List implements Source.
func (m Moved) List(dir string, limit int) ([]fs.DirEntry, error) {
	entries, err := m.Source.List(m.swap(dir), limit)
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return path.Join(dir, e.Name()) == m.From }); i >= 0 {
		entries = slices.Clone(entries)
		entries[i] = renamedEntry{entries[i], path.Base(m.To)}
		slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return entries, err
}

type renamedEntry struct {
	fs.DirEntry
	name string
}

func (e renamedEntry) Name() string { return e.name }
