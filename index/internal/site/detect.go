package site

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index/internal/files"
	"declog/index/internal/link"
	"declog/index/lazy"
)

// Kinds that are no one generator's.
const (
	Other = "other" // a generator that declog does not know
	None  = "none"  // no site, whatever files suggest one
)

// Kinds returns the kinds of site that configuration may name.
func Kinds() []string { return append(slices.Sorted(maps.Keys(generators)), None) }

// signs give the kind of site by the end of a file's path. A script's extension is written .js.
var signs = map[string]string{
	"mkdocs.yml": "mkdocs", "mkdocs.yaml": "mkdocs", "catalog-info.yaml": "mkdocs",
	"docusaurus.config.js": "docusaurus", "_config.yml": "jekyll", "_config.yaml": "jekyll",
	"hugo.toml": "hugo", "hugo.yaml": "hugo", "hugo.yml": "hugo", "hugo.json": "hugo",
	"config.toml": "hugo", "config.yaml": "hugo", "config.yml": "hugo", "config.json": "hugo",
	".vitepress/config.js": "vitepress", "astro.config.js": "starlight",
	".eleventy.js": "eleventy", "eleventy.config.js": "eleventy", "book.toml": "mdbook",

	"conf.py": Other, "docfx.json": Other, "_quarto.yml": Other, "retype.yml": Other, "zensical.toml": Other, "mint.json": Other,
	"gatsby-config.js": Other, "rspress.config.js": Other, "source.config.js": Other, "theme.config.js": Other, "quartz.config.js": Other,
	".vuepress/config.js": Other, "config/tech-docs.yml": Other, ".nojekyll": Other, ".gitbook.yaml": Other,
	"docs.json": Other, "myst.yml": Other, "vocs.config.js": Other, "_config.toml": Other,
}

// signOf returns the kind of site that a file suggests, and the folder of its project.
func signOf(file string) (kind, root string) {
	switch ext := path.Ext(file); ext {
	case ".ts", ".mjs", ".mts", ".cjs", ".tsx", ".jsx":
		file = strings.TrimSuffix(file, ext) + ".js"
	}
	if folder, ok := strings.CutSuffix(file, "press/config/index.js"); ok {
		file = folder + "press/config.js"
	}
	dir, name := path.Dir(file), path.Base(file)
	if kind, ok := signs[path.Base(dir)+"/"+name]; ok {
		return kind, path.Dir(dir)
	}
	return signs[name], strings.TrimSuffix(strings.TrimSuffix(dir, "config/_default"), "/")
}

// MayShow reports whether a file of this name can show that there is a site, or change its routes. It is quick.
func MayShow(name string) bool {
	_, ok := signs[name]
	return ok || strings.Contains(name, "config.") && path.Ext(name) != ".json" || slices.Contains(partsOfSigns, name)
}

var partsOfSigns = []string{".eleventy.cjs", "tech-docs.yml", "index.js", "index.ts", "index.mjs", "index.mts"}

// Reads reports whether a change to a file can change the sites, or how a wiki is read.
func Reads(file string) bool {
	kind, _ := signOf(file)
	return kind != "" || slices.Contains(link.GitHubWikiSigns, path.Base(file))
}

// linkPlugin matches the hook for links of markdown-it, and the name of a remark or rehype plugin for them.
var linkPlugin = lazy.Regexp(`\blink_open\b|(?i)\bre(?:mark|hype)[\w-]*links?\b`)

// addsRoutes matches the settings and plugins that put routes among a site's pages, or bring in another site's.
var addsRoutes = lazy.Regexp(`\b(?:redirects|rewrites|locales|gen-files|monorepo|multirepo)\b|\.redirect\]`)

// A Named site is one that declog's own configuration gives.
type Named struct{ Kind, Folder, Base string }

// Detect returns the sites that some files show, in their order. Named ones take the place of them all.
func Detect(from files.Source, shown []string, named []Named) (sites []*Site) {
	add := func(kind string, p *project, base string) bool {
		s := generators[kind](p)
		if s != nil {
			s.Kind, s.Config, s.root = cmp.Or(s.Kind, kind), p.file, p.root
			if base != "" {
				s.Base = cmp.Or(baseOf(base), asFolder(base))
			}
			s.Rewrites = s.Rewrites || p.data == nil && linkPlugin().MatchString(p.text)
			s.Loose = s.Loose || s.Rewrites || p.unread || addsRoutes().MatchString(p.text)
			s.closed = s.closed && !p.mentions(`(?i)plugins`)
			sites = append(sites, s)
		}
		return s != nil
	}
	for _, n := range named {
		p := &project{from: from, root: cmp.Or(n.Folder, ".")}
		for _, file := range shown {
			if kind, root := signOf(file); kind == n.Kind && kind != Other && (p.file == "" || strings.HasPrefix(n.Folder, root)) {
				p = open(from, file, root)
			}
		}
		if p.folder, p.named = n.Folder, true; generators[n.Kind] != nil {
			add(n.Kind, p, n.Base)
		}
	}
	for _, file := range shown {
		kind, root := signOf(file)
		isTheme := strings.Contains("/"+root, "/themes/")
		if len(named) == 0 && kind != "" && !isTheme && !slices.ContainsFunc(sites, func(s *Site) bool { return s.Kind == kind && s.root == cmp.Or(root, ".") }) {
			add(kind, open(from, file, root), "")
		}
	}
	// A vague sign, such as .nojekyll, adds nothing to a known generator.
	known := slices.DeleteFunc(slices.Clone(sites), func(s *Site) bool { return s.Kind == Other })
	return slices.DeleteFunc(sites, func(s *Site) bool {
		return s.Kind == Other && len(named) == 0 && slices.ContainsFunc(known, func(k *Site) bool { return k.Has(s.root) || s.Has(k.root) })
	})
}
