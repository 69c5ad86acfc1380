package markdown

import (
	"regexp"
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

// templates are the destinations that a site's build fills in. The group of each is its path.
var templates = [...]struct {
	notation Notation
	pattern  func() *regexp.Regexp
}{
	{HugoRef, lazy.Regexp(`^\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?["` + "`" + `]?([^"#\s` + "`" + `]*)[^\s=]*\s*[>%]\}\}(?:#.*)?$`)},
	{JekyllLink, lazy.Regexp(`^` + baseURL + `?\{%-?\s*link\s+([^\s{}]+)\s*-?%\}(?:#.*)?$`)},
	{JekyllPost, lazy.Regexp(`^` + baseURL + `?\{%-?\s*post_url\s+([^\s{}]+)\s*-?%\}(?:#.*)?$`)},
	{FromBase, lazy.Regexp(`^` + baseURL + `(/[^\s{}#?]*)[^{}]*$`)},
	{FromBase, lazy.Regexp(`^\{\{\s*["'](/[^"'#?]*)[^"']*["']\s*\|\s*(?:(?:relative|absolute)_)?url\s*\}\}(?:#.*)?$`)},
}

const baseURL = `(?:\{\{\s*site\.baseurl\s*\}\})`

// readTemplate sets the notation of a link whose target is a template that declog knows,
// and returns the path and fragment in it.
func (l *Link) readTemplate() (destination string, ok bool) {
	for _, t := range templates {
		if m := t.pattern().FindStringSubmatchIndex(l.Target); m != nil && len(l.Target) <= maxNotation {
			l.Notation, l.pathStart, l.pathEnd = t.notation, uint16(m[2]), uint16(m[3])
			return l.PathPart() + l.FragmentPart(), true
		}
	}
	return "", false
}

var templateLink = lazy.Regexp(`!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((\{[{%][^()\n]*[}%]\}[^()\s]*)\)`)

// findTemplateLinks adds the links that are none to markdown, since their templates have spaces.
func (b *builder) findTemplateLinks() {
	if !strings.Contains(b.Text, "]({") {
		return
	}
	var found []Link
	for prose := range b.Prose(source.Range(0, len(b.Text))) {
		if !strings.Contains(prose.In(b.Text), "]({") {
			continue
		}
		for _, m := range templateLink().FindAllStringSubmatchIndex(prose.In(b.Text), -1) {
			l := b.linkAt(prose.Start, m)
			if l.Image = b.Text[l.Span.Start] == '!'; !b.InLink(l.Dest.Start) && !b.isHidden(l.Dest.Start) {
				l.resolve(b.path, l.Target)
				found = append(found, l)
			}
		}
	}
	b.AddLinks(found)
}
