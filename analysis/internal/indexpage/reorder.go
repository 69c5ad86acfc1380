package indexpage

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Reorder moves the entry of a record whose number is now n, in each listing that is in order.
// The draft may have changed the entries' text, but must not have added or removed any.
func (ix Index) Reorder(d *edit.Draft, r *index.Record, n int) {
	byOldNumber := func(a, b Entry) int { return a.Record.ID.Number - b.Record.ID.Number }
	for i := range ix.listings {
		entries := slices.DeleteFunc(slices.Clone(ix.Entries), func(e Entry) bool { return e.Listing != &ix.listings[i] || e.Record == nil })
		doc, page := d.Parse(ix.File.Path)
		if len(page.Listings) != len(ix.listings) || len(page.Listings[i].Entries) != len(entries) {
			continue
		}
		slots := slices.Clone(page.Listings[i].Entries)
		for j := range slots {
			slots[j].Lines = Entry{Entry: &page.Listings[i].Entries[j], Listing: &page.Listings[i]}.extent(doc.Text)
		}
		if !adjoin(doc.Text, slots) {
			continue
		}
		if !slices.IsSortedFunc(entries, byOldNumber) { // newest first, perhaps
			slices.Reverse(entries)
			slices.Reverse(slots)
		}
		from := slices.IndexFunc(entries, func(e Entry) bool { return e.Record == r })
		if from < 0 || !slices.IsSortedFunc(entries, byOldNumber) {
			continue
		}
		to, _ := slices.BinarySearchFunc(slices.Delete(entries, from, from+1), n, func(e Entry, n int) int { return e.Record.ID.Number - n })
		var edits []source.Edit
		for j, e := range slices.Insert(slices.Delete(slices.Clone(slots), from, from+1), to, slots[from]) {
			edits = append(edits, source.Edit{Span: slots[j].Lines, New: e.Lines.In(doc.Text)})
		}
		d.Edit(ix.File.Path, edits...)
	}
}

// adjoin reports whether nothing lies between entries, and no counter numbers them, so that they can trade places.
func adjoin(text string, entries []record.Entry) bool {
	for i, e := range entries {
		counted := style.Leading(strings.TrimSpace(e.Lines.In(text)), "0123456789") != ""
		if counted || i > 0 && source.Range(entries[i-1].Lines.End, e.Lines.Start).Trim(text).Len() > 0 {
			return false
		}
	}
	return true
}
