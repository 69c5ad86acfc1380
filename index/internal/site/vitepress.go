package site

import (
	"strings"
	"unicode"
)

// vitepress is VitePress.
func vitepress(p *project) *Site {
	dir := p.pages(p.setting(p.text, "srcDir", "."))
	// Sidebars have a base of their own, so only what comes before the theme's settings counts.
	top, _, _ := strings.Cut(p.text, "themeConfig")
	return &Site{
		Base: p.base(top, "base", "/"), rootLink: getsBase, mdLink: asHTML,
		mounts: []mount{{dir, "/", func(p page) []string { return []string{p.route(".html", "index")} }}},
		static: []string{dir + "/public", dir},
		slugs:  slugs{of: vitepressSlug, vague: p.mentions(`slugify`)},
		Loose:  p.mentions(`\b(?:rewrites|extends)\b`),
	}
}

func vitepressSlug(text string) string {
	slug := hyphenate(text, func(r rune) bool {
		return r < unicode.MaxASCII && !isAlphanumeric(r) || unicode.IsSpace(r) || strings.ContainsRune("“”‘’", r)
	}, nil)
	if slug != "" && '0' <= slug[0] && slug[0] <= '9' {
		return "_" + slug
	}
	return slug
}
