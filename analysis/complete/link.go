package complete

import (
	"path"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
)

// A destination has no space, unless that is in a site's template.
var openDestination = lazy.Regexp(`(?:\]\(|^\s*\[[^\]^]+\]:\s+)<?((?:\{[{%][^()]*[}%]\})?[^\s()<>:]*)$`)

// link returns a whole link to a record.
func (c cursor) link(r *index.Record) string {
	return style.FitAt(c.text, c.offset, style.Link(c.Snapshot, c.file.Path, r))
}

// destination suggests the paths and anchors that can complete a link.
func (c cursor) destination() (List, bool) {
	m := openDestination().FindStringSubmatch(c.before)
	if m == nil {
		return List{}, false
	}
	if written, typed, ok := strings.Cut(m[1], "#"); ok {
		return c.anchors("[text]("+written+")", typed), true
	}
	if list := c.routes(m[1]); len(list.Items) > 0 {
		return list, true
	}
	typed := m[1][strings.LastIndexByte(m[1], '/')+1:]
	dir, _ := markdown.Resolve(c.file.Path, strings.TrimSuffix(m[1], typed)+".")
	list, want := c.typed(len(typed)), strings.ToLower(typed)
	for _, name := range c.List(dir) {
		if name[0] == '.' && !strings.HasPrefix(typed, ".") || !strings.Contains(strings.ToLower(markdown.EscapePath(name)), want) {
			continue
		}
		item := Item{Label: name, Text: markdown.EscapePath(name), Filter: markdown.EscapePath(name), Kind: File}
		if f := c.File(path.Join(dir, name)); f != nil && f.Whole() != nil {
			item.Detail = f.Whole().Title
		} else if strings.HasSuffix(name, "/") {
			item.Kind = Folder
		}
		if !list.add(item) {
			break
		}
	}
	return list, true
}

// routes suggests the records whose destination has what was typed, if the log links to them as its site does.
func (c cursor) routes(typed string) List {
	list, want := c.typed(len(typed)), strings.ToLower(typed)
	if openImage().MatchString(c.before) {
		return list
	}
	for _, log := range c.Logs() {
		for _, series := range log.Series {
			like := c.UsualLink(c.file.Path, series)
			if like == nil || like.Notation == markdown.WikiName || !c.Lead(like).Routed || len(c.SitesOf(series.Dir)) == 0 {
				continue
			}
			for _, r := range c.Members(series) {
				dest := c.Spell(c.file.Path, r.File.Path, r.Slug, like)
				if r != c.file.Whole() && strings.Contains(strings.ToLower(dest), want) && !list.add(Item{Label: dest, Text: dest, Detail: r.Title, Kind: File}) {
					return list
				}
			}
		}
	}
	list.Cut = true // once no route fits, files are suggested
	return list
}

var (
	openImage    = lazy.Regexp(`!\[[^\]]*\]\([^)]*$`)
	openWikiLink = lazy.Regexp(`\[\[([^\[\]|]*)$`)
)

// wikiName suggests the pages and headings that can complete a wiki link.
func (c cursor) wikiName() (List, bool) {
	m := openWikiLink().FindStringSubmatch(c.before)
	if m == nil || !c.UsesWikiLinks(c.file.Path) {
		return List{}, false
	}
	if name, typed, ok := strings.Cut(m[1], "#"); ok {
		return c.anchors("[["+name+"#heading]]", typed), true
	}
	list, want := c.typed(len(m[1])), strings.ToLower(m[1])
	for _, f := range c.Files() {
		if f.Source || f.Template || f == c.file || !strings.Contains(strings.ToLower(f.Path), want) {
			continue
		}
		item := Item{Label: record.Stem(path.Base(f.Path)), Kind: File}
		if len(c.Named(path.Base(f.Path))) > 1 || strings.Contains(want, "/") {
			item.Label = record.Stem(f.Path)
		}
		if item.Text = item.Label; f.Whole() != nil {
			item.Detail = f.Whole().Title
		}
		if strings.Contains(strings.ToLower(item.Label), want) && !list.add(item) {
			break
		}
	}
	return list, true
}

// anchors suggests the headings of the page that a whole link leads to, as that link would name them.
func (c cursor) anchors(link, typed string) List {
	list := c.typed(len(typed))
	doc, _ := c.Parse(c.file.Path, link)
	page, like := c.file, (*markdown.Link)(nil)
	if len(doc.Links) > 0 && doc.Links[0].Target != "" {
		like = &doc.Links[0]
		page = c.Page(c.Follow(like))
	}
	if page == nil {
		return list
	}
	if like == nil || like.Notation == markdown.URL && !c.Lead(like).Routed { // GitHub and the site both follow it
		if len(page.Records) > 0 {
			if usual := c.UsualLink(c.file.Path, page.Records[0].Series); usual != nil && usual.Notation != markdown.WikiName {
				like = usual
			}
		}
	}
	for _, h := range page.Headings {
		name := strings.TrimPrefix(c.SpellFragment(c.file.Path, page.Path, h.Slug, like), "#")
		if name != "" && strings.Contains(strings.ToLower(name), strings.ToLower(typed)) && !list.add(Item{Label: name, Text: name, Detail: h.Text, Kind: Anchor}) {
			break
		}
	}
	return list
}
