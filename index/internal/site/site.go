// Package site knows where a static site generator puts each page, without running it.
//
// A generator is one function, which fills a Site from the generator's configuration.
// Configuration that is code is searched for settings written as plain strings. Whatever else
// could move or add pages makes the site loose: its links are then matched by name, and none
// is called dead for want of a page.
package site

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/internal/naming"
	"declog/index/markdown"
	"declog/index/source"
)

// A Site is the link.Dialect of one generator's configuration.
//
// A route is the path of a URL below the site's base, decoded and with a leading slash.
type Site struct {
	Kind   string
	Config string // the file that showed it, if any
	Menu   string // the YAML file that lists its pages, if any
	Base   string // with a slash at each end; "" if only its deployment knows
	Loose  bool   // not all of its routes can be known
	// Rewrites is set if code of its own may change a link's address, as is done for links to source files.
	Rewrites bool

	root     string   // the folder of its project
	mounts   []mount  // the usual one first; of those that hold a page, the innermost counts
	static   []string // folders whose files are served as they are
	rootLink rootLink
	mdLink   mdLink

	// others is a folder of pages that are not markdown, and extensions are theirs.
	others     string
	extensions []string
	// generated matches the routes that the generator fills by itself.
	generated *regexp.Regexp
	// sections are the top folders of its pages. If anyRoute is set, a template may take any route outside them.
	sections []string
	anyRoute bool
	borrows  bool // pages from elsewhere may be in any section
	// menuAstray is set if the menu's paths may lead to other files than they seem to.
	menuAstray bool
	// omits, unless nil, reports whether a page is left out.
	omits func(file string) bool

	slugs slugs
}

// A mount is a folder of pages, or one page.
type mount struct {
	dir, route string
	// place returns a page's routes, the usual one first. One with no leading slash is below the mount's.
	place func(p page) []string
}

// rootLink is how a site reads a link that starts with a slash.
type rootLink uint8

const (
	hasBase  rootLink = iota // as a browser does, so it must start with the base
	getsBase                 // the build puts the base before it
	mayHaveBase
)

// mdLink is how a site reads a link to a markdown file.
type mdLink uint8

const (
	asWritten  mdLink = iota // not at all
	byPath                   // as GitHub does
	fromMount                // likewise, but with / at the folder of pages
	fromAnyTop               // also from the folder of pages or of the project, with or without a slash
	asHTML                   // as the route with .html in place of .md
	byName                   // a plugin finds the file wherever it is
)

// Folder returns the folder of the site's pages.
func (s *Site) Folder() string { return s.mounts[0].dir }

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

// A page is a markdown file that is to be placed.
type page struct {
	dir, name string // from its mount; dir is empty or ends in a slash, and name has no extension
	doc       *markdown.Document
}

// value returns what the page's front matter gives for a key, or "".
func (p page) value(key string) string {
	if values := p.doc.Values(key); len(values) > 0 {
		return values[0]
	}
	return ""
}

// isNamed reports whether the page has one of the names, in any letter case.
func (p page) isNamed(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(p.name, name) })
}

// route returns the page's own path with an ending such as "/", or its folder's if it has one of the index names.
func (p page) route(ending string, index ...string) string {
	if p.isNamed(index...) {
		return p.dir
	}
	return p.dir + p.name + ending
}

// Addresses that are not routes start with one of these.
const (
	namesake = "~" // the Letters of a page's name or slug
	unplaced = "?" // likewise, for a page whose route a template computes
	post     = "@" // the name of a post's file
	ref      = "=" // a page's path in Hugo's content
)

// Publish gives a page its routes, its names and its anchors.
func (s *Site) Publish(file string, doc *markdown.Document) (out link.Publication) {
	if file == s.Menu {
		return link.Publication{Addresses: []string{file}, Omitted: true}
	}
	m := s.mountOf(file)
	if m == nil {
		return out
	}
	dir, name := path.Split(naming.Stem(below(m.dir, file)))
	p := page{dir, name, doc}
	names := []string{name, withoutNumber(name)}
	if p.isNamed("index", "_index", "readme") {
		names = []string{path.Base(dir), withoutNumber(path.Base(dir))}
	}
	computed := false
	for _, route := range m.place(p) {
		if strings.ContainsAny(route, "{:") {
			computed, route = true, p.route("/", "index")
		}
		if !strings.HasPrefix(route, "/") {
			route = m.route + route
		}
		route = withoutIndex(clean(route))
		out.Addresses, names = append(out.Addresses, route), append(names, lastName(route))
	}
	for _, name := range names {
		if name = link.Letters(name); name != "" && !slices.Contains(out.Addresses, namesake+name) {
			if out.Addresses = append(out.Addresses, namesake+name); computed {
				out.Addresses = append(out.Addresses, unplaced+name)
			}
		}
	}
	if strings.Contains("/"+dir, "/_posts/") {
		out.Addresses = append(out.Addresses, post+name)
	}
	if s.Kind == "hugo" {
		out.Addresses = append(out.Addresses, refAddress(s.contentPath(file)))
	}
	out.Anchors, out.Includes = s.slugs.anchors(doc), includes(doc)
	out.Omitted = s.omits != nil && s.omits(file)
	return out
}

// below returns a path from a folder that holds it.
func below(dir, file string) string {
	if dir == "." {
		return file
	}
	return strings.TrimPrefix(file[len(dir):], "/")
}

// clean is path.Clean for a route, whose closing slash matters.
func clean(route string) string {
	cleaned := path.Clean(route)
	if last := route[strings.LastIndexByte(route, '/')+1:]; cleaned != "/" && (last == "" || last == "." || last == "..") {
		cleaned += "/"
	}
	return cleaned
}

func withoutIndex(route string) string {
	if dir, name := path.Split(route); name == "index" || name == "index.html" {
		return dir
	}
	return route
}

// lastName returns the end of a route or a path, without the extension of a page.
func lastName(route string) string { return naming.Stem(strings.TrimSuffix(path.Base(route), ".html")) }

// withoutNumber takes "01-" from "01-setup", as Docusaurus does. A version or a date stays.
func withoutNumber(name string) string {
	rest := strings.TrimLeft(name, "0123456789")
	title := strings.TrimLeft(rest, "-_. ")
	isVersion := len(rest) == len(title)+1 && strings.TrimLeft(title, "0123456789") != title
	if rest == name || strings.TrimSpace(rest) == title || isVersion {
		return name
	}
	return cmp.Or(title, name)
}

// baseOf returns the path of a URL as a site's Base, or "" if there is no URL.
func baseOf(url string) string {
	if url == "" {
		return ""
	}
	if _, rest, hasHost := strings.Cut(url, "//"); hasHost {
		_, url, _ = strings.Cut(rest, "/")
	}
	return clean("/" + url + "/")
}
