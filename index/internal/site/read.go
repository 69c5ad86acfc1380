package site

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/markdown"
)

// Read says what a link in one of the site's pages asks for.
func (s *Site) Read(from *link.Page, l *markdown.Link) (r *link.Reading) {
	written := markdown.DecodeURL(l.PathPart())
	if len(from.In(s)) == 0 || written == "" {
		return nil
	}
	switch {
	case l.Notation == markdown.WikiName:
	case l.Notation == markdown.HugoRef:
		r = s.readRef(from, written)
	case l.Notation == markdown.MenuPath && s.menuAstray:
		file := path.Join(s.Folder, written)
		r = &link.Reading{Paths: []string{file}, Source: file, Open: true} // with no namesake, which would make it dead
	case l.Notation == markdown.JekyllLink, l.Notation == markdown.MenuPath:
		file := path.Join(s.Folder, written)
		r = &link.Reading{Paths: []string{file}, Source: file, Open: s.Loose}
		s.matchFile(r, written)
	case l.Notation == markdown.JekyllPost:
		name := path.Base(written)
		r = &link.Reading{Addresses: []string{post + name}, Source: path.Join(s.Folder, "_posts", name)}
	case strings.HasPrefix(written, "@site/"):
		file := path.Join(s.root, written[len("@site/"):])
		r = &link.Reading{Paths: []string{file}, Source: file}
	case isMarkdown(written) && l.Notation == markdown.URL:
		r = s.readMarkdown(from, written)
	case !strings.Contains(written, "@") || strings.Contains(written, "/"): // not a handle or an e-mail address
		r = s.readURL(from, written, l)
	}
	return r
}

// readMarkdown reads a link to a markdown file. Most are plain paths, which need no reading.
func (s *Site) readMarkdown(from *link.Page, written string) *link.Reading {
	rooted, r := written[0] == '/', &link.Reading{}
	switch {
	case s.mdLink == byName, s.mdLink == asWritten && (rooted || written[0] == '@'):
		r.Loose = true
		s.matchFile(r, written)
	case s.mdLink == fromAnyTop && written[0] != '.', rooted:
	case s.Kind == "mdbook" && path.Base(written) == "index.md": // which it makes of a README
		return &link.Reading{Paths: []string{path.Join(path.Dir(from.Path), path.Dir(written), "README.md")}}
	default:
		return nil
	}
	r.Paths = []string{path.Join(s.mountOf(from.Path).dir, written), path.Join(s.root, written)}
	if rooted {
		r.Source = r.Paths[0]
	}
	return r
}

// matchFile has a reading look for the pages whose files have a path's name, and its last folder unless the name is distinct.
func (s *Site) matchFile(r *link.Reading, written string) {
	name, want := link.Letters(link.PageName(written)), segments(written)
	r.Name = namesake + name
	r.Fit = func(to *link.Page) int {
		shared := max(sharedFolders(want, segments(to.Path)), sharedFolders(want, segments(s.contentPath(to.Path))))
		if link.Letters(link.PageName(s.contentPath(to.Path))) != name || shared == 0 && len(want) != 1 && !isDistinct("/"+written) {
			return 0
		}
		return link.Placed + shared
	}
}

// refAddress returns the address by which a ref finds the page at a content path.
func refAddress(content string) string {
	return ref + link.PagePath(strings.ToLower(strings.ReplaceAll(content, " ", "-")))
}

// readRef reads Hugo's ref: a path from the page's folder or from the content's, or just a page's name.
func (s *Site) readRef(from *link.Page, written string) *link.Reading {
	r := &link.Reading{Loose: true, Open: s.Loose}
	asked := []string{path.Join("/", written)}
	if written[0] != '/' {
		asked = slices.Insert(asked, 0, path.Join(path.Dir(s.contentPath(from.Path)), written))
	}
	for _, content := range asked {
		r.Addresses = append(r.Addresses, refAddress(content))
	}
	r.Places = func() []string { return s.places(asked, false) }
	r.Served = func(isFolder func(string) bool) []string { return s.served(asked, false, isFolder) }
	s.matchFile(r, written)
	return r
}
