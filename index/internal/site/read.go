package site

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/internal/naming"
	"declog/index/markdown"
)

// Read says what a link in one of the site's pages asks for.
func (s *Site) Read(from *link.Page, l *markdown.Link) (r *link.Reading) {
	written := link.Decode(l.PathPart())
	if len(from.In(s)) == 0 || written == "" {
		return nil
	}
	switch {
	case l.Notation == markdown.WikiName:
	case l.Notation == markdown.HugoRef:
		r = s.readRef(from, written)
	case l.Notation == markdown.MenuPath && s.menuAstray:
		file := path.Join(s.Folder(), written)
		r = &link.Reading{Paths: []string{file}, Source: file, Open: true} // with no namesake, which would make it dead
	case l.Notation == markdown.JekyllLink, l.Notation == markdown.MenuPath:
		file := path.Join(s.Folder(), written)
		r = &link.Reading{Paths: []string{file}, Source: file, Open: s.Loose}
		if written[0] == '/' && naming.Stem(written) != written { // Jekyll allows the slash only before a static file
			r.Paths = nil
		}
		s.match(r, written)
	case l.Notation == markdown.JekyllPost:
		name := path.Base(written)
		r = &link.Reading{Addresses: []string{post + name}, Source: path.Join(s.Folder(), "_posts", name)}
	case naming.Stem(written) != written && l.Notation == markdown.URL:
		r = s.readMarkdown(from, written)
	case !strings.Contains(written, "@") || strings.Contains(written, "/"): // not a handle or an e-mail address
		if r = s.readURL(from, written, l); r != nil {
			r.Plain = s.mdLink != asWritten
		}
	}
	return r
}

// readMarkdown reads a link to a markdown file. Most are plain paths, which need no reading.
func (s *Site) readMarkdown(from *link.Page, written string) *link.Reading {
	absolute, top := written[0] == '/', s.mountOf(from.Path).dir
	r := &link.Reading{}
	switch inProject, ok := strings.CutPrefix(written, "@site/"); {
	case ok:
		r.Paths = []string{path.Join(s.root, inProject)}
		r.Source = r.Paths[0]
		return r
	case s.mdLink == asHTML && (absolute || path.Base(written) == "index.md"):
		r = s.readURL(from, naming.Stem(written)+".html", &markdown.Link{})
		r.Open = r.Open && s.Loose
		return r
	case s.mdLink == byName, s.Loose && s.mdLink == asWritten && (absolute || written[0] == '@'):
		r.Loose = true
		s.match(r, written)
		fallthrough
	case s.mdLink == fromAnyTop && written[0] != '.', s.mdLink == fromMount && absolute:
		r.Paths = []string{path.Join(top, written), path.Join(s.root, written)}
	default:
		return nil
	}
	if absolute {
		r.Source = r.Paths[0]
	}
	return r
}

// routeOf returns the route that a URL in a page leads to. If it leads off the site, that is the route it would be with the base before it.
func (s *Site) routeOf(from *link.Page, written string, notation markdown.Notation) (route string, inside bool) {
	if written[0] != '/' {
		here, _ := path.Split(from.In(s)[0])
		return clean(here + written), s.Base == "/" || !strings.HasPrefix(path.Join("."+here, written), "..")
	}
	route = clean(written)
	if s.Base == "" || notation == markdown.FromBase || s.rootLink == getsBase {
		return route, true
	}
	if rest, ok := strings.CutPrefix(route, s.Base); ok {
		return "/" + rest, true
	}
	if route+"/" == s.Base {
		return "/", true
	}
	return route, s.rootLink == mayHaveBase
}

func (s *Site) readURL(from *link.Page, written string, l *markdown.Link) *link.Reading {
	route, inside := s.routeOf(from, written, l.Notation)
	absolute := written[0] == '/'
	unknownBase := absolute && s.Base == "" && l.Notation == markdown.URL && !s.inSection(route)
	r := &link.Reading{}
	if isAsset(route) {
		if inside && !l.Image { // "2.outbox" may be a page after all
			r.Addresses = addressesOf(route)
		}
		if inside || s.Loose {
			r.Served = func() (files []string) {
				for _, dir := range s.static {
					files = append(files, path.Join(dir, route))
				}
				return files
			}
		}
		if inProject, ok := strings.CutPrefix(written, "@site/"); ok {
			r.Paths = []string{path.Join(s.root, inProject)}
		}
		if unknownBase || s.Loose && (absolute || s.mdLink == asWritten) {
			r.FileName = path.Base(route)
		}
		// A build makes feeds and the like, but no pictures.
		r.Open = absolute && !l.Image && (s.Loose || unknownBase || !inside) || s.generates(route)
		return r
	}

	route = withoutIndex(route)
	if inside {
		r.Addresses, r.Served = addressesOf(route), func() []string { return s.servedAt(route) }
	}
	if r.Open = s.generates(route) && inside; r.Open {
		return r
	}
	r.Addresses = append(r.Addresses, unplaced+link.Letters(lastName(route)))
	r.Loose = s.Loose || unknownBase
	s.match(r, written)
	if climbsOut := !absolute && !inside; !climbsOut {
		r.Source = s.sourceOf(route)
		r.Open = r.Loose || !inside || s.anyRoute && !s.inSection(route)
	}
	return r
}

// isAsset tells "flow.svg" from "use-node.js-streams" and "v1.2".
func isAsset(route string) bool {
	ext := strings.TrimPrefix(path.Ext(route), ".")
	return ext != "" && ext != "html" && len(ext) <= len("drawio") && strings.Trim(ext, "0123456789") != "" && !strings.ContainsAny(ext, "-_ ")
}

func (s *Site) generates(route string) bool {
	return s.generated != nil && s.generated.MatchString(route)
}

// inSection reports whether a route is below a top folder of the site's pages, or the year of its posts.
func (s *Site) inSection(route string) bool {
	top, _, deeper := strings.Cut(route[1:], "/")
	return deeper && (slices.Contains(s.sections, top) || strings.Trim(top, "0123456789") == "")
}

// addressesOf returns the routes that a host may answer a route with.
func addressesOf(route string) []string {
	if strings.HasSuffix(route, "/") || strings.HasSuffix(route, ".html") {
		return []string{route}
	}
	return []string{route, route + ".html", route + "/"}
}

// servedAt returns the files that would be at a route: markdown that declog skips, other kinds of page, and static files.
func (s *Site) servedAt(route string) []string {
	source, stem := s.sourceOf(route), strings.TrimSuffix(route, ".html")
	files := []string{source + ".md", source + "/index.md", source + "/README.md"}
	for _, ext := range s.extensions {
		files = append(files, path.Join(s.others, stem)+ext, path.Join(s.others, stem, "index"+ext))
	}
	for _, dir := range s.static {
		files = append(files, path.Join(dir, route), path.Join(dir, route)+".html", path.Join(dir, route, "index.html"))
	}
	return files
}

// sourceOf returns the file, less its extension, that would be at a route if nothing placed it elsewhere.
func (s *Site) sourceOf(route string) string {
	found := mount{dir: s.Folder(), route: "/"}
	for _, m := range s.mounts {
		if strings.HasPrefix(route+"/", m.route) && len(m.route) > len(found.route) {
			found = m
		}
	}
	return path.Join(found.dir, strings.TrimSuffix(route, ".html")[len(found.route)-1:])
}

// match has a reading look for the pages whose paths or routes end as a link does.
func (s *Site) match(r *link.Reading, written string) {
	want := segments(written)
	if len(want) == 0 {
		return
	}
	name := link.Letters(lastName(withoutIndex(naming.Stem(written))))
	// A name alone is enough if it has a number, but many folders have an "overview".
	needed := min(len(want), 2)
	if strings.ContainsAny(name, "0123456789") {
		needed = 1
	}
	r.Name = namesake + name
	r.Fit = func(to *link.Page) int {
		folders := max(sharedEnd(want, segments(to.Path)), sharedEnd(want, segments(to.In(s)[0])))
		if folders+1 < needed {
			return 0
		}
		return folders + 1
	}
}

// segments returns the names in a path or a route, in a form that most generators would agree on.
func segments(route string) (names []string) {
	for part := range strings.SplitSeq(route, "/") {
		if name := link.Letters(withoutNumber(lastName(part))); name != "" && name != "index" && name != "readme" {
			names = append(names, name)
		}
	}
	return names
}

// sharedEnd counts the folders that two lists of segments share before their last.
func sharedEnd(a, b []string) (n int) {
	for n+1 < min(len(a), len(b)) && a[len(a)-n-2] == b[len(b)-n-2] {
		n++
	}
	return n
}
