package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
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
	reading *link.Reading
	byName  bool // the page was found by its name, and not by its address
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
	return l.Literal()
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
	file := l.Literal()
	if exists, _ := s.Stat(file); exists && !s.IsOutside(file) {
		return Lead{Path: file}
	}
	// Until the scan has found the sites, only a plain path to a page is surely none of theirs.
	unknown := l.Notation != markdown.URL || s.state.partial && (!record.IsMarkdown(file) || strings.HasPrefix(l.Target, "/"))
	unknown = unknown || s.mayBeBuilt(l, file)
	return Lead{Path: file, Dead: !unknown, Unknown: unknown}
}

// IsOutside reports whether a path leaves the repository, so that its readers do not have it.
func (s Snapshot) IsOutside(file string) bool {
	return s.state.isRepository && strings.HasPrefix(file, "../") && path.Base(file) != ".."
}

// route reads a link as the sites or the wiki of its page do. It fails if the link is a plain path.
func (s Snapshot) route(l *markdown.Link) (lead Lead, ok bool) {
	if s.isPath(l) || l.From() == "" {
		return lead, false
	}
	var onGitHub bool
	if l.Notation == markdown.URL {
		exists, isDir := s.Stat(l.Literal())
		if onGitHub = exists && !s.IsOutside(l.Literal()); onGitHub && (!isDir || s.folderShows(l)) {
			return lead, false
		}
	}
	for n, r := range s.pageAt(l.From()).Read(l) {
		next := s.seek(l, n, r)
		if next.Found() && (!onGitHub || !next.byName) {
			return next, true
		}
		if !ok || next.Unknown && lead.Dead {
			lead, ok = next, true
		}
	}
	return lead, ok && !onGitHub
}

// folderShows reports whether GitHub shows a page for a link to a folder, with the link's fragment.
// If not, a URL such as "../" is more likely meant for the site.
func (s Snapshot) folderShows(l *markdown.Link) bool {
	page := s.Page(l.Literal())
	if page == nil || l.Fragment == "" {
		return page != nil
	}
	_, ok := s.Anchor(page, l.Fragment)
	return ok
}

// seek looks for what one dialect's reading of a link asks for.
func (s Snapshot) seek(l *markdown.Link, dialect int, r *link.Reading) Lead {
	lead := Lead{Routed: true, dialect: s.state.dialects[dialect], reading: r}
	isFile := func(file string) bool {
		exists, isDir := s.Stat(file)
		return exists && !isDir && !s.IsOutside(file)
	}
	at := func(file string) Lead {
		lead.Path = file
		return lead
	}
	for _, file := range r.Paths {
		if isFile(file) {
			return at(file)
		}
	}
	for _, name := range r.Addresses {
		if holders := s.published(dialect, name); len(holders) > 0 {
			return at(holders[0].Path)
		}
	}
	if r.Served != nil {
		for _, file := range r.Served() {
			if f := s.File(file); (f == nil || f.Source) && isFile(file) {
				return at(file)
			}
		}
	}

	namesakes := s.published(dialect, r.Name)
	best := 0
	for _, f := range namesakes {
		s.note(aboutFile, f.Path, "", 0)
		fit := r.Fit(s.pageAt(f.Path))
		if fit > 0 { // among equals, the nearest
			fit = fit<<8 + commonDepth(l.From(), f.Path)<<1
			if path.Dir(f.Path) == path.Dir(l.From()) {
				fit++
			}
		}
		if fit > best {
			best, lead.Alike = fit, []string{f.Path}
		} else if fit == best && fit > 0 {
			lead.Alike = append(lead.Alike, f.Path)
		}
	}
	loose := r.Loose
	if len(lead.Alike) == 0 && r.FileName != "" {
		lead.Alike, loose = s.Named(r.FileName), true
	}
	if loose && len(lead.Alike) == 1 {
		lead.byName = true
		return at(lead.Alike[0])
	}
	lead.Unknown = loose && len(lead.Alike) > 1 || r.Open && len(lead.Alike) == 0
	lead.Unknown = lead.Unknown || s.mayBeBuilt(l, cmp.Or(r.Source, l.Literal()))
	lead.Dead = !lead.Unknown
	if r.Source == "" {
		lead.Routed = l.Notation != markdown.URL
		return at(l.Literal())
	}
	return at(r.Source)
}

func commonDepth(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			n++
		}
	}
	return n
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

// Fragment returns the anchor that a link points at, by GitHub's name for it, which a site's may differ from.
func (s Snapshot) Fragment(l *markdown.Link) string {
	if l.Fragment == "" || s.isPath(l) {
		return l.Fragment
	}
	if page := s.Page(s.Follow(l)); page != nil {
		anchor, _ := s.FragmentIn(page, l)
		return anchor
	}
	return l.Fragment
}

// FragmentIn is Fragment for the link as if it led to a page. ok is false if the fragment is dead there.
func (s Snapshot) FragmentIn(page *File, l *markdown.Link) (anchor string, ok bool) {
	_, onGitHub := s.Anchor(page, l.Fragment)
	if l.Notation == markdown.WikiName && !onGitHub { // a wiki ignores punctuation
		for _, h := range s.Headings(page) {
			if link.Letters(h.Text) == link.Letters(l.Fragment) {
				return h.Slug, true
			}
		}
	}
	if l.Notation == markdown.WikiName || len(s.state.dialects) <= 1 {
		return l.Fragment, onGitHub
	}
	if lead, _ := s.route(l); onGitHub && (!lead.Routed || len(page.page.In(lead.dialect)) == 0) {
		return l.Fragment, true
	}
	s.note(aboutAnchors, page.Path, "", 0)
	offset, ok, maybe := page.page.Find(s.pageAt(l.From()), link.Decode(strings.TrimPrefix(l.FragmentPart(), "#")))
	if same, _ := page.Anchor(l.Fragment); ok && (!onGitHub || same != offset) {
		for name, at := range page.Anchors() {
			if at == offset {
				return name, true
			}
		}
	}
	return l.Fragment, ok || maybe
}

// Linkers returns the files that may link to a path, by path.
func (s Snapshot) Linkers(file string) []*File {
	linkers := slices.Clone(s.state.byContent.linkers[file])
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
