package site

import (
	"cmp"
	"strings"

	"declog/index/markdown"
)

// starlight is Astro with Starlight. Without it, an Astro site's own code places the pages.
func starlight(p *project) *Site {
	src := p.setting(p.text, "srcDir", "src")
	if !p.named && !p.mentions(`starlight`) {
		p.folder = p.path(src)
		return other(p)
	}
	s := &Site{
		Base:   p.base(p.text, "base", "/"),
		mounts: []mount{{p.pages(src + "/content/docs"), "/", placeInStarlight}},
		static: []string{p.path("public")}, others: p.path(src + "/pages"), extensions: []string{".astro", ".html"},
		slugs: slugs{always: "_top"},
		Loose: p.runsPlugins() || p.mentions(`\b(?:redirects|locales)\b`) || p.setting(p.text, "format", "directory") != "directory",
	}
	for _, dir := range append(p.folders(s.others), ".") {
		entries, _ := p.from.List(s.others+"/"+dir, 0)
		for _, entry := range entries {
			s.Loose = s.Loose || strings.Contains(entry.Name(), "[") // code gives its routes
		}
	}
	return s
}

func placeInStarlight(p page) []string {
	parts := strings.Split(p.route("", "index"), "/")
	for i := range parts {
		parts[i] = markdown.Slug(parts[i])
	}
	return []string{"/" + cmp.Or(p.value("slug"), strings.Join(parts, "/")) + "/"}
}
