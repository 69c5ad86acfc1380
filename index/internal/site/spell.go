package site

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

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

// spellURL writes a URL by analogy: it changes in like's what differs between like's pages and these.
// If "/go/adr/cache/" leads to adr/0002-cache.md, then "/go/rfc/queue/" leads to rfc/0003-queue.md.
func (s *Site) spellURL(from, to *link.Page, like link.Example) string {
	written, old, now := markdown.DecodeURL(like.PathPart()), s.routeTo(like.To), s.routeTo(to)
	stem := link.PagePath(written)
	folders, name := path.Split(stem)
	_, ending, _ := strings.Cut(strings.TrimPrefix(written, "./"), stem)
	switch {
	case now == "" || old == "":
		return ""
	case link.PageName(written) == "": // as in "../"
		name, ending = link.PageName(old), "/"
	case s.isIndex(to.Path) && !s.isIndex(like.To.Path) && !s.folderURLs:
		ending = "/"
	case s.isIndex(like.To.Path) && !s.isIndex(to.Path) && !s.folderURLs:
		ending = ""
	}
	name = s.nameLike(name, like.To, to)

	staysPut := written[0] == '/' || s.folderOf(from, false) == s.folderOf(like.From, false) && s.isIndex(from.Path) == s.isIndex(like.From.Path)
	switch {
	case staysPut && old == now && link.PageName(written) == "":
		return like.PathPart()
	case staysPut && path.Dir(old) == path.Dir(now) && s.mountOf(to.Path) == s.mountOf(like.To.Path) && link.PageName(written) != "":
		return dotted(written, markdown.EscapePath(folders+name+ending))
	case s.mountOf(to.Path) != s.mountOf(like.To.Path) && len(s.prefixes) > 0: // its prefix is not known
		return ""
	case written[0] == '/':
		shared := sharedFolders(segments(stem), segments(old))
		rest, ok := strings.CutPrefix(asFolder(path.Dir(now)), asFolder(up(old, shared+1)))
		if !ok {
			return ""
		}
		return markdown.EscapePath(path.Join(up(stem, shared+1), s.urlize(rest), name) + ending)
	}
	inFolder := s.isFromFolder(written)
	if routes := s.routesOf(like.From, written); path.Dir(routes[0]) != path.Dir(old) && path.Dir(routes[1]) == path.Dir(old) {
		inFolder = !inFolder
	}
	url := relative(asFolder(s.urlize(s.folderOf(from, inFolder))), path.Join(s.urlize(path.Dir(now)), name)+ending)
	return dotted(written, url)
}

// routeTo returns the route of a page or of a file that is served as it is, or "".
func (s *Site) routeTo(to *link.Page) string {
	if addresses := to.In(s); len(addresses) > 0 {
		return addresses[0]
	}
	for _, dir := range staticFolders {
		if route := fromTop(path.Join(s.root, dir), to.Path, "/"); route != "" {
			return link.PagePath(route)
		}
	}
	if s.Has(to.Path) {
		return link.PagePath(s.contentPath(to.Path))
	}
	return ""
}

// nameLike returns the name that a URL gives a page, if another page is known as written: its slug, its file's name or its title.
func (s *Site) nameLike(written string, old, now *link.Page) string {
	olds, nows := old.Names(s), now.Names(s)
	if olds == nil || nows == nil {
		olds, nows = []string{"", link.PageName(old.Path)}, []string{"", link.PageName(now.Path)}
	}
	which := slices.IndexFunc(olds, func(name string) bool { return link.Letters(name) == link.Letters(written) })
	switch {
	case nows[0] != olds[0] && nows[0] != "":
		return nows[0]
	case which < 0 && slices.Contains(now.In(s), namesake+link.Letters(written)): // an alias
		return written
	case which < 0 || nows[which] == "":
		return s.urlize(nows[1])
	}
	was, is := olds[which], nows[which]
	if was == is {
		return written
	}
	// A new number leaves the rest of the name as the site spells it.
	if number := digits(was); number != "" && strings.Replace(was, number, digits(is), 1) == is && digits(written) == number {
		return strings.Replace(written, number, digits(is), 1)
	}
	if was == written && !strings.Contains(is, " ") {
		if s.lowers {
			return strings.ToLower(is)
		}
		return is
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(is), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// digits returns the first number in a name.
func digits(name string) string {
	return cmp.Or(strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' })...)
}

// urlize returns the names of a path as the site has them in a URL as a rule.
func (s *Site) urlize(file string) string {
	if s.lowers {
		file = strings.ToLower(strings.ReplaceAll(file, " ", "-"))
	}
	names := strings.Split(file, "/")
	for i := 0; s.unnumbers && i < len(names); i++ {
		names[i] = link.Unnumbered(names[i])
	}
	return strings.Join(names, "/")
}

// up returns the folder that is some levels above a route.
func up(route string, levels int) string { return path.Join(route, strings.Repeat("../", levels)) }

// relative returns the URL that leads from a folder, which ends in a slash, to a route.
func relative(dir, to string) string {
	steps := ""
	for !strings.HasPrefix(to, dir) {
		dir, steps = asFolder(up(dir, 1)), steps+"../"
	}
	return cmp.Or(steps+markdown.EscapePath(strings.TrimPrefix(to[len(dir):], "/")), "./")
}
