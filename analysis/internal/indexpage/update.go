package indexpage

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

// Update makes an index list records with their status as the draft has it.
func (ix Index) Update(d *edit.Draft, records ...*index.Record) {
	now := map[*index.Record]*record.Record{}
	for _, r := range records {
		now[r] = d.Current(r)
	}
	ix.Show(d, now)
}

// Show makes an index list records as they will stand, which the draft cannot tell of one that has yet to move.
func (ix Index) Show(d *edit.Draft, now map[*index.Record]*record.Record) {
	ix.rewrite(d, func(w writer) []source.Edit { return w.updateMarks(now) })
	counts := false
	ix.rewrite(d, func(w writer) []source.Edit {
		edits := w.update(now)
		counts = w.counts() && slices.ContainsFunc(edits, func(e source.Edit) bool { return e.Span.Len() == 0 })
		return edits
	})
	if counts {
		ix.rewrite(d, writer.recount)
	}
}

// Prune takes out the entries whose file is gone, and those that repeat another word for word.
func (ix Index) Prune(d *edit.Draft) {
	ix.rewrite(d, func(w writer) (edits []source.Edit) {
		for _, e := range w.Entries {
			if e.Record == nil && e.IsGone(d.Snapshot, w.text) {
				edits = append(edits, e.Remove(w.text))
			}
		}
		return edits
	})
	ix.RemoveRepeats(d)
}

// rewrite runs a step on the index as the draft has it.
func (ix Index) rewrite(d *edit.Draft, step func(writer) []source.Edit) {
	if d.EditOriginal(ix.File.Path, ix.sections(), func() []source.Edit { return step(writer{ix, d, d.Original(ix.File.Path)}) }) {
		return
	}
	doc, page := d.Parse(ix.File.Path)
	for _, now := range gather(d.Snapshot, ix.File, doc.Headings, page.Listings) {
		if now.Series == ix.Series {
			d.Edit(ix.File.Path, step(writer{now, d, doc.Text})...)
		}
	}
}

// sections returns the span from the heading of the file's first listing to the one after its last.
func (ix Index) sections() source.Span {
	headings, last := ix.File.Headings, ix.listings[len(ix.listings)-1].Heading
	span := source.Range(ix.listings[0].Heading.Start, math.MaxInt)
	if i := sort.Search(len(headings), func(i int) bool { return headings[i].Span.Start >= last.End }); i < len(headings) {
		span.End = headings[i].Span.Start
	}
	return span
}

// A writer works out the edits to one text of an index.
type writer struct {
	Index
	d    *edit.Draft
	text string
}

// remember works out only once what takes a look at every entry.
func remember[T any](w writer, key any, compute func() T) T {
	value, ok := w.known.Load(key)
	if !ok {
		value, _ = w.known.LoadOrStore(key, compute())
	}
	return value.(T)
}

func (w writer) update(records map[*index.Record]*record.Record) (edits []source.Edit) {
	var arrivals []arrival
	arrive := func(r *index.Record, now *record.Record, from *Entry) bool {
		a, ok := w.place(r, now, from)
		if ok {
			arrivals = append(arrivals, a)
		}
		return ok
	}
	var leaving []Entry
	for _, r := range slices.SortedFunc(maps.Keys(records), func(a, b *index.Record) int {
		return cmp.Or(compare(a, b), strings.Compare(a.File.Path, b.File.Path), a.Span.Start-b.Span.Start)
	}) {
		now := records[r]
		if w.entriesOf[r] == nil {
			arrive(r, now, nil)
		}
		disagrees := func(e Entry) bool { return e.Disagrees(now, w.d.Habits(w.Series).Strict) }
		// A record may be under two headings, and moves to its new one only once.
		placed := slices.ContainsFunc(w.entriesOf[r], func(e Entry) bool { return !disagrees(e) && e.Listing.Group.Meaning != "" })
		for _, e := range w.entriesOf[r] {
			switch {
			case !disagrees(e):
			case e.Status.Meaning != "":
				edits = append(edits, w.restatus(e, now))
			case placed:
				edits = append(edits, e.Remove(w.text))
			case !w.hasPlace(now):
				w.d.Note("%s lists %s under %q, and has no heading for %q", w.File.Path, r.Label, e.Says().Word, now.Status.Word)
			case arrive(r, now, &e):
				leaving, placed = append(leaving, e), true
			}
		}
	}
	for _, e := range leaving {
		edits = append(edits, w.leave(e, arrivals))
	}
	return append(edits, w.insert(arrivals)...)
}

// leave takes an entry from under its heading. The last to go leaves "* None", if other headings show that.
func (w writer) leave(e Entry, arrivals []arrival) source.Edit {
	span := e.extent(w.text)
	if len(e.Listing.Entries) > 1 {
		return e.cut(w.text, span.End)
	}
	if slices.ContainsFunc(arrivals, func(a arrival) bool { return a.among.listing == e.Listing }) {
		return source.Edit{Span: source.Range(span.Start, source.NextLine(w.text, span.End))}
	}
	for _, l := range w.listings {
		if l.Vacant.Len() > 0 && len(l.Entries) == 0 && !e.Listing.IsTable() {
			return source.Edit{Span: span, New: l.Vacant.In(w.text)}
		}
	}
	return e.cut(w.text, span.End)
}

func (w writer) restatus(e Entry, now *record.Record) source.Edit {
	if e.hasRemark(w.text) {
		return source.Edit{Span: e.Status.Span, New: shape.CaseLike(now.Status.Word, e.Status.Word)}
	}
	return style.Fill(w.text, record.Field{Syntax: record.InCell, Value: e.Cell}, w.statusCell(now, e))
}

var counter = lazy.Regexp(`^\s*([1-9]\d*)[.)] `)

// counterOf returns the number that opens an item, as "3. " does, and where it is.
func counterOf(text string, item source.Span) (n int, at source.Span) {
	m := counter().FindStringSubmatchIndex(item.In(text))
	if m == nil {
		return 0, at
	}
	at = source.Range(m[2], m[3]).Shift(item.Start)
	n, _ = strconv.Atoi(at.In(text))
	return n, at
}

// counts reports whether the items go "1.", "2.", "3.", and not "1.", "1.", "1.".
func (w writer) counts() bool {
	last := w.Entries[max(len(w.Entries)-2, 0):]
	a, _ := counterOf(w.text, last[0].Lines)
	b, _ := counterOf(w.text, last[len(last)-1].Lines)
	return a > 0 && b > a
}

// recount makes a list count on past its new items, each of which has the number of its neighbour.
func (w writer) recount() (edits []source.Edit) {
	for l := range w.filled {
		written, due := 0, 0
		for _, e := range l.Entries {
			n, at := counterOf(w.text, e.Lines)
			if n == 0 || n < written { // another list starts
				due = 0
			}
			if written, due = n, max(n, due+1); n > 0 && due != n {
				edits = append(edits, source.Edit{Span: at, New: strconv.Itoa(due)})
			}
		}
	}
	return edits
}

// entriesFor returns the entries of some records, as the page has them.
func (w writer) entriesFor(records iter.Seq[*index.Record]) (entries []Entry) {
	for r := range records {
		entries = append(entries, w.entriesOf[r]...)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return a.Lines.Start - b.Lines.Start })
	return entries
}
