package link

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"declog/index/internal/naming"
	"declog/index/markdown"
)

// Wiki reads [[names]] as Obsidian, Foam and GitHub do. A name is the end of a page's path, in any letter case,
// with spaces or hyphens and with or without .md, or one of its aliases.
type Wiki struct{}

// GitHubWikiSigns are the files that only a GitHub wiki has.
var GitHubWikiSigns = []string{"_Sidebar.md", "_Footer.md"}

// WikiName returns the address that the path of a wiki link asks for.
func WikiName(written string) string { return fold(naming.Stem(path.Base(written))) }

func fold(name string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFC.String(name)), " ", "-")
}

// Aliases returns the other names that a page gives itself.
func Aliases(doc *markdown.Document) []string {
	return slices.Concat(doc.Values("aliases"), doc.Values("alias"))
}

// Publish gives a page its name and its aliases.
func (Wiki) Publish(file string, doc *markdown.Document) Publication {
	names := []string{WikiName(file)}
	for _, alias := range Aliases(doc) {
		names = append(names, fold(alias))
	}
	return Publication{Addresses: names}
}

// Read reads a wiki link.
func (Wiki) Read(from *Page, l *markdown.Link) *Reading {
	if l.Notation != markdown.WikiName || l.PathPart() == "" {
		return nil
	}
	written := l.PathPart()
	r := &Reading{Name: WikiName(written), Loose: true}
	r.Fit = func(to *Page) int {
		switch {
		case !endsWith(from, to, written):
			return 0
		case WikiName(to.Path) != r.Name: // an alias
			return Placed
		case strings.Contains(path.Base(to.Path), " ") != strings.Contains(path.Base(written), " "):
			return Placed + 1
		}
		return Placed + 2
	}
	if naming.Stem(written) == written && path.Ext(written) != "" {
		r.FileName = path.Base(written)
	}
	return r
}

// endsWith reports whether a page is in the folders that a wiki link names, if it names any.
func endsWith(from, to *Page, written string) bool {
	dir := path.Dir(written)
	if strings.HasPrefix(written, ".") {
		return strings.EqualFold(path.Join(path.Dir(from.Path), dir), path.Dir(to.Path))
	}
	return dir == "." || dir == "/" || strings.HasSuffix(strings.ToLower("/"+path.Dir(to.Path)), strings.ToLower(path.Join("/", dir)))
}

// Spell keeps a name that still fits, and otherwise gives as many folders as like does.
func (w Wiki) Spell(from, to *Page, like Example) string {
	written, file := like.PathPart(), to.Path
	switch {
	case slices.Contains(to.In(w), WikiName(written)) && endsWith(from, to, written):
		return written
	case naming.Stem(written) == written:
		file = naming.Stem(file)
	}
	if strings.HasPrefix(written, "/") {
		return "/" + file
	}
	if strings.HasPrefix(written, ".") {
		return markdown.DecodeURL(SpellPath(from.Path, file, like.Link))
	}
	parts := strings.Split(file, "/")
	return strings.Join(parts[max(len(parts)-1-strings.Count(written, "/"), 0):], "/")
}
