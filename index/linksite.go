package index

import (
	"cmp"
	"path"
	"slices"

	"declog/index/internal/files"
	"declog/index/internal/link"
	"declog/index/internal/site"
	"declog/index/markdown"
	"declog/index/record"
)

// A Site is where some pages are taken to be published.
type Site = site.Description

// SitesOf returns the sites that publish a file or a folder.
func (s Snapshot) SitesOf(file string) (sites []Site) {
	for _, found := range s.state.sites {
		if found.Has(file) {
			sites = append(sites, found.Description)
		}
	}
	return sites
}

// mayBeBuilt reports whether a link's missing file is in its page's site and ignored by git, as one that the build makes is.
func (s Snapshot) mayBeBuilt(l *markdown.Link, file string) bool {
	holdsBoth := func(found *site.Site) bool { return found.Has(l.From()) && found.Has(file) }
	return slices.ContainsFunc(s.state.sites, holdsBoth) && (s.state.tree.Ignores(file) || path.Ext(file) == "" && s.state.tree.Ignores(file+".md"))
}

// IsMenu reports whether a file lists a site's pages for its readers.
func (s Snapshot) IsMenu(file string) bool {
	if path.Base(file) != "SUMMARY.md" {
		return s.state.siteWithMenu(file) != nil
	}
	return len(s.SitesOf(file)) > 0 || slices.ContainsFunc(gitBookSigns, func(sign string) bool {
		exists, _ := s.Stat(path.Join(path.Dir(file), sign))
		return exists
	})
}

// gitBookSigns stand beside the summary of a GitBook, whose links are plain paths.
var gitBookSigns = []string{".gitbook", ".gitbook.yaml", "book.json"}

// siteWithMenu returns the site whose menu a YAML file holds, or nil.
func (s *state) siteWithMenu(file string) *site.Site {
	for _, found := range s.sites {
		if found.Menu == file {
			return found
		}
	}
	return nil
}

// readMenu gives a source file the links and the listings of the menu in it, if it has one.
func (s *state) readMenu(f *File, text string) {
	found := s.siteWithMenu(f.Path)
	if found == nil {
		return
	}
	doc, _ := markdown.ParseMenu(f.Path, text, found.Folder) // the site's own build reports bad YAML
	f.Links, f.Listings, f.page = doc.Links, s.config.For(f.Path).Vocabulary.Parse(f.Path, doc).Listings, s.dialects.Page(f.Path, doc)
	f.Mentions = slices.DeleteFunc(f.Mentions, func(m record.Mention) bool { return doc.InLink(m.Span.Start) })
}

// isWanted reports whether a scan is to find the files with a name.
func isWanted(name string) bool { return record.IsMarkdown(name) || site.MayShow(name) }

// findDialects works out how links are read from the wanted files and the folders of a scan.
func (s *state) findDialects(wanted []string) {
	var named []site.Named
	for _, n := range s.config.Sites {
		named = append(named, site.Named{Kind: n.Kind, Folder: string(n.Folder), Base: n.Base})
	}
	s.sites = site.Detect(s.options.Source, slices.DeleteFunc(slices.Clone(wanted), record.IsMarkdown), named)
	s.dialects = link.Dialects{wikiDialect: link.Wiki{}}
	for _, found := range s.sites {
		s.dialects = append(s.dialects, found)
	}
	s.dialects = append(s.dialects, site.FragmentsIn(s.dirs)...)
	for _, dir := range s.dirs {
		if name := path.Base(dir); name == ".obsidian" || name == ".foam" {
			s.vaults = append(s.vaults, path.Dir(dir))
		}
	}
}

func isRepository(from files.Source) bool {
	_, isCommit := from.(files.Commit)
	return isCommit || files.Exists(from, ".git")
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
		for _, file := range r.Served(s.isFolder) {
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

func (s Snapshot) isFolder(file string) bool {
	_, isDir := s.Stat(file)
	return isDir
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
