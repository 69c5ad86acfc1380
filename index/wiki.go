package index

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"declog/index/schema"
)

// ConfinedText is Text for a path that the workspace itself gave, which no link may lead out of the root.
func (s Snapshot) ConfinedText(file string) (string, error) {
	s.Watch(file)
	root, err := os.OpenRoot(s.Root())
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	if _, err := root.Stat(file); err != nil && !errors.Is(err, fs.ErrNotExist) && !s.IsOpen(file) {
		s.note(aboutDisk, "", "", 0)
		return "", err
	}
	return s.Text(file)
}

// A wikiName is a document's name and the wiki that it holds in.
type wikiName struct {
	wiki string
	schema.Name
}

// WikiDocuments returns the documents of a wiki that have a name, by path.
func (s Snapshot) WikiDocuments(wiki string, name schema.Name) []*File {
	r := s.register()
	found := r.byName[wikiName{wiki, name}]
	s.note(aboutDisk, "", "", 0)
	for _, f := range found {
		s.Watch(f.Path)
	}
	if len(found) == 0 { // an edit to any document could give it the name
		for f := range r.names {
			s.Watch(f.Path)
		}
	}
	return found
}

// A register is the names of the documents in a workspace's wikis, as of some files.
type register struct {
	files  map[string]*File
	names  map[*File]wikiName
	byName map[wikiName][]*File
}

var registers struct {
	sync.Mutex
	latest register
}

// register returns the names as they are now. It reads only the documents that have changed.
func (s Snapshot) register() register {
	registers.Lock()
	defer registers.Unlock()
	old := registers.latest
	if maps.Equal(old.files, s.state.files) {
		return old
	}
	r := register{maps.Clone(s.state.files), map[*File]wikiName{}, map[wikiName][]*File{}}
	for _, f := range r.files {
		name, known := old.names[f]
		if !known {
			wiki, t := schema.Place(f.Path)
			if t == "" || f.Source || !slices.Contains(s.state.wikis, wiki) {
				continue
			}
			text, _ := Snapshot{state: s.state}.Text(f.Path) // an unreadable document has no id
			name = wikiName{wiki, schema.ParseDocument(f.Path, text).Name}
		}
		i, _ := slices.BinarySearchFunc(r.byName[name], f, byPath)
		r.names[f], r.byName[name] = name, slices.Insert(r.byName[name], i, f)
	}
	registers.latest = r
	return r
}
