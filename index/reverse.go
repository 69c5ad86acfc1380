package index

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"declog/index/internal/link"
	"declog/index/record"
)

// The reverse maps lead from a thing to the files or records that hold it. One update method
// both enters and removes, so a new map is one field and one line there.

// contentMaps find files by what is written in them, whichever log they are in.
type contentMaps struct {
	linkers   multimap[string, *File]       // by the path linked to
	askers    multimap[link.Address, *File] // by the address that a link asks for
	citers    multimap[int, *File]          // by the number mentioned
	wikiNames multimap[wikiName, *File]
	listers   set[*File] // those with lists of records
	bracketed set[*File] // those with double brackets
	sectioned set[*File] // those with headings below their title and outside any record

	// These are made when a link first needs them, and kept in step from then on.
	published multimap[link.Address, *File] // by their own address, in order of path
	anchors   multimap[folderAnchor, *File]
	spellers  multimap[int, *File] // by the spelledNumbers of their links
}

func (m *contentMaps) update(f *File, is presence) {
	for i := range f.Links {
		if l := &f.Links[i]; l.Local() {
			m.linkers.update(norm.NFC.String(l.Literal()), f, is)
			addresses, paths := f.page.Asks(l)
			for _, address := range addresses {
				m.askers.update(address, f, is)
			}
			for _, file := range paths {
				m.linkers.update(norm.NFC.String(file), f, is)
			}
		}
	}
	if m.published != nil {
		m.updatePublished(f, is)
	}
	for _, mention := range f.Mentions {
		m.citers.update(mention.ID.Number, f, is)
	}
	if f.wikiName != nil {
		m.wikiNames.update(*f.wikiName, f, is)
	}
	if f.brackets != nil {
		m.bracketed.update(f, is)
	}
	if len(f.Listings) > 0 {
		m.listers.update(f, is)
	}
	if f.hasOwnSections() {
		m.sectioned.update(f, is)
	}
	if m.anchors != nil {
		m.updateAnchors(f, is)
	}
	if m.spellers != nil {
		m.updateSpellers(f, is)
	}
}

func (m *contentMaps) updatePublished(f *File, is presence) {
	for _, address := range f.addresses() {
		m.published.updateSorted(address, f, is, byPath)
	}
}

// filled returns one of the maps that are made when first needed, which update enters a file in. The caller holds s.mu.
func filled[K comparable](s *state, m *multimap[K, *File], update func(*File, presence)) multimap[K, *File] {
	if *m == nil {
		*m = multimap[K, *File]{}
		for _, f := range slices.SortedFunc(maps.Values(s.files), byPath) {
			update(f, present)
		}
	}
	return *m
}

// pagesAt returns the files that have an address, by path.
func (s *state) pagesAt(address link.Address) []*File {
	s.mu.Lock()
	defer s.mu.Unlock()
	return filled(s, &s.byContent.published, s.byContent.updatePublished)[address]
}

// recordMaps find records across series.
type recordMaps struct {
	stems    multimap[string, *Record]     // whole-file records by name in lower case, in order of place
	staters  multimap[Dependency, *Record] // by relationKeysOf their relations
	checking []*Record                     // those in force with claims on the code, in order of place
}

func (m *recordMaps) update(r *Record, is presence) {
	if r.Form.OwnsFile() {
		m.stems.updateSorted(stemOf(r.File.Path), r, is, byPlace)
	}
	for i := range r.Relations {
		for _, key := range relationKeysOf(r, &r.Relations[i]) {
			m.staters.update(key, r, is)
		}
	}
	if len(r.Claims) > 0 && r.MayBind() {
		m.checking = updateSorted(m.checking, r, is, byPlace)
	}
}

func stemOf(file string) string { return strings.ToLower(record.NameOf(file).Stem) }

type presence bool

const (
	present presence = true
	absent  presence = false
)

// A set's zero value is ready.
type set[V comparable] map[V]bool

func (s *set[V]) update(value V, is presence) {
	switch {
	case is == absent:
		delete(*s, value)
	case *s == nil:
		*s = set[V]{value: true}
	default:
		(*s)[value] = true
	}
}

// A multimap has distinct values for each key. Its zero value is ready.
type multimap[K, V comparable] map[K][]V

// update expects one value to be entered under all its keys before the next is, so a repeat is the last.
func (m *multimap[K, V]) update(key K, value V, is presence) {
	if values := (*m)[key]; is == absent {
		m.put(key, without(values, value))
	} else if len(values) == 0 || values[len(values)-1] != value {
		m.put(key, append(values, value))
	}
}

func (m *multimap[K, V]) updateSorted(key K, value V, is presence, order func(a, b V) int) {
	m.put(key, updateSorted((*m)[key], value, is, order))
}

func (m *multimap[K, V]) put(key K, values []V) {
	switch {
	case len(values) == 0:
		delete(*m, key)
	case *m == nil:
		*m = multimap[K, V]{key: values}
	default:
		(*m)[key] = values
	}
}

func updateSorted[V comparable](values []V, value V, is presence, order func(a, b V) int) []V {
	if is == absent {
		return without(values, value)
	}
	if i, found := slices.BinarySearchFunc(values, value, order); !found {
		return slices.Insert(values, i, value)
	}
	return values
}

func without[V comparable](values []V, value V) []V {
	if i := slices.Index(values, value); i >= 0 {
		return slices.Delete(values, i, i+1)
	}
	return values
}
