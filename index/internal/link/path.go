package link

import (
	"cmp"
	"path"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
)

// SpellPath returns the path by which a link in one file leads to another on GitHub.
// It starts with / or ./ if like does. like may be nil.
func SpellPath(from, to string, like *markdown.Link) string {
	written := markdown.Relative(from, to)
	switch {
	case like == nil:
	case strings.HasPrefix(like.Target, "/"):
		return "/" + markdown.EscapePath(to)
	case strings.HasPrefix(like.Target, "./") && written != "." && !strings.HasPrefix(written+"/", "../"):
		return "./" + written
	}
	return written
}

// IsRoute reports whether a link is written as the URL of a site's page: "setup.html", "/guide/setup" or "../setup/".
// On a site, so is "setup".
func IsRoute(l *markdown.Link, onSite bool) bool {
	written := l.PathPart()
	if l.Notation != markdown.URL && l.Notation != markdown.FromBase || written == "" || naming.Stem(written) != written || IsAsset(written) {
		return false
	}
	return onSite || written[0] == '/' || strings.HasSuffix(written, "/") || strings.HasSuffix(written, ".html")
}

// IsAsset tells "flow.svg" from "use-node.js-streams" and "v1.2".
func IsAsset(route string) bool {
	ext := strings.TrimPrefix(path.Ext(route), ".")
	return ext != "" && ext != "html" && len(ext) <= len("drawio") && strings.Trim(ext, "0123456789") != "" && !strings.ContainsAny(ext, "-_ ")
}

// PagePath returns what a page's file and its URL have in common: "a/b" for "a/b.md", "a/b/index.html" and "a/b/".
func PagePath(file string) string {
	stem := naming.Stem(strings.TrimSuffix(path.Clean(file), ".html"))
	if name := path.Base(stem); name == "index" || name == "_index" || strings.EqualFold(name, "readme") {
		return path.Dir(stem)
	}
	return stem
}

// PageName returns the last name of PagePath, or "" for the top.
func PageName(file string) string { return strings.Trim(path.Base(PagePath(file)), "./") }

// Unnumbered takes "01-" from "01-setup", as Docusaurus does. A version or a date stays.
func Unnumbered(name string) string {
	rest := strings.TrimLeft(name, "0123456789")
	title := strings.TrimLeft(rest, "-_. ")
	isVersion := len(rest) == len(title)+1 && strings.TrimLeft(title, "0123456789") != title
	if rest == name || strings.TrimSpace(rest) == title || isVersion {
		return name
	}
	return cmp.Or(title, name)
}

var postDate = lazy.Regexp(`^\d{4}-\d\d?-\d\d?[-_]`)

// Undated takes the date from "2026-01-05-launch", as a blog does.
func Undated(name string) string { return name[len(postDate().FindString(name)):] }
