package indexpage

import (
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/source"
)

// A Repeat is a second entry for a record, as a merge that keeps both sides leaves.
type Repeat struct {
	Entry
	First Entry
	Exact bool // it says nothing that the first does not
}

// Repeats returns the entries that open as an earlier one of the same table or list does. A record may well
// be under two topics, so anything between two items makes them parts of different lists.
func (ix *Index) Repeats(s index.Snapshot, text string) (found []Repeat) {
	type key struct {
		r       *index.Record
		opening string
	}
	words := func(start, end int) string {
		return strings.Join(strings.Fields(counter().ReplaceAllString(text[start:end], "")), " ")
	}
	first := map[key]Entry{}
	for i, e := range ix.Entries {
		if i > 0 && !ix.Entries[i-1].adjoins(e, text) {
			first = map[key]Entry{}
		}
		if e.Record == nil || e.Link == nil && len(s.Rivals(e.Record)) > 0 {
			continue
		}
		named := e.IDSpan.End
		if e.Link != nil {
			named = e.Link.Span.End
		}
		k := key{e.Record, words(e.Lines.Start, named)}
		if earlier, ok := first[k]; ok {
			exact := words(e.Lines.Start, e.withNotes(text).End) == words(earlier.Lines.Start, earlier.withNotes(text).End)
			found = append(found, Repeat{e, earlier, exact})
		} else {
			first[k] = e
		}
	}
	return found
}

// adjoins reports whether the next entry is of the same table, or follows this one at the same depth.
func (e Entry) adjoins(next Entry, text string) bool {
	if e.Listing != next.Listing || e.Listing.IsTable() {
		return e.Listing == next.Listing
	}
	end := e.withNotes(text).End
	return end <= next.Lines.Start && strings.TrimSpace(text[end:next.Lines.Start]) == "" && indent(e.Lines.In(text)) == indent(next.Lines.In(text))
}

// RemoveRepeats takes out the entries that repeat another word for word.
func (ix Index) RemoveRepeats(d *edit.Draft) {
	ix.rewrite(d, func(w writer) (edits []source.Edit) {
		for _, e := range w.Repeats(d.Snapshot, w.text) {
			if e.Exact {
				edits = append(edits, e.cut(w.text, e.extent(w.text).End))
			}
		}
		return edits
	})
}
