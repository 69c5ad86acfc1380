package site

import (
	"cmp"
	"path"
)

// other is the site of a generator that declog does not know.
func other(p *project) *Site {
	isSphinx, isDocsify := path.Base(p.file) == "conf.py", path.Base(p.file) == ".nojekyll"
	if isSphinx && !p.mentions("myst|commonmark") || isDocsify && !p.has("index.html") {
		return nil
	}
	dir := p.pages(".")
	s := &Site{
		Kind: Other, Loose: true, static: []string{dir}, slugs: slugs{vague: true},
		mounts: []mount{{dir, "/", func(p page) []string {
			return []string{cmp.Or(p.value("permalink"), p.value("url"), p.value("slug"), p.route("", "index", "_index", "readme"))}
		}}},
	}
	if isDocsify {
		s.mdLink = fromAnyTop
	}
	return s
}
