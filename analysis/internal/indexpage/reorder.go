package indexpage

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/source"
)

// Reorder moves the entries of records that have new numbers, in each listing that was in order.
// The draft may have changed the entries' text, but must not have added or removed any.
func (ix Index) Reorder(d *edit.Draft, numbers map[*index.Record]int) {
	doc, page := d.Parse(ix.File.Path)
	var edits []source.Edit
	for i := 0; i < len(ix.listings) && len(page.Listings) == len(ix.listings); i++ {
		entries := slices.DeleteFunc(slices.Clone(ix.Entries), func(e Entry) bool { return e.Listing != &ix.listings[i] || e.Record == nil })
		now := &page.Listings[i]
		if len(now.Entries) != len(entries) {
			continue
		}
		var slots []slot
		for j, e := range entries {
			n, renumbered := numbers[e.Record]
			if !renumbered {
				n = e.Record.ID.Number
			}
			slots = append(slots, slot{Entry{Entry: &now.Entries[j], Listing: now}.extent(doc.Text), e.Record.ID.Number, n})
		}
		if !adjoin(doc.Text, slots) {
			continue
		}
		byOld := func(a, b slot) int { return a.old - b.old }
		if !slices.IsSortedFunc(slots, byOld) { // newest first, perhaps
			slices.Reverse(slots)
		}
		if !slices.IsSortedFunc(slots, byOld) {
			continue
		}
		for j, s := range slices.SortedStableFunc(slices.Values(slots), func(a, b slot) int { return a.now - b.now }) {
			if s != slots[j] {
				edits = append(edits, source.Edit{Span: slots[j].lines, New: s.lines.In(doc.Text)})
			}
		}
	}
	d.Edit(ix.File.Path, edits...)
}

// A slot is the place of an entry, with the numbers of its record.
type slot struct {
	lines    source.Span
	old, now int
}

// adjoin reports whether nothing lies between entries, and no counter numbers them, so that they can trade places.
func adjoin(text string, slots []slot) bool {
	for i, e := range slots {
		counted := style.Leading(strings.TrimSpace(e.lines.In(text)), "0123456789") != ""
		if counted || i > 0 && source.Range(slots[i-1].lines.End, e.lines.Start).Trim(text).Len() > 0 {
			return false
		}
	}
	return true
}
