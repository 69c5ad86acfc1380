package refactor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index/markdown"
	"declog/index/record"
)

// retitle runs a step that changes the text of headings but not their order, and has links follow.
func retitle(d *edit.Draft, files []string, step func()) {
	before := map[string]*markdown.Document{}
	for _, file := range files {
		before[file], _ = d.Parse(file)
	}
	step()
	m := relocation{anchors: map[place]place{}}
	for file, doc := range before {
		after, _ := d.Parse(file)
		if len(doc.Headings) != len(after.Headings) {
			d.Fail("the new text would no longer be one heading")
		}
		for i, h := range doc.Headings {
			now := after.Headings[i]
			if now.Slug != h.Slug || now.Text != h.Text { // a site's slug can change while GitHub's stays
				m.anchors[place{file, h.Slug}] = place{file, now.Slug}
			}
			if id := doc.CustomID(h); id != after.CustomID(now) && id != "" {
				m.anchors[place{file, strings.ToLower(id)}] = place{file, cmp.Or(after.CustomID(now), now.Slug)}
			}
		}
	}
	if len(m.anchors) > 0 {
		relink(d, m)
	}
}

// restructure runs a step that adds records or moves them within and between files, and has links follow.
func restructure(d *edit.Draft, files []string, step func()) {
	before := anchorsByOwner(d, files)
	step()
	after := anchorsByOwner(d, files)
	m := relocation{anchors: map[place]place{}}
	for owner, was := range before {
		if now, ok := after[owner]; ok && now != was {
			m.anchors[was] = now
		}
	}
	if len(m.anchors) > 0 {
		relink(d, m)
	}
}

// anchorsByOwner names each anchor in a way that survives a move: by its record, and its turn there.
func anchorsByOwner(d *edit.Draft, files []string) map[string]place {
	places, turns := map[string]place{}, map[string]int{}
	for _, file := range files {
		if !d.Exists(file) {
			continue
		}
		doc, page := d.Parse(file)
		n := 0
		for name, offset := range doc.Anchors() {
			owner := file
			i, inRecord := slices.BinarySearchFunc(page.Records, offset, func(r record.Record, offset int) int {
				if r.Span.Has(offset) {
					return 0
				}
				return r.Span.Start - offset
			})
			if inRecord {
				owner = page.Records[i].Label + "\n" + page.Records[i].Title
			}
			if n++; n > len(doc.Headings) { // an HTML id keeps its name wherever it goes
				owner = "#" + name
			}
			turns[owner]++
			places[fmt.Sprint(owner, "\n", turns[owner])] = place{file, name}
		}
	}
	return places
}
