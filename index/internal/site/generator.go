package site

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/files"
)

// generators make a site of a project, or return nil if it is not theirs after all.
var generators = map[string]func(*project) *Site{
	"docusaurus": docusaurus, "eleventy": eleventy, "hugo": hugo, "jekyll": jekyll, "mdbook": mdbook,
	"mkdocs": mkdocs, "starlight": starlight, "vitepress": vitepress, Other: other,
}

// site returns a site with one folder of pages, which declog's own configuration may name instead.
func (p *project) site(pages, base string, m manner) *Site {
	folder := cmp.Or(p.folder, p.path(pages))
	return &Site{Description: Description{Folder: folder, Base: baseOf(base)}, mounts: []mount{{folder, "/"}}, manner: m}
}

// baseOf returns the path of a URL as a site's Base. It is "" for what is no URL, such as the X of "!ENV X".
func baseOf(url string) string {
	if _, rest, hasHost := strings.Cut(url, "//"); hasHost {
		_, url, _ = strings.Cut(rest, "/")
	} else if !strings.HasPrefix(url, "/") {
		return ""
	}
	return asFolder(url)
}

// asFolder returns a route with a slash at each end.
func asFolder(route string) string { return strings.TrimSuffix(path.Join("/", route), "/") + "/" }

func docusaurus(p *project) *Site {
	dirs := slices.DeleteFunc(p.settings("path"), func(dir string) bool { return dir == "" || !p.has(dir) })
	if p.has("docs") || len(dirs) == 0 {
		dirs = slices.Insert(dirs, 0, "docs")
	}
	s := p.site(dirs[0], p.setting("baseUrl", "/"), manner{mdLink: fromAnyTop, unnumbers: true, namesakes: true, closed: true})
	if p.mentions(`\b(?:presets|plugins)\s*(?:[,}]|:\s*[^\s\[])`) { // another file says which folders have pages
		s.Loose, dirs = true, append(dirs, ".")
	}
	for _, dir := range append(dirs[1:], "blog", "src/pages", "versioned_docs") {
		s.mounts = append(s.mounts, mount{p.path(dir), "/"})
	}
	for _, prefix := range append(p.settings("routeBasePath"), "docs", "blog") {
		s.prefixes = append(s.prefixes, asFolder(prefix))
	}
	s.Loose = s.Loose || p.has("versioned_docs") || p.has("i18n")
	return s
}

func eleventy(p *project) *Site {
	return p.site(cmp.Or(p.setting("input", ""), "."), p.setting("pathPrefix", ""), manner{folderURLs: true, namesakes: true, slugs: slugs{of: eleventySlug, second: 2}})
}

func hugo(p *project) *Site {
	dir := cmp.Or(p.str("contentDir"), "content")
	mounts, _ := get(p.data, "module", "mounts").([]any)
	hasPages := p.has(dir) || mounts != nil || p.sets("languages")
	switch {
	case p.sets("base_url") && hasPages: // Zola has a config.toml too
		p.folder = cmp.Or(p.folder, p.path(dir))
		return other(p)
	case !p.named && !strings.HasPrefix(path.Base(p.file), "hugo.") && (!hasPages || !p.sets("baseURL", "contentDir", "theme", "languageCode", "permalinks")):
		return nil
	}
	s := p.site(dir, strings.TrimSuffix(p.str("baseURL"), "/"), manner{folderURLs: true, lowers: true}) // the command line replaces a bare "/"
	for _, m := range mounts {
		from, _ := get(m, "source").(string)
		target, _ := get(m, "target").(string)
		if top, inside, _ := strings.Cut(path.Clean(target), "/"); top == "content" && p.path(from) != s.Folder {
			s.mounts = append(s.mounts, mount{p.path(from), "/" + inside})
		}
	}
	imports, _ := get(p.data, "module", "imports").([]any)
	s.Loose = p.has("config") || slices.ContainsFunc(imports, func(m any) bool { return get(m, "mounts") != nil })
	return s
}

func jekyll(p *project) *Site {
	if p.has("_toc.yml") || p.sets("source_dir") { // Jupyter Book and Hexo have a _config.yml too
		return other(p)
	}
	style := p.str("permalink")
	s := p.site(p.str("source"), p.str("baseurl"), manner{mdLink: byPath, folderURLs: style == "pretty" || strings.HasSuffix(style, "/")})
	s.Rewrites = p.has("_plugins")
	return s
}

func mdbook(p *project) *Site {
	return p.site(cmp.Or(p.str("book", "src"), "src"), p.str("output", "html", "site-url"), manner{mdLink: byPath, closed: true})
}

// mkdocs is MkDocs, and Backstage's TechDocs, which makes up a mkdocs.yml where there is none.
func mkdocs(p *project) *Site {
	if path.Base(p.file) == "catalog-info.yaml" {
		if p.has("mkdocs.yml") || p.has("mkdocs.yaml") || !p.named && !p.mentions(`techdocs-ref: *["']?dir:\./?["']?\s`) {
			return nil
		}
		p.data, p.text, p.unread = nil, "", false
	}
	s := p.site(cmp.Or(p.str("docs_dir"), "docs"), p.str("site_url"), manner{mdLink: byPath, closed: true, folderURLs: get(p.data, "use_directory_urls") != false})
	if !p.mentions(`slugify`) {
		s.slugs = slugs{of: pythonSlug, joint: "_"}
	}
	plugins := names(get(p.data, "plugins"))
	if p.sets("nav") {
		// With no folder of pages, a script makes that, or the site is retired.
		s.Menu, s.menuAstray = p.file, slices.Contains(plugins, "i18n") || !files.Exists(p.from, s.Folder)
	}
	if slices.ContainsFunc(plugins, func(name string) bool { return strings.HasSuffix(name, "links") || name == "abs-to-rel" }) { // autolinks, ezlinks, roamlinks
		s.mdLink = byName
	}
	s.Rewrites, s.Loose = p.sets("hooks"), p.sets("INHERIT")
	return s
}

// starlight is Astro with Starlight. Without it, an Astro site's own code places the pages.
func starlight(p *project) *Site {
	src := cmp.Or(p.setting("srcDir", ""), "src")
	if !p.named && !p.mentions(`starlight`) {
		p.folder = p.path(src)
		return other(p)
	}
	return p.site(src+"/content/docs", p.setting("base", "/"), manner{folderURLs: true, lowers: true, closed: !p.has(src + "/pages"), slugs: slugs{always: "_top"}})
}

func vitepress(p *project) *Site {
	top := *p
	top.text, _, _ = strings.Cut(p.text, "themeConfig") // sidebars have a base of their own
	return p.site(p.setting("srcDir", ""), top.setting("base", "/"), manner{mdLink: byPath, closed: true, slugs: slugs{of: vitepressSlug}})
}

// other is the site of a generator that declog does not know.
func other(p *project) *Site {
	name := path.Base(p.file)
	if name == "conf.py" && !p.mentions("myst|commonmark") || name == ".nojekyll" && !p.has("index.html") || name == "docs.json" && !p.mentions(`"(?:sidebar|navigation)"`) {
		return nil
	}
	s := p.site(".", "", manner{})
	if s.Kind, s.Loose = Other, true; name == ".nojekyll" { // Docsify
		s.mdLink = fromAnyTop
	}
	return s
}
