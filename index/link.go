package index

import (
	"cmp"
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

// IsRoute reports whether a link is written as the URL of a site's page. If no file is there, only a build can tell if it works.
func (s Snapshot) IsRoute(l *markdown.Link) bool {
	return link.IsRoute(l, len(s.SitesOf(l.From())) > 0)
}

// namesakes returns the pages, on a site or not, whose name or title a route ends in. Those in its folder come first.
func (s Snapshot) namesakes(l *markdown.Link) []string {
	type key struct{}
	s.note(aboutRecords, "", "", 0)
	s.note(aboutDisk, "", "", 0)
	byName := Memo(s, key{}, func() (byName multimap[string, string]) {
		for _, f := range s.Select(record.IsMarkdown) {
			name := link.PageName(f.Path)
			names := []string{name, link.Undated(link.Unnumbered(name))}
			if len(f.Headings) > 0 && f.Headings[0].Level == 1 {
				names = append(names, f.Headings[0].Text)
			}
			if r := f.Whole(); r != nil {
				names = append(names, r.Title)
			}
			for _, name := range names {
				byName.update(link.Letters(name), f.Path, name != "")
			}
		}
		return byName
	})
	page := link.PagePath(l.Literal())
	files := slices.Clone(byName[link.Letters(link.PageName(page))])
	s.spend(len(files))
	slices.SortStableFunc(files, func(a, b string) int { return commonDepth(page, b) - commonDepth(page, a) })
	return files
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
		exists, isDir := s.Stat(s.asStored(l.Literal()))
		if onGitHub = exists && !s.IsOutside(l.Literal()); onGitHub && (!isDir || s.folderShows(l)) {
			return lead, false
		}
	}
	for n, r := range s.pageAt(l.From()).Read(l) {
		next := s.seek(l, n, r)
		if next.Found() && (!onGitHub || !next.byName && s.File(next.Path) != nil) {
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
	lead := Lead{Routed: true, dialect: s.state.dialects[dialect]}
	at := func(file string) Lead {
		lead.Path = file
		return lead
	}
	if i := slices.IndexFunc(r.Paths, s.isFile); i >= 0 {
		return at(r.Paths[i])
	}
	for _, name := range r.Addresses {
		if holders := s.published(dialect, name); len(holders) > 0 {
			return at(holders[0].Path)
		}
	}
	alike, fit := s.fittest(l, dialect, r)
	if len(alike) == 1 && fit >= link.Placed && (r.Loose || r.Route) {
		lead.byName = !r.Route
		return at(alike[0])
	}
	if r.Served != nil {
		for _, file := range r.Served() {
			if s.isFile(file) && (s.File(file) == nil || s.File(file).Source) {
				return at(file)
			}
		}
	}
	source, isFolder := s.placeOf(r)
	if len(alike) == 0 && r.FileName != "" {
		alike, fit = s.Named(r.FileName), link.Likely
	}
	if len(alike) == 1 && fit == link.Likely && source == "" {
		lead.byName = true
		return at(alike[0])
	}

	mayBeAny := len(alike) > 0 && (r.Loose || r.Route || r.FileName != "")
	open := len(alike) == 0 && (r.Open || r.OpenElsewhere && source == "" || isFolder || s.textNamesPage(l))
	lead.Alike, lead.Unknown = alike, mayBeAny || open || s.mayBeBuilt(l, cmp.Or(source, l.Literal()))
	lead.Dead = !lead.Unknown
	lead.Routed = source != "" || r.Route || l.Notation != markdown.URL
	return at(cmp.Or(source, l.Literal()))
}

func (s Snapshot) isFile(file string) bool {
	exists, isDir := s.Stat(file)
	return exists && !isDir && !s.IsOutside(file)
}

// fittest returns the pages that fit a reading's name best, and how well. Among equals, the nearest is best.
func (s Snapshot) fittest(l *markdown.Link, dialect int, r *link.Reading) (files []string, fit int) {
	best := 0
	for _, f := range s.published(dialect, r.Name) {
		s.note(aboutFile, f.Path, "", 0)
		rank := r.Fit(s.pageAt(f.Path)) << 8
		if rank == 0 {
			continue
		}
		if rank += commonDepth(l.From(), f.Path) << 1; path.Dir(f.Path) == path.Dir(l.From()) {
			rank++
		}
		if rank > best {
			best, files = rank, []string{f.Path}
		} else if rank == best {
			files = append(files, f.Path)
		}
	}
	return files, best >> 8
}

// placeOf returns where a reading's file would be, or "", and whether that is a folder, which a site may list.
func (s Snapshot) placeOf(r *link.Reading) (place string, isFolder bool) {
	if r.Places == nil {
		return r.Source, false
	}
	places := r.Places()
	for _, place := range places {
		if _, isDir := s.Stat(place); isDir {
			return place, true
		}
	}
	for _, place := range places {
		if _, isDir := s.Stat(path.Dir(place)); isDir {
			return place, false
		}
	}
	return "", false
}

// textNamesPage reports whether a wiki link would work as [[text|page]], in a GitHub wiki that shows no sign of being one.
func (s Snapshot) textNamesPage(l *markdown.Link) bool {
	textIsLast := l.Notation == markdown.WikiName && l.Text != "" && l.Dest.Start < l.TextSpan.Start
	return textIsLast && !s.state.inVault(l.From()) && len(s.published(wikiDialect, link.WikiName(l.Text))) > 0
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
	from, written := s.pageAt(l.From()), link.Decode(strings.TrimPrefix(l.FragmentPart(), "#"))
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
