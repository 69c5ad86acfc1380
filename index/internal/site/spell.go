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

// Spell returns the path that leads from one of the site's pages to a file, in like's notation and manner.
func (s *Site) Spell(from, to *link.Page, like link.Example) string {
	written := like.PathPart()
	r := s.Read(from, like.Link)
	switch {
	case r == nil:
		return ""
	case slices.Contains(r.Paths, to.Path) || slices.ContainsFunc(to.In(s), func(a string) bool { return slices.Contains(r.Addresses, a) }):
		return written
	case like.Notation == markdown.JekyllPost:
		return naming.Stem(path.Base(to.Path))
	case like.Notation == markdown.JekyllLink && len(to.In(s)) > 0:
		return fromTop(s.Folder, to.Path, "")
	case like.Notation == markdown.JekyllLink:
		return fromTop(s.Folder, to.Path, written)
	case like.Notation == markdown.MenuPath: // a page that is off the site cannot be listed
		return cmp.Or(fromTop(s.Folder, to.Path, ""), written)
	case like.Notation == markdown.HugoRef:
		return s.spellRef(from, to, like.Link)
	case strings.HasPrefix(written, "@site/") && source.Holds(s.root, to.Path):
		return "@site/" + markdown.EscapePath(below(s.root, to.Path))
	case strings.HasPrefix(written, "@site/"):
		return ""
	case !isMarkdown(written) || like.Notation != markdown.URL:
		return s.spellURL(from, to, like)
	case written[0] == '/':
		return markdown.EscapePath(fromTop(s.mountOf(from.Path).dir, to.Path, written))
	}
	return ""
}

// fromTop returns a file's path from a folder, with a leading slash if like has one, or "" if it is not there.
func fromTop(dir, file, like string) string {
	if !source.Holds(dir, file) {
		return ""
	}
	if strings.HasPrefix(like, "/") {
		return "/" + below(dir, file)
	}
	return below(dir, file)
}

// dotted starts a relative path with ./ if like does.
func dotted(like, relative string) string {
	if strings.HasPrefix(like, "./") && !strings.HasPrefix(relative, ".") {
		return "./" + relative
	}
	return relative
}
