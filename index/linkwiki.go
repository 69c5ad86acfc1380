package index

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Double brackets are links in a vault of Obsidian or Foam, and in a folder where at least half of
// the names in them are those of pages. Elsewhere they are text. Since that depends on other
// files, a file is parsed again when the answer for its folder changes.

// wikiDialect is the index of link.Wiki in the dialects of every workspace.
const wikiDialect = 0

// brackets are what a file has in double brackets.
type brackets struct {
	names    []string
	areLinks bool
}

// UsesWikiLinks reports whether double brackets are links in a file.
func (s Snapshot) UsesWikiLinks(file string) bool { return s.state.usesWikiLinks(file) }

func (s *state) usesWikiLinks(file string) bool {
	folders := s.wikiFolders.Load()
	return folders != nil && (*folders)[wikiFolder(file)] || s.inVault(file)
}

func (s *state) inVault(file string) bool {
	return slices.ContainsFunc(s.vaults, func(vault string) bool { return source.Holds(vault, file) })
}

// inGitHubWiki reports whether a file is in the clone of a GitHub wiki, or in a copy of one.
func (s *state) inGitHubWiki(file string) bool {
	for dir := file; dir != "." && path.Base(dir) != ".."; {
		dir = path.Dir(dir)
		for _, sign := range link.GitHubWikiSigns {
			if exists, _ := s.tree.Stat(path.Join(dir, sign)); exists {
				return true
			}
		}
	}
	return strings.HasSuffix(s.options.Root, ".wiki")
}

// wikiFolder returns the folder whose habit holds for a file. A folder's own page goes with its neighbours.
func wikiFolder(file string) string {
	if dir := path.Dir(file); record.NameOf(file).Stem != record.Stem(path.Base(file)) {
		return path.Dir(dir)
	}
	return path.Dir(file)
}

// Parse reads a text as it would be read in a file of the workspace.
func (s Snapshot) Parse(file, text string) (*markdown.Document, error) {
	if found := s.state.siteWithMenu(file); found != nil {
		return markdown.ParseMenu(file, text, found.Folder)
	}
	doc, err := markdown.Parse(file, text)
	s.state.readBrackets(file, doc)
	return doc, err
}

// readBrackets adds a document's wiki links to it, if they are links there. It returns nil if it has none.
func (s *state) readBrackets(file string, doc *markdown.Document) *brackets {
	links := doc.WikiLinks(file, func() bool { return s.inGitHubWiki(file) })
	if len(links) == 0 {
		return nil
	}
	found := &brackets{areLinks: s.usesWikiLinks(file)}
	for i := range links {
		if l := &links[i]; !l.Image && l.PathPart() != "" {
			found.names = append(found.names, link.WikiName(l.PathPart()))
		}
	}
	if found.areLinks = found.areLinks || s.mayBePages(found.names); found.areLinks {
		doc.AddLinks(links)
	}
	return found
}

// mayBePages is a scan's guess from one file's names alone. A right guess spares the file its second parse.
func (s *state) mayBePages(names []string) bool {
	pages := 0
	for i := 0; s.pageNames != nil && i < len(names); i++ {
		if s.pageNames()[names[i]] {
			pages++
		}
	}
	return pages > 0 && 2*pages >= len(names)
}

func pageNames(files []string) map[string]bool {
	names := make(map[string]bool, len(files))
	for _, file := range files {
		names[link.WikiName(file)] = true
	}
	return names
}

// rereadBrackets decides afresh which folders use wiki links, and returns the files that this changes, parsed again.
func (s *state) rereadBrackets() map[string]*File {
	if len(s.byContent.bracketed) == 0 && s.wikiFolders.Load() == nil {
		return nil
	}
	type use struct{ folder, name string }
	seen, lead := map[use]bool{}, map[string]int{} // by how many the names of pages outnumber the rest
	for f := range s.byContent.bracketed {
		folder := wikiFolder(f.Path)
		for _, name := range f.brackets.names {
			if u := (use{folder, name}); !seen[u] && !f.Template {
				if seen[u], lead[folder] = true, lead[folder]-1; len(s.pagesAt(link.Address{Dialect: wikiDialect, Name: name})) > 0 {
					lead[folder] += 2
				}
			}
		}
	}
	folders := map[string]bool{}
	for folder, by := range lead {
		folders[folder] = by >= 0
	}
	s.wikiFolders.Store(&folders)

	var stale []string
	for f := range maps.Keys(s.byContent.bracketed) {
		if f.brackets.areLinks != s.usesWikiLinks(f.Path) {
			stale = append(stale, f.Path)
		}
	}
	batch := s.parseAll(context.Background(), slices.DeleteFunc(slices.Clone(stale), func(file string) bool { return s.overlays[file].doc != nil }), s.load)
	for _, file := range stale {
		if b, open := s.overlays[file]; open {
			batch[file], b.doc = s.parse(file, b.text, nil)
			s.overlays[file] = b
		}
	}
	return batch
}

func (b *brackets) readAs(other *brackets) bool {
	return b == nil || other == nil || b.areLinks == other.areLinks
}
