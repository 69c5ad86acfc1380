package complete

import (
	"path"
	"regexp"
	"strings"

	"declog/index/markdown"
)

var openDestination = regexp.MustCompile(`(?:\]\(|^\s*\[[^\]^]+\]:\s+)<?([^\s()<>:]*)$`)

// destination suggests the paths and anchors that can complete a link.
func (c cursor) destination() (List, bool) {
	m := openDestination.FindStringSubmatch(c.before)
	if m == nil {
		return List{}, false
	}
	if written, typed, ok := strings.Cut(m[1], "#"); ok {
		return c.anchors(written, typed), true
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

func (c cursor) anchors(written, typed string) List {
	list := c.typed(len(typed))
	file, _ := markdown.Resolve(c.file.Path, written)
	if page := c.Page(file); page != nil {
		for _, h := range page.Headings {
			if h.Slug != "" && strings.Contains(h.Slug, strings.ToLower(typed)) && !list.add(Item{Label: h.Slug, Text: h.Slug, Detail: h.Text, Kind: Anchor}) {
				break
			}
		}
	}
	return list
}
