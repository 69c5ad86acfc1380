package indexpage

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A neighbourhood is the entries among which a record belongs.
type neighbourhood struct {
	listing *record.Listing // under the status heading that suits the record, or the table that has no record yet
	peers   []Entry         // as the page has them
	sorted  []Entry         // as it would, if it were in order
	// direction is 1 if the oldest is first, and -1 if the newest is.
	direction           int
	inOrder, oneHeading bool
}

// neighbours returns the entries under a record's status. Unless they are one run in order, it keeps to
// those of the record's folder, and then of its file.
func (w writer) neighbours(r *index.Record, now *record.Record) (n *neighbourhood) {
	group := w.groupFor(now)
	byPlace := remember(w, group, func() map[string][]Entry {
		byPlace, digests := map[string][]Entry{}, w.digests()
		for _, e := range w.Entries {
			if e.Record != nil && (e.Listing == group || group == nil && e.Listing.Group.Meaning == "" && !digests[e.Listing]) {
				for _, place := range placesOf(e.Record) {
					byPlace[place] = append(byPlace[place], e)
				}
			}
		}
		return byPlace
	})
	type key struct {
		group *record.Listing
		place string
	}
	for _, place := range placesOf(r) {
		if n != nil && byPlace[place] == nil {
			continue
		}
		if n = remember(w, key{group, place}, func() *neighbourhood { return w.among(group, byPlace[place]) }); n.inOrder && n.oneHeading {
			break
		}
	}
	return n
}

func (w writer) among(group *record.Listing, peers []Entry) *neighbourhood {
	n := &neighbourhood{listing: group, peers: peers, direction: 1}
	if len(peers) == 0 {
		if group == nil && w.sample() == nil {
			n.listing = w.Entries[0].Listing
		}
		return n
	}
	first, last := peers[0], peers[len(peers)-1]
	n.direction = cmp.Or(compare(last.Record, first.Record), 1)
	inTurn := func(a, b Entry) int { return n.direction * compare(a.Record, b.Record) }
	n.sorted, n.inOrder = slices.SortedStableFunc(slices.Values(peers), inTurn), slices.IsSortedFunc(peers, inTurn)
	n.oneHeading = first.Listing.Heading == last.Listing.Heading
	return n
}

// placesOf returns what a record may have in common with others, from the widest to the narrowest.
func placesOf(r *index.Record) []string {
	places := []string{"", folderOf(r.Record, r.File.Path)}
	if !r.Form.OwnsFile() {
		places = append(places, r.File.Path)
	}
	return places
}

// compare orders records by number. Those that have none go by their place in one file, or else by name.
func compare(a, b *index.Record) int {
	if a.IsNamed() && b.IsNamed() && a.File.Path == b.File.Path {
		return cmp.Compare(a.Span.Start, b.Span.Start)
	}
	return cmp.Or(cmp.Compare(a.ID.Number, b.ID.Number), strings.Compare(a.ID.Stem, b.ID.Stem))
}

// digests returns the listings that mostly repeat larger ones, as "Quick answers" does below a table of every record.
// Tables with the same columns count as one.
func (w writer) digests() map[*record.Listing]bool {
	size := map[string]int{}
	for l := range w.filled {
		size[columns(w.text, l)] += len(l.Entries)
	}
	weigh := func(a, b Entry) int {
		if a.Listing.Group.Meaning != "" || b.Listing.Group.Meaning != "" { // a table does not repeat what is under a status
			return strings.Compare(string(b.Listing.Group.Meaning), string(a.Listing.Group.Meaning))
		}
		return cmp.Or(size[columns(w.text, a.Listing)]-size[columns(w.text, b.Listing)], len(a.Listing.Entries)-len(b.Listing.Entries))
	}
	digests, excess := map[*record.Listing]bool{}, map[*record.Listing]int{} // of repeats over the rest
	for _, e := range w.Entries {
		if excess[e.Listing]--; e.Record != nil && slices.MaxFunc(w.entriesOf[e.Record], weigh).Listing != e.Listing {
			excess[e.Listing] += 2
		}
		digests[e.Listing] = excess[e.Listing] > 0
	}
	return digests
}

// columns returns a table's header without its padding, or "" for a list.
func columns(text string, l *record.Listing) string {
	return strings.Join(strings.Fields(l.Header.Span.In(text)), "")
}

// sample returns the first entry that is for a record, or nil.
func (w writer) sample() *Entry {
	if i := slices.IndexFunc(w.Entries, func(e Entry) bool { return e.Record != nil }); i >= 0 {
		return &w.Entries[i]
	}
	return nil
}

// turn returns how many of the peers come before a record.
func (n *neighbourhood) turn(r *index.Record) int {
	return sort.Search(len(n.sorted), func(i int) bool {
		order := n.direction * compare(n.sorted[i].Record, r)
		return order > 0 || order == 0 && r.IsNamed() // a new section has the offset of the one that it pushed down
	})
}

// hasOnePlace reports whether the peers leave a record one section. Sections may be for topics or
// releases, so a number decides only where all are in order and it falls inside one of them.
func (n *neighbourhood) hasOnePlace(r *index.Record) bool {
	i := n.turn(r)
	inside := 0 < i && i < len(n.sorted) && n.sorted[i-1].Listing.Heading == n.sorted[i].Listing.Heading
	return len(n.peers) == 0 || n.oneHeading || n.inOrder && inside && !r.IsNamed()
}

// beside returns the peer that a record's line goes after or, if it is to be the first, before.
func (n *neighbourhood) beside(r *index.Record) (peer Entry, after bool) {
	isWord := r.IsNamed() && style.Leading(r.ID.Stem, "0123456789") == "" // not a date
	switch i := n.turn(r); {
	case isWord && !n.inOrder:
		return n.peers[len(n.peers)-1], true
	case i > 0:
		return n.sorted[i-1], true
	}
	return n.peers[0], false
}

// An arrival is a line that is to be added.
type arrival struct {
	record *index.Record
	among  *neighbourhood
	line   string
}

// place writes a record's line for the neighbourhood that suits it. from is the entry that moves there, if any.
func (w writer) place(r *index.Record, now *record.Record, from *Entry) (a arrival, ok bool) {
	n := w.neighbours(r, now)
	like, ok := w.model(n, r)
	if !ok {
		w.d.Note("%s has no place to list %s; add it by hand", w.File.Path, r.Label)
		return a, false
	}
	if !n.hasOnePlace(r) {
		w.d.Note("%s has several sections; check that %s is in the right one", w.File.Path, r.Label)
	}
	a = arrival{record: r, among: n}
	switch {
	case from == nil || columns(w.text, from.Listing) != columns(w.text, like.Listing):
		a.line = w.line(r, now, like, from)
	case w.File.Source: // YAML's sections need not be equally deep
		a.line = indent(like.Lines.In(w.text)) + strings.TrimSpace(from.extent(w.text).In(w.text))
	default:
		a.line = from.extent(w.text).In(w.text)
	}
	return a, true
}

// model returns the entry that a record's is to be like. For a table with no record in it, that may be only its header.
func (w writer) model(n *neighbourhood, r *index.Record) (like Entry, ok bool) {
	if len(n.peers) > 0 {
		like, _ = n.beside(r)
		return like, true
	}
	l, sample := n.listing, w.sample()
	switch {
	case l == nil || w.File.Source:
		return like, false
	case sample != nil && (!l.IsTable() || columns(w.text, l) == columns(w.text, sample.Listing)):
		return *sample, true
	}
	opening := func(l *record.Listing) string { return l.Header.Cells[0].In(w.text) }
	isForRecords := l.IsTable() && (sample == nil || sample.Listing.IsTable() && opening(sample.Listing) == opening(l))
	return Entry{Entry: &record.Entry{Lines: l.Header.Span}, Listing: l}, isForRecords
}

// insert returns the edits that add lines, each where the order of its peers has it.
func (w writer) insert(arrivals []arrival) (edits []source.Edit) {
	var places []*neighbourhood
	byPlace := map[*neighbourhood][]arrival{}
	for _, a := range arrivals {
		if byPlace[a.among] = append(byPlace[a.among], a); len(byPlace[a.among]) == 1 {
			places = append(places, a.among)
		}
	}
	for _, n := range places {
		slices.SortStableFunc(byPlace[n], func(a, b arrival) int { return n.direction * compare(a.record, b.record) })
		var first []string
		for _, a := range byPlace[n] {
			if len(n.peers) == 0 {
				first = append(first, a.line)
			} else if peer, after := n.beside(a.record); after {
				edits = append(edits, w.below(peer.withNotes(w.text).End, a.line))
			} else {
				edits = append(edits, source.Edit{Span: source.At(peer.Lines.Start), New: a.line + "\n"})
			}
		}
		if first != nil {
			edits = append(edits, w.start(n.listing, strings.Join(first, "\n")))
		}
	}
	return edits
}

// below returns the edit that adds a line under the one at an offset.
func (w writer) below(offset int, line string) source.Edit {
	end := source.Line(w.text, offset).End
	if next := source.NextLine(w.text, end); next > end {
		return source.Edit{Span: source.At(next), New: line + "\n"}
	}
	return source.Edit{Span: source.At(end), New: "\n" + line}
}

// start returns the edit that gives a listing its first records.
func (w writer) start(l *record.Listing, lines string) source.Edit {
	if l.IsTable() {
		return w.below(markdown.TableHead(w.text, l.Header.Span.Start).End, lines)
	}
	if like := w.sample().Listing; like.IsTable() {
		lines = markdown.TableHead(w.text, like.Header.Span.Start).In(w.text) + "\n" + lines
	}
	if l.Vacant.Len() > 0 {
		return source.Edit{Span: l.Vacant, New: lines}
	}
	return source.Edit{Span: source.At(l.Heading.End), New: "\n\n" + lines + gapAfter(w.text, l.Heading.End)}
}
