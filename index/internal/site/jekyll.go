package site

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"declog/index/lazy"
)

var permalinkStyles = map[string]string{
	"date":    "/:categories/:year/:month/:day/:title:output_ext",
	"pretty":  "/:categories/:year/:month/:day/:title/",
	"ordinal": "/:categories/:year/:y_day/:title:output_ext",
	"none":    "/:categories/:title:output_ext",
}

// jekyll is Jekyll with the plugins that GitHub Pages turns on.
func jekyll(p *project) *Site {
	if p.has("_toc.yml") || p.sets("source_dir") { // Jupyter Book and Hexo have a _config.yml too
		return other(p)
	}
	dir, style := p.pages(p.str("source")), cmp.Or(p.str("permalink"), "date")
	posts, ending := cmp.Or(permalinkStyles[style], style), ""
	if strings.HasSuffix(posts, "/") {
		ending = "/"
	} else if strings.HasSuffix(posts, ":output_ext") {
		ending = ".html"
	}
	place := func(collection, pattern string) func(page) []string {
		return func(p page) []string {
			return append([]string{placeInJekyll(p, collection, pattern, posts, ending)}, p.doc.Values("redirect_from")...)
		}
	}
	s := &Site{
		Base: baseOf(p.str("baseurl")), mounts: []mount{{dir, "/", place("", "")}}, mdLink: fromMount,
		static: []string{dir}, anyRoute: true, others: dir, extensions: []string{".html"},
		generated: regexp.MustCompile(`^/(?:feed\.xml|sitemap\.xml|assets/.*\.css)$`),
		slugs:     slugs{vague: !slices.Contains([]string{"", "GFM"}, p.str("kramdown", "input"))},
	}
	for _, name := range slices.Sorted(slices.Values(names(get(p.data, "collections")))) {
		if name != "posts" {
			pattern := cmp.Or(p.str("collections", name, "permalink"), "/:collection/:path"+ending)
			s.mounts = append(s.mounts, mount{path.Join(dir, p.str("collections_dir"), "_"+name), "/" + name + "/", place(name, pattern)})
		}
	}
	s.Rewrites = p.has("_plugins")
	s.Loose = s.Rewrites || p.mentions(`(?s)\bdefaults:.*\s permalink:`) ||
		p.usesPlugins(`^(?:jemoji|jekyll-(?:seo-tag|feed|sitemap|redirect-from|relative-links|optional-front-matter|readme-index|remote-theme|include-cache|github-metadata|default-layout|titles-from-headings|mentions|gist|avatar))$`)
	return s
}

var jekyllPost = lazy.Regexp(`^(\d{4}-\d\d-\d\d)-(.+)$`)

func placeInJekyll(p page, collection, pattern, posts, ending string) string {
	values := map[string]string{"collection": collection, "path": p.dir + p.name, "name": p.name, "basename": p.name, "title": p.name, "output_ext": ".html"}
	folders, _, isPost := strings.Cut(p.dir, "_posts/")
	if m := jekyllPost().FindStringSubmatch(p.name); isPost && m != nil {
		categories := folders + strings.Join(strings.Fields(strings.Join(slices.Concat(p.doc.Values("category"), p.doc.Values("categories")), " ")), "/")
		pattern, values["title"], values["categories"] = posts, m[2], strings.ToLower(categories)
		dated(cmp.Or(p.value("date"), m[1]), values)
	}
	values["title"] = cmp.Or(p.value("slug"), values["title"])
	if pattern = cmp.Or(p.value("permalink"), pattern); pattern != "" {
		return "/" + expand(pattern, values)
	}
	if p.isNamed("readme") && p.doc.Header.Fenced { // only a plain README is its folder's page
		return p.route(ending)
	}
	return p.route(ending, "index", "readme")
}
