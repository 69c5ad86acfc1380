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
	m := &s.state.byContent
	if m.anchors == nil {
		m.anchors = multimap[folderAnchor, *File]{}
		for _, other := range s.Files() {
			m.updateAnchors(other, present)
		}
	}
	holders := m.anchors[folderAnchor{path.Dir(f.Path), anchor}]
	others := slices.DeleteFunc(slices.Clone(holders[:min(len(holders), limit+1)]), func(other *File) bool { return other == f })
	return others[:min(len(others), limit)]
}

func (m *contentMaps) updateAnchors(f *File, is presence) {
	if f.Template {
		return
	}
	dir := path.Dir(f.Path)
	for name := range f.Anchors() {
		m.anchors.updateSorted(folderAnchor{dir, name}, f, is, byPath)
	}
}
