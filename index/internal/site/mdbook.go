package site

import (
	"cmp"
	"path"
	"regexp"

	"declog/index/markdown"
)

// mdbook is mdBook, which builds only the pages that its summary lists.
func mdbook(p *project) *Site {
	dir := p.pages(cmp.Or(p.str("book", "src"), "src"))
	s := &Site{
		Base:   baseOf(p.str("output", "html", "site-url")),
		mounts: []mount{{dir, "/", func(p page) []string { return []string{p.route(".html", "index", "readme")} }}},
		static: []string{dir}, mdLink: asHTML, generated: regexp.MustCompile(`^/(?:print\.html)?$`),
		Loose: get(p.data, "output", "html", "redirect") != nil,
	}
	text, err := p.from.Read(summaryOf(s), markdown.MaxSize)
	if err != nil || p.sets("preprocessor") { // which may write the summary
		return s
	}
	summary, _ := markdown.Parse(summaryOf(s), text)
	listed := map[string]bool{}
	for i := range summary.Links {
		listed[summary.Links[i].Literal()] = true
	}
	s.omits = func(file string) bool { return !listed[file] }
	return s
}

func summaryOf(s *Site) string { return path.Join(s.Folder(), "SUMMARY.md") }
