package index

import (
	"path"
	"slices"
)

// A folderAnchor is an anchor in any file of one folder.
type folderAnchor struct{ dir, name string }

// Siblings returns the first few other files of a folder that have an anchor, by path.
func (s Snapshot) Siblings(f *File, anchor string, limit int) []*File {
	s.note(aboutSlug, anchor, "", 0)
	s.state.mu.Lock()
	defer s.state.mu.Unlock()
	if s.state.byAnchor == nil {
		s.state.byAnchor = map[folderAnchor][]*File{}
		for _, other := range s.Files() {
			s.state.addAnchors(other)
		}
	}
	holders := s.state.byAnchor[folderAnchor{path.Dir(f.Path), anchor}]
	others := slices.DeleteFunc(slices.Clone(holders[:min(len(holders), limit+1)]), func(other *File) bool { return other == f })
	return others[:min(len(others), limit)]
}

func (s *state) addAnchors(f *File) {
	if s.byAnchor == nil || f.Template {
		return
	}
	dir := path.Dir(f.Path)
	for name := range f.Anchors() {
		key := folderAnchor{dir, name}
		if i, found := slices.BinarySearchFunc(s.byAnchor[key], f, byPath); !found {
			s.byAnchor[key] = slices.Insert(s.byAnchor[key], i, f)
		}
	}
}

func (s *state) removeAnchors(f *File) {
	if s.byAnchor == nil {
		return
	}
	dir := path.Dir(f.Path)
	for name := range f.Anchors() {
		removeFrom(s.byAnchor, folderAnchor{dir, name}, f)
	}
}
