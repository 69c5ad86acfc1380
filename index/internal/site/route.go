package site

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/lazy"
	"declog/index/markdown"
)

// generated matches the routes that generators fill by themselves.
var generated = lazy.Regexp(`/(?:tags|category|categories|authors|page)/|/(?:tags|categories|authors|archive|blog|search|print|404)$|\.(?:xml|css)$`)

var picture = lazy.Regexp(`(?i)\.(?:png|svg|jpe?g|gif|webp)$`)

// readURL reads a link that a browser follows as it is written: a route, or the URL of a file such as a picture.
func (s *Site) readURL(from *link.Page, written string, l *markdown.Link) *link.Reading {
	rooted, routes := written[0] == '/', s.routesOf(from, written)
	r := &link.Reading{Served: func(isFolder func(string) bool) []string { return s.served(routes, rooted, isFolder) }}
	if link.IsAsset(written) {
		if !l.Image { // "2.outbox" may be a page after all
			r.Addresses = routes
		}
		if rooted || s.mdLink == asWritten {
			r.FileName = path.Base(written)
		}
		// A build makes feeds and the like, but no pictures.
		r.Open = !l.Image && !picture().MatchString(written) && (rooted && (s.Loose || !s.closed || !s.inBase(written)) || generated().MatchString(written))
		return r
	}
	r.Route, r.Name, r.Fit = true, namesake+link.Letters(link.PageName(routes[0])), s.fit(routes)
	r.Places = func() []string { return s.places(routes, rooted) }
	r.Open = s.Loose || generated().MatchString(routes[0])
	r.OpenElsewhere = rooted && (!s.closed || !s.inBase(written))
	return r
}

func (s *Site) inBase(rooted string) bool { return s.Base != "" && strings.HasPrefix(rooted, s.Base) }

// routesOf returns the routes that a URL in a page may stand for, the likeliest first.
func (s *Site) routesOf(from *link.Page, written string) (routes []string) {
	if written[0] != '/' {
		inFolder := s.isFromFolder(written)
		return []string{link.PagePath(path.Join(s.folderOf(from, inFolder), written)), link.PagePath(path.Join(s.folderOf(from, !inFolder), written))}
	}
	route := link.PagePath(written)
	if s.inBase(route + "/") {
		route = path.Join("/", route[len(s.Base)-1:])
	}
	routes = []string{route}
	for _, prefix := range s.prefixes {
		if rest, ok := strings.CutPrefix(route+"/", prefix); ok && prefix != "/" {
			routes = append(routes, path.Join("/", rest))
		}
	}
	return routes
}

// isFromFolder guesses whether a relative URL takes its own page for a folder, as "../setup/" does and "setup.html" does not.
func (s *Site) isFromFolder(written string) bool {
	return !strings.HasSuffix(written, ".html") && (s.folderURLs || strings.HasSuffix(written, "/") && link.PageName(written) != "")
}

// folderOf returns the route from which a page's relative URLs start, if pages are folders or if they are not.
// A folder's own page is that folder as a rule, and only otherwise a file beside it.
func (s *Site) folderOf(p *link.Page, inFolder bool) string {
	route := p.In(s)[0]
	if s.isIndex(p.Path) {
		inFolder = inFolder || !s.unnumbers || p.Names(s)[0] == ""
	}
	if inFolder {
		return route
	}
	return path.Dir(route)
}

// fit ranks the pages that have a route's last name by the folders before it.
func (s *Site) fit(routes []string) func(*link.Page) int {
	return func(to *link.Page) (best int) {
		for _, address := range to.In(s) {
			for i := 0; i < len(routes) && address[0] == '/'; i++ {
				want, have := segments(routes[i]), segments(address)
				shared, fit := sharedFolders(want, have), link.Named
				switch whole := shared+1 >= max(len(want), len(have)); {
				case whole && i == 0:
					fit = link.Placed + 2*shared + 2
				case whole:
					fit = link.Placed + 2*shared + 1
				case shared > 0 || sharedFolders(want, segments(to.Path)) > 0:
					fit = link.Placed + 2*max(shared, 1)
				case isDistinct(routes[i]) || link.SameWords(to.Names(s)[0], path.Base(routes[i])) || s.Base == "" && len(have) == 1:
					fit = link.Likely
				}
				best = max(best, fit)
			}
		}
		return best
	}
}

var distinct = lazy.Regexp(`/\d+/[^/]+$|/[^/]*\d[-_][^/]+$`)

// isDistinct reports whether a route's name is unlikely to be another page's too, as in "/0002-cache" and "/2026/launch".
// Many folders have an "overview".
func isDistinct(route string) bool { return distinct().MatchString(route) }

// segments returns the names in a path or a route, in a form that most generators would agree on.
func segments(route string) (names []string) {
	for part := range strings.SplitSeq(link.PagePath(route), "/") {
		if name := link.Letters(link.Unnumbered(part)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// sharedFolders counts the segments that two lists share before their last.
func sharedFolders(a, b []string) (n int) {
	for n+1 < min(len(a), len(b)) && a[len(a)-n-2] == b[len(b)-n-2] {
		n++
	}
	return n
}

// tails returns routes, and for rooted ones also what is left of them without a base that is not known.
func tails(routes []string, rooted bool) []string {
	all := slices.Clone(routes)
	for rest := routes[0]; rooted && strings.Count(rest, "/") > 2; {
		rest = rest[1+strings.IndexByte(rest[1:], '/'):]
		all = append(all, rest)
	}
	return all
}

// places returns where the file of a route may be, less its extension.
func (s *Site) places(routes []string, rooted bool) (places []string) {
	for _, route := range tails(routes, rooted) {
		if rooted && route == routes[0] && path.Dir(route) == "/" { // "/pricing" names no folder
			continue
		}
		for _, m := range s.mounts {
			if rest, ok := strings.CutPrefix(route, asFolder(m.route)); ok {
				places = append(places, path.Join(m.dir, rest))
			}
		}
	}
	return places
}

var (
	staticFolders = []string{"static", "public", "src/pages"}
	pageEndings   = []string{"", ".md", ".html", ".js", ".jsx", ".tsx", ".astro", ".njk", ".liquid", ".adoc", ".rst", ".ipynb", "/index.md", "/README.md", "/index.html", "/index.js", "/index.tsx"}
)

// served returns the files that may be at a route, though they are no page that declog reads.
func (s *Site) served(routes []string, rooted bool, isFolder func(string) bool) (files []string) {
	routes = tails(routes, rooted)
	stems := s.places(routes, false)
	for _, route := range routes {
		for _, dir := range staticFolders {
			stems = append(stems, path.Join(s.root, dir, route))
		}
	}
	if link.IsAsset(routes[0]) {
		return stems
	}
	for _, stem := range stems {
		if !isFolder(path.Dir(stem)) { // as most are not, which spares trying each ending
			continue
		}
		for _, ending := range pageEndings {
			files = append(files, stem+ending)
		}
	}
	return files
}
