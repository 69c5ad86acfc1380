package index

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"declog/index/internal/link"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
)

// A Lead is where a link leads.
type Lead struct {
	// Path is the file or folder. If there is none, it is where that would be.
	Path string
	// Dead is set if nothing is there, and Unknown if only building the site would tell.
	Dead, Unknown bool
	// Routed is set if the link is read as a site or a wiki does, and not as a path.
	Routed bool
	// Alike are the pages that it may mean, if it leads to none.
	Alike []string

	dialect link.Dialect
	byName  bool // the file was found by its name alone
}

// Found reports whether the link is known to work, but for its fragment.
func (l Lead) Found() bool { return !l.Dead && !l.Unknown }

// Follow returns the path that a link leads to, which may not exist, or "" if the link is external.
func (s Snapshot) Follow(l *markdown.Link) string {
	if !s.isPath(l) {
		if lead, ok := s.route(l); ok {
			return lead.Path
		}
	}
	return s.asStored(l.Literal())
}

// asStored returns a path with its accents composed or not, as each name on disk has them. Git and macOS take both for one.
func (s Snapshot) asStored(file string) string {
	if !strings.ContainsFunc(file, func(r rune) bool { return r > unicode.MaxASCII }) {
		return file
	}
	dir, name := s.asStored(path.Dir(file)), path.Base(file)
	for _, form := range []string{name, norm.NFC.String(name), norm.NFD.String(name)} {
		if exists, _ := s.Stat(path.Join(dir, form)); exists {
			return path.Join(dir, form)
		}
	}
	return path.Join(dir, name)
}

// isPath is a quick test that a link can be read only as GitHub does.
func (s Snapshot) isPath(l *markdown.Link) bool {
	return l == nil || l.Notation == markdown.URL && len(s.state.dialects) <= 1
}

// Lead returns where a local link leads, on GitHub or else where its page is published.
func (s Snapshot) Lead(l *markdown.Link) Lead {
	if lead, ok := s.route(l); ok {
		return lead
	}
	file := s.asStored(l.Literal())
	if exists, _ := s.Stat(file); exists && !s.IsOutside(file) {
		return Lead{Path: file}
	}
	// Until the scan has found the sites, only a plain path to a page is surely none of theirs.
	unknown := l.Notation != markdown.URL || s.state.partial && (!record.IsMarkdown(file) || strings.HasPrefix(l.Target, "/"))
	unknown = unknown || s.mayBeBuilt(l, file)
	var alike []string
	if !unknown && s.IsRoute(l) { // of a site that nothing here shows
		alike = s.namesakes(l)
		unknown = len(alike) > 0
	}
	return Lead{Path: file, Dead: !unknown, Unknown: unknown, Alike: alike}
}

// IsOutside reports whether a path leaves the repository, so that its readers do not have it.
func (s Snapshot) IsOutside(file string) bool {
	return s.state.isRepository && strings.HasPrefix(file, "../") && path.Base(file) != ".."
}

// published returns the pages that have an address, by path.
func (s Snapshot) published(dialect int, name string) []*File {
	s.note(aboutAddress, name, "", dialect)
	pages := s.state.pagesAt(link.Address{Dialect: dialect, Name: name})
	s.spend(len(pages))
	return pages
}

// pageAt returns a file as the dialects know it. One that is not indexed is taken to have no front matter.
func (s Snapshot) pageAt(file string) *link.Page {
	if f := s.File(file); f != nil && f.page != nil {
		return f.page
	}
	if record.IsMarkdown(file) {
		return s.state.dialects.Page(file, &markdown.Document{})
	}
	return s.state.dialects.Page(file, nil)
}

// Linkers returns the files that may link to a path, by path.
func (s Snapshot) Linkers(file string) []*File {
	linkers := slices.Clone(s.state.byContent.linkers[norm.NFC.String(file)])
	if f := s.state.files[file]; f != nil && len(s.state.byContent.askers) > 0 {
		for _, address := range f.addresses() {
			linkers = append(linkers, s.state.byContent.askers[address]...)
		}
	}
	slices.SortFunc(linkers, byPath)
	return slices.Compact(linkers)
}

// relationKeysOf returns the keys under which a record's relation is found from its other end.
func relationKeysOf(r *Record, relation *record.Relation) []Dependency {
	keys := []Dependency{relationKey(relation.Target)}
	if l := relation.Target.Link; l != nil {
		addresses, paths := r.File.page.Asks(l)
		keys = appendAddressKeys(keys, addresses)
		for _, file := range paths {
			keys = append(keys, keyOf(aboutRelations, file, "", 0))
		}
	}
	return keys
}

func appendAddressKeys(keys []Dependency, addresses []link.Address) []Dependency {
	for _, address := range addresses {
		keys = append(keys, keyOf(aboutRelations, "", address.Name, address.Dialect))
	}
	return keys
}

// Fragment returns the anchor that a link points at, by GitHub's name for it, which a site's may differ from.
func (s Snapshot) Fragment(l *markdown.Link) string {
	if l.Fragment == "" || s.isPath(l) && !s.UsesWikiLinks(l.From()) {
		return l.Fragment
	}
	if page := s.Page(s.Follow(l)); page != nil {
		anchor, _ := s.FragmentIn(page, l)
		return anchor
	}
	return l.Fragment
}

// FragmentIn is Fragment for the link as if it led to a page. ok is false if the fragment is dead there.
// On a site or in a wiki, a heading's words are enough, however they are joined.
func (s Snapshot) FragmentIn(page *File, l *markdown.Link) (anchor string, ok bool) {
	same, onGitHub := s.Anchor(page, l.Fragment)
	inWiki := l.Notation == markdown.WikiName || !onGitHub && s.UsesWikiLinks(l.From())
	if !inWiki && len(s.state.dialects) <= 1 {
		return l.Fragment, onGitHub
	}
	if onGitHub {
		if lead, _ := s.route(l); inWiki || !lead.Routed {
			return l.Fragment, true
		}
	}
	s.note(aboutAnchors, page.Path, "", 0)
	from, written := s.pageAt(l.From()), markdown.DecodeURL(strings.TrimPrefix(l.FragmentPart(), "#"))
	offset, ok, maybe := page.page.Find(from, written, true)
	if !ok && !onGitHub {
		offset, ok, _ = page.page.Find(from, written, false)
	}
	if !ok && !onGitHub && (inWiki || page.page.SharesSite(from)) {
		offset, ok = headingWithWords(page, l.Fragment)
	}
	if ok && (!onGitHub || same != offset) {
		for name, at := range page.Anchors() {
			if at == offset {
				return name, true
			}
		}
	}
	isBlock := inWiki && strings.HasPrefix(l.Fragment, "^")
	return l.Fragment, ok || onGitHub || maybe || isBlock
}

// ornament matches what some generators leave out of a heading's anchor: its number, an :emoji: or a template.
var ornament = lazy.Regexp(`^[\d.]+ |:\w+:|\{.*\}`)

func headingWithWords(page *File, fragment string) (offset int, ok bool) {
	for _, h := range page.Headings {
		if link.SameWords(h.Slug, fragment) || link.SameWords(ornament().ReplaceAllString(h.Text, ""), fragment) {
			return h.Span.Start, true
		}
	}
	return 0, false
}
