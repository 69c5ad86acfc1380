// Package site knows which pages a static site generator publishes, and matches links to them by name.
//
// Generators have more options than can be followed, so no page's URL is worked out. A route is taken
// to lead to the page whose name, slug or title it ends in, and a new one is written by analogy with it.
package site

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/internal/naming"
	"declog/index/markdown"
	"declog/index/source"
)

// A Site is the link.Dialect of one generator's configuration.
//
// A page's route is its path from the folder of pages, with a leading slash and no extension, unless its
// front matter gives another. The real URL may have more before it, and spell each name in its own way.
type Site struct {
	Description
	Menu string // the YAML file that lists its pages, if any

	manner
	root     string   // the folder of its project
	mounts   []mount  // the usual one first; of those that hold a page, the innermost counts
	prefixes []string // what a route may have after the base and before a page's path, as "/docs/"
	// menuAstray is set if the menu's paths may lead to other files than they seem to.
	menuAstray bool
}

// A Description is where some pages are taken to be published.
type Description struct {
	Kind   string // as .declog.yaml names it
	Folder string // of its pages
	Base   string // the path of its URL, with a slash at each end; "" if only its deployment knows
	Config string // the file that showed it, or "" if only .declog.yaml names it
	Loose  bool   // any of its folders may have routes with no file behind them
	// Rewrites is set if code of its own may change a link's address, as is done for links to source files.
	Rewrites bool
}

// A manner is what a generator does unless it is told otherwise.
type manner struct {
	mdLink     mdLink
	slugs      slugs
	folderURLs bool // a page's URL is a folder, so that its neighbour is "../name/"
	lowers     bool // its URLs are in lower case
	unnumbers  bool // "01-setup" is "setup" in them
	namesakes  bool // "guide/guide.md" is its folder's page
	closed     bool // without plugins, it has no routes but those of its files
}

// A mount is a folder of pages, or one page, and its route.
type mount struct{ dir, route string }

// mdLink is how a site reads a link to a markdown file.
type mdLink uint8

const (
	asWritten  mdLink = iota // not at all, unless its theme does
	byPath                   // as GitHub does, but with / at the folder of pages
	fromAnyTop               // also from the folder of pages or of the project, without a slash
	byName                   // a plugin finds the file wherever it is
)

// Has reports whether a file is below one of the site's folders of pages.
func (s *Site) Has(file string) bool { return s.mountOf(file) != nil }

func (s *Site) mountOf(file string) (found *mount) {
	for i := range s.mounts {
		if m := &s.mounts[i]; source.Holds(m.dir, file) && (found == nil || len(m.dir) > len(found.dir)) {
			found = m
		}
	}
	return found
}

// contentPath returns a file's path among the site's pages, with a leading slash, or "" if no mount has it.
func (s *Site) contentPath(file string) string {
	if m := s.mountOf(file); m != nil {
		return path.Join(m.route, below(m.dir, file))
	}
	return ""
}

// Addresses that are not routes start with one of these.
const (
	namesake = "~" // the Letters of one of a page's names
	post     = "@" // the name of a post's file
	ref      = "=" // a page's path in Hugo's content
)

// Publish gives a page its routes, its names and its anchors.
func (s *Site) Publish(file string, doc *markdown.Document) (out link.Publication) {
	if file == s.Menu {
		return link.Publication{Addresses: []string{file}, Omitted: true}
	}
	if !s.Has(file) {
		return out
	}
	first := func(key string) string { return cmp.Or(doc.Values(key)...) }
	byFile := link.PagePath(s.contentPath(file))
	route, slug := byFile, cmp.Or(first("permalink"), first("url"), first("slug"))
	if s.isNamedForFolder(file) {
		route = path.Dir(route)
	}
	if strings.ContainsAny(slug, "{:") { // a template, or another site's URL
		slug = ""
	} else if slug = strings.TrimPrefix(slug, "./"); strings.Contains(slug, "/") {
		route = link.PagePath(path.Join("/", slug))
	}
	out.Addresses = []string{route, byFile}
	for _, alias := range slices.Concat(doc.Values("aliases"), doc.Values("redirect_from")) {
		out.Addresses = append(out.Addresses, link.PagePath(path.Join("/", alias)))
	}

	name, title := link.PageName(byFile), first("title")
	if title == "" && len(doc.Headings) > 0 {
		title = doc.Headings[0].Text
	}
	out.Names = []string{link.PageName(slug), name, link.Undated(link.Unnumbered(name)), title, first("id")}
	if s.Kind == "hugo" { // which can name a page by its title, and never drops a number
		out.Names[2], out.Names[3] = out.Names[3], out.Names[2]
	}
	for _, route := range out.Addresses {
		out.Addresses = append(out.Addresses, namesake+link.Letters(link.PageName(route)))
	}
	for _, name := range out.Names {
		if address := namesake + link.Letters(name); address != namesake && !slices.Contains(out.Addresses, address) {
			out.Addresses = append(out.Addresses, address)
		}
	}
	if strings.Contains("/"+file, "/_posts/") {
		out.Addresses = append(out.Addresses, post+name)
	}
	if s.Kind == "hugo" {
		out.Addresses = append(out.Addresses, refAddress(byFile))
	}
	out.Addresses = slices.Compact(out.Addresses)
	out.Anchors, out.Includes = s.slugs.anchors(doc), includes(doc)
	return out
}

// below returns a path from a folder that holds it.
func below(dir, file string) string {
	if dir == "." {
		return file
	}
	return strings.TrimPrefix(file[len(dir):], "/")
}

func isMarkdown(file string) bool { return naming.Stem(file) != file }

// isIndex reports whether a file is its folder's page.
func (s *Site) isIndex(file string) bool {
	return link.PagePath(file) != naming.Stem(file) || s.isNamedForFolder(file)
}

func (s *Site) isNamedForFolder(file string) bool {
	return s.namesakes && naming.Stem(path.Base(file)) == path.Base(path.Dir(file))
}
