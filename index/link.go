package index

import (
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Follow returns the path that a link leads to, which may not exist, or "" if the link is external.
func (s Snapshot) Follow(l *markdown.Link) string {
	if len(s.state.dialects) > 0 {
		if _, to := s.route(l); to != nil {
			return to.Path
		}
	}
	return l.Literal()
}

// route returns the dialect that a link is written in, or nil for a plain path, and the page that has its address, if one does.
func (s Snapshot) route(l *markdown.Link) (link.Dialect, *File) {
	if len(s.state.dialects) == 0 || l == nil || l.From() == "" {
		return nil, nil
	}
	asked := s.pageAt(l.From()).Asks(l)
	if len(asked) == 0 {
		return nil, nil
	}
	if exists, _ := s.Stat(l.Literal()); exists {
		return nil, nil
	}
	for _, address := range asked {
		s.note(aboutAddress, address.Name, "", address.Dialect)
		if holders := s.state.byContent.published[address]; len(holders) > 0 {
			return s.state.dialects[address.Dialect], holders[0]
		}
	}
	return s.state.dialects[asked[0].Dialect], nil
}

func (s Snapshot) pageAt(file string) *link.Page {
	if f := s.File(file); f != nil && f.page != nil {
		return f.page
	}
	return s.state.dialects.Page(file, nil)
}

// Linkers returns the files that may link to a path, by path.
func (s Snapshot) Linkers(file string) []*File {
	linkers := slices.Clone(s.state.byContent.linkers[file])
	if f := s.state.files[file]; f != nil {
		for _, address := range f.page.Addresses() {
			linkers = append(linkers, s.state.byContent.askers[address]...)
		}
	}
	slices.SortFunc(linkers, byPath)
	return slices.Compact(linkers)
}

// Spell is the inverse of Follow. It returns the destination by which a link in the file from leads
// to an anchor of another, or to that file if anchor is "". It is written as like is, which may be nil.
func (s Snapshot) Spell(from, to, anchor string, like *markdown.Link) string {
	written := s.spellRoute(from, to, like)
	if from == to && anchor != "" && (like == nil || like.PathPart() == "" || s.Follow(like) != from) {
		written = ""
	} else if written == "" {
		written = link.SpellPath(from, to, like)
	}
	if anchor != "" {
		written += "#" + anchor
	}
	return written
}

// spellRoute returns "" unless like is written in a dialect that can lead to the file.
func (s Snapshot) spellRoute(from, to string, like *markdown.Link) string {
	if dialect, _ := s.route(like); dialect != nil {
		return dialect.Spell(s.pageAt(from), s.pageAt(to), like)
	}
	return ""
}

// Respell returns the edits after which a link, standing in the file from, leads to an anchor of another.
// They change only the part that must change.
func (s Snapshot) Respell(l *markdown.Link, from, to, anchor string) (edits []source.Edit) {
	written := s.spellRoute(from, to, l)
	switch {
	case written != "":
	case link.PathFrom(from, l) == to:
		written = l.PathPart()
	case from != to || anchor == "":
		if written = link.SpellPath(from, to, l); strings.HasSuffix(l.PathPart(), "/") {
			written += "/"
		}
	}
	if written != l.PathPart() {
		edits = append(edits, source.Edit{Span: l.PathSpan(), New: written})
	}
	if l.Fragment != anchor {
		edits = append(edits, source.Edit{Span: l.FragmentSpan(), New: "#" + anchor})
	}
	return edits
}

// relationKeysOf returns the keys under which a record's relation is found from its other end.
func relationKeysOf(r *Record, relation *record.Relation) []Dependency {
	keys := []Dependency{relationKey(relation.Target)}
	if l := relation.Target.Link; l != nil {
		keys = appendAddressKeys(keys, r.File.page.Asks(l))
	}
	return keys
}

func appendAddressKeys(keys []Dependency, addresses []link.Address) []Dependency {
	for _, address := range addresses {
		keys = append(keys, keyOf(aboutRelations, "", address.Name, address.Dialect))
	}
	return keys
}
