package site

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"declog/index/lazy"
)

// docusaurus is Docusaurus, with its docs, their versions, its blog and its pages.
func docusaurus(p *project) *Site {
	s := &Site{
		Base: p.base(p.text, "baseUrl", "/"), rootLink: mayHaveBase, mdLink: fromAnyTop,
		static: []string{p.path("static")}, others: p.path("src/pages"), extensions: []string{".js", ".jsx", ".ts", ".tsx"},
	}
	slash := p.setting(p.text, "trailingSlash", "")
	add := func(dir, route string, place func(page) string) {
		s.mounts = append(s.mounts, mount{dir, clean("/" + route + "/"), func(p page) []string { return withAndWithoutSlash(place(p), slash) }})
	}
	preset := func(key string) string { return strings.Join(p.objects(`\b`+key+`\s*:`), "") }
	docs := p.setting(preset("docs"), "routeBasePath", "docs")
	add(p.pages(p.setting(preset("docs"), "path", "docs")), docs, placeDoc)
	for _, options := range p.objects(`content-docs["']\s*\)?,\s*\(?`) {
		add(p.path(p.setting(options, "path", "docs")), p.setting(options, "routeBasePath", "docs"), placeDoc)
	}
	for _, version := range p.folders(p.path("versioned_docs")) {
		add(p.path("versioned_docs/"+version), path.Join(docs, strings.TrimPrefix(version, "version-")), placeDoc)
	}
	blog := p.setting(preset("blog"), "routeBasePath", "blog")
	add(p.path(p.setting(preset("blog"), "path", "blog")), blog, placePost)
	for _, options := range p.objects(`content-blog["']\s*\)?,\s*\(?`) {
		add(p.path(p.setting(options, "path", "blog")), p.setting(options, "routeBasePath", "blog"), placePost)
	}
	add(s.others, "", func(p page) string { return cmp.Or(p.value("slug"), p.route("", "index")) })
	if p.mentions(`\b(?:presets|plugins)\s*(?:[,}]|:\s*[^\s\[])`) { // another file says which folders have pages
		p.unread = true
		add(p.root, "", placeDoc)
	}

	s.generated = regexp.MustCompile(`/(?:category|tags)(?:/|$)|^/(?:search|sitemap\.xml)$|^` +
		regexp.QuoteMeta(strings.TrimSuffix(clean("/"+blog), "/")) + `(?:/?$|/(?:archive|authors|page|rss\.xml|atom\.xml)\b)`)
	s.Loose = p.has("versioned_docs") || p.has("i18n") ||
		p.mentions(`\bplugins\s*:\s*\[\s*[^\s\]]|\bdocs\s*(?:,|:\s*[^\s{])|numberPrefixParser|parseFrontMatter|staticDirectories`)
	return s
}

// withAndWithoutSlash returns both forms of a route, since either works. The first decides where relative links lead.
func withAndWithoutSlash(route, trailingSlash string) []string {
	bare := strings.TrimSuffix(route, "/")
	switch {
	case bare == "":
		return []string{route}
	case trailingSlash == "true", trailingSlash == "" && bare != route:
		return []string{bare + "/", bare}
	}
	return []string{bare, bare + "/"}
}

func placeDoc(p page) string {
	strip := withoutNumber
	if p.value("parse_number_prefixes") == "false" {
		strip = func(name string) string { return name }
	}
	dir := ""
	for part := range strings.FieldsFuncSeq(p.dir, func(r rune) bool { return r == '/' }) {
		dir += strip(part) + "/"
	}
	switch slug := p.value("slug"); {
	case strings.HasPrefix(slug, "/"):
		return slug[1:]
	case slug != "":
		return dir + slug
	case p.isNamed("index", "readme", path.Base(p.dir)):
		return dir
	}
	return dir + cmp.Or(p.value("id"), strip(p.name))
}

var datedPost = lazy.Regexp(`^(.*)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)$`)

func placePost(p page) string {
	if slug := p.value("slug"); slug != "" {
		return strings.TrimPrefix(slug, "/")
	}
	return datedPost().ReplaceAllString(strings.TrimSuffix(p.route("", "index"), "/"), "$2/$3/$4/$1$5")
}
