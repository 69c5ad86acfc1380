package site

import (
	"path"
	"strings"
)

// eleventy is Eleventy. Its headings have ids only through a plugin.
func eleventy(p *project) *Site {
	dir := p.pages(p.setting(p.text, "input", "."))
	s := &Site{
		Base: baseOf(p.setting(p.text, "pathPrefix", "")), rootLink: mayHaveBase,
		mounts: []mount{{dir, "/", placeInEleventy}}, anyRoute: true,
		static: []string{dir, p.root, p.path("public")}, others: dir, extensions: []string{".njk", ".liquid", ".html", ".11ty.js", ".webc"},
		slugs: slugs{of: eleventySlug, second: 2, html: true},
	}
	if !p.mentions(`addPlugin\(\s*IdAttributePlugin\s*\)`) {
		s.slugs = slugs{vague: true}
	}
	s.Loose = strings.Count(p.text, "addPlugin") > strings.Count(p.text, "addPlugin(IdAttributePlugin") ||
		p.mentions(`permalink|Library|addTransform|addTemplate|setInputDirectory|addPassthroughCopy\(\s*\{`)
	for _, section := range p.folders(dir) { // a folder's data file may give all its pages a permalink
		for _, ext := range []string{".json", ".11tydata.json", ".11tydata.js"} {
			text, _ := p.from.Read(path.Join(dir, section, section+ext), maxConfigSize)
			s.Loose = s.Loose || strings.Contains(text, "permalink")
		}
	}
	return s
}

func placeInEleventy(p page) []string {
	if permalink := p.value("permalink"); permalink != "" {
		return []string{"/" + permalink}
	}
	return []string{p.route("/", "index", path.Base(p.dir))}
}

var spelledOut = strings.NewReplacer("&", " and ", "'", "", "’", "", "ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue", "ß", "ss")

func eleventySlug(text string) string {
	return hyphenate(spelledOut.Replace(text), func(r rune) bool { return !isAlphanumeric(r) }, nil)
}
