package index

import (
	"path"
	"slices"

	"declog/index/internal/files"
	"declog/index/internal/link"
	"declog/index/internal/site"
	"declog/index/markdown"
	"declog/index/record"
)

// A Site is where some pages are taken to be published.
type Site struct {
	Kind   string // as .declog.yaml names it
	Folder string // of its pages
	Base   string // the path of its URL, or "" if that is not known
	Config string // the file that showed it, or "" if only .declog.yaml names it
	Loose  bool   // any of its folders may have routes with no file behind them
	// Rewrites is set if code of its own may change a link's address.
	Rewrites bool
}

// SitesOf returns the sites that publish a file or a folder.
func (s Snapshot) SitesOf(file string) (sites []Site) {
	for _, found := range s.state.sites {
		if found.Has(file) {
			sites = append(sites, Site{found.Kind, found.Folder(), found.Base, found.Config, found.Loose, found.Rewrites})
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
	doc, _ := markdown.ParseMenu(f.Path, text, found.Folder()) // the site's own build reports bad YAML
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
