package markdown

import (
	"path"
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

// wikiLink is [[target|text]]. In a table the bar is escaped.
var wikiLink = lazy.Regexp(`\[\[([^\s\[\]|\\][^\[\]|\\\n]*)(?:\\?\|([^\[\]\n]*))?\]\]`)

// WikiLinks returns what would be links if the document, which is in a file, were a wiki's page.
// They are not among its Links until they are added. textFirst says whether to read [[text|target]], as GitHub does.
func (d *Document) WikiLinks(file string, textFirst func() bool) (found []Link) {
	if !strings.Contains(d.Text, "[[") {
		return nil
	}
	search := func(span source.Span, kind LinkKind) {
		if !strings.Contains(span.In(d.Text), "[[") {
			return
		}
		for _, m := range wikiLink().FindAllStringSubmatchIndex(span.In(d.Text), -1) {
			if strings.HasSuffix(span.In(d.Text)[:m[0]], "!") { // in the pattern, it would have the search try every letter
				m[0]--
			}
			if m[4] < 0 {
				m[4], m[5] = m[3], m[3]
			} else if target := strings.TrimLeft(span.In(d.Text)[m[4]:m[5]], " "); target != "" && textFirst() {
				m[2], m[3], m[4], m[5] = m[5]-len(target), m[5], m[2], m[3]
			}
			l := d.linkAt(span.Start, []int{m[0], m[1], m[4], m[5], m[2], m[3]})
			if d.InLink(l.Dest.Start) || d.isHidden(l.Dest.Start) || len(l.Target) > maxNotation || strings.HasSuffix(d.Text[:l.Span.Start], `\`) {
				continue
			}
			name, heading, _ := strings.Cut(l.Target, "#")
			l.Kind, l.Notation, l.Image, l.from = kind, WikiName, d.Text[l.Span.Start] == '!', &file
			l.File, l.pathEnd = file, uint16(len(strings.TrimRight(name, " ")))
			if name != "" {
				l.File = path.Join(path.Dir(file), l.PathPart())
			}
			// Of "#Part#Subpart" the last counts, and "#^id" is a block.
			if heading = heading[strings.LastIndexByte(heading, '#')+1:]; !strings.HasPrefix(heading, "^") {
				l.Fragment = Slug(strings.TrimSpace(heading))
			}
			found = append(found, l)
		}
	}
	search(d.Header.Body, InHeader)
	for prose := range d.Prose(source.Range(0, len(d.Text))) {
		search(prose, Inline)
	}
	return found
}
