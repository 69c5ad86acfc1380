package site

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"declog/index/internal/files"
)

// mkdocs is MkDocs, and Backstage's TechDocs, which makes up a mkdocs.yml where there is none.
func mkdocs(p *project) *Site {
	if path.Base(p.file) == "catalog-info.yaml" {
		if p.has("mkdocs.yml") || p.has("mkdocs.yaml") || !p.named && !p.mentions(`techdocs-ref: *["']?dir:\./?["']?\s`) {
			return nil
		}
		p.data, p.unread = nil, false
	}
	dir, ending := p.pages(cmp.Or(p.str("docs_dir"), "docs")), "/"
	plugins := names(get(p.data, "plugins"))
	if get(p.data, "use_directory_urls") == false || slices.Contains(plugins, "offline") {
		ending = ".html"
	}
	s := &Site{
		Base:   baseOf(p.str("site_url")),
		mounts: []mount{{dir, "/", func(p page) []string { return []string{p.route(ending, "index", "readme")} }}},
		static: []string{dir}, mdLink: byPath,
		generated: regexp.MustCompile(`^/(?:sitemap\.xml|404\.html|search\b)`),
		slugs:     slugs{of: pythonSlug, joint: "_", vague: p.mentions(`slugify|separator: *["']?_|INHERIT`)},
	}
	if p.sets("nav") {
		// With no folder of pages, a script makes that, or the site is retired.
		s.Menu, s.menuAstray = p.file, slices.Contains(plugins, "i18n") || !files.Exists(p.from, dir)
	}
	s.Rewrites = p.sets("hooks")
	s.Loose = s.Rewrites || p.sets("INHERIT") ||
		p.usesPlugins(`^(?:search|techdocs-core|git-.*|minify|glightbox|mermaid2|kroki|plantuml.*|awesome-.*|section-index|literate-nav|tags|social|privacy|offline|macros|include-markdown)$`)
	if p.str("validation", "absolute_links") == "relative_to_docs" || p.str("validation", "links", "absolute_links") == "relative_to_docs" {
		s.mdLink = fromMount
	}
	if slices.ContainsFunc(plugins, func(name string) bool { return strings.HasSuffix(name, "links") || name == "abs-to-rel" }) { // autolinks, ezlinks, roamlinks
		s.mdLink = byName
	}
	return s
}

// pythonSlug is the slug of Python-Markdown's table of contents.
func pythonSlug(text string) string {
	separates := func(r rune) bool { return r == '-' || unicode.IsSpace(r) }
	return hyphenate(text, separates, func(r rune) bool { return !isAlphanumeric(r) && r != '_' && !separates(r) })
}
