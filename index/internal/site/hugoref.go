package site

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/markdown"
)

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
	r.Places, r.Served = func() []string { return s.places(asked, false) }, func() []string { return s.served(asked, false) }
	s.matchFile(r, written)
	return r
}

func (s *Site) spellRef(from, to *link.Page, like *markdown.Link) string {
	written, here, there := like.PathPart(), s.contentPath(from.Path), s.contentPath(to.Path)
	if !isMarkdown(written) {
		there = link.PagePath(there)
	}
	switch {
	case there == "":
		return ""
	case written[0] == '.' || !strings.Contains(written, "/") && path.Dir(here) == path.Dir(there):
		return markdown.DecodeURL(dotted(written, markdown.Relative(here[1:], there[1:])))
	}
	return fromTop(".", there[1:], written)
}
