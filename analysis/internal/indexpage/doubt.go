package indexpage

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"declog/analysis/edit"
	"declog/analysis/internal/prose"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// MayList returns a test of whether a record that seems to be missing may have a line already: one
// that is not read as an entry, or one whose link is dead. text is that of the index's file.
func (ix *Index) MayList(s index.Snapshot, text string) func(*index.Record) bool {
	meant, lines := map[*index.Record]bool{}, ix.otherLines(text)
	for _, e := range ix.Entries {
		if e.Link == nil || s.Target(e.Link) != nil {
			continue
		}
		name, _ := record.ParseName(path.Base(e.Link.Literal()))
		for _, words := range []string{e.Link.Label(), cmp.Or(e.Link.Fragment, name.Stem[name.End:])} {
			for _, r := range s.Resembling(ix.Series, words) {
				meant[r] = true
			}
		}
	}
	return func(r *index.Record) bool {
		return meant[r] || slices.ContainsFunc(lines, func(line string) bool {
			words := strings.TrimLeft(line, " \t|*+-_[`")
			w, hasID := record.ReadID(words)
			return r.Form.OwnsFile() && strings.Contains(line, path.Base(r.File.Path)) || hasID && w.ID == r.ID ||
				strings.HasPrefix(words, "0") && strings.HasPrefix(words, style.Digits(r.Label)+" ")
		})
	}
}

// AddDoubt returns a test of what speaks against adding a record to the index unasked, which gives "" if nothing does.
func (ix *Index) AddDoubt(s index.Snapshot, text string) func(*index.Record) string {
	notLatin := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
	allLatin := !slices.ContainsFunc(ix.Entries, func(e Entry) bool { return strings.ContainsFunc(e.Lines.In(text), notLatin) })
	onlyNames := !slices.ContainsFunc(ix.Entries, func(e Entry) bool { return !e.InCode })
	allHaveNotes := !slices.ContainsFunc(ix.Entries, func(e Entry) bool { return e.withNotes(text) == e.Lines })
	peersOf := ix.missingPeers()
	return func(r *index.Record) string {
		peers := peersOf(r)
		switch {
		case ix.inPassing && !ix.marked:
			return "this page may list only some records"
		case onlyNames && !ix.marked && !ix.grouped:
			return "these file names may be only examples"
		case allHaveNotes:
			return "it would lack the lines that each entry has below it"
		case !hasOnePlace(r, peers):
			return "it may belong in another section"
		case r.IsNamed() && slices.ContainsFunc(peers, func(e Entry) bool { return !e.Record.IsNamed() }):
			return "it has no number, as the others do"
		case allLatin && strings.ContainsFunc(r.Title, notLatin):
			return "its title is in another script than the entries"
		}
		if column := ix.unfilled(s, text, r, peers); column != "" {
			return "its " + prose.Quote(column) + " cell would be empty"
		}
		return ""
	}
}

// missingPeers returns peers for records that have no entry. Those of one heading and place share theirs.
func (ix *Index) missingPeers() func(*index.Record) []Entry {
	type place struct {
		group *record.Listing
		path  string
	}
	known := map[place][]Entry{}
	return func(r *index.Record) []Entry {
		at := place{ix.groupFor(r.Record), r.File.Path}
		if len(r.File.Records) == 1 {
			at.path = path.Dir(at.path)
		}
		if _, ok := known[at]; !ok {
			_, known[at] = ix.peers(r, r.Record)
		}
		return known[at]
	}
}

// unfilled returns a column that a record's new row would leave empty though no other row does, or "".
func (ix *Index) unfilled(s index.Snapshot, text string, r *index.Record, peers []Entry) string {
	if len(peers) == 0 || len(peers[0].Listing.Header.Cells) == 0 {
		return ""
	}
	var row string
	if _, err := edit.Build(s, time.Time{}, "", func(d *edit.Draft) error {
		row = strings.TrimSpace(writer{Index: *ix, d: d, text: text}.insertAmong(peers, r, r.Record, "").New)
		return nil
	}); err != nil {
		return "" // the fix will fail too, and give the cause
	}
	lacks := func(text string, row source.Span, column int) bool {
		cells := markdown.SplitRow(text, row).Cells
		return column >= len(cells) || record.IsVacant(cells[column].In(text))
	}
	l := peers[0].Listing
	for i, name := range l.Header.Cells {
		if lacks(row, source.Range(0, len(row)), i) && !slices.ContainsFunc(l.Entries, func(e record.Entry) bool { return lacks(text, e.Lines, i) }) {
			return name.In(text)
		}
	}
	return ""
}

// hasOnePlace reports whether a record's peers leave it one section. Sections may be for topics or
// releases, so a number decides only where all are in order and it falls inside one of them.
func hasOnePlace(r *index.Record, peers []Entry) bool {
	one, inside, rises, falls := true, false, true, true
	for i := 1; i < len(peers); i++ {
		a, b, n := peers[i-1].Record.ID.Number, peers[i].Record.ID.Number, r.ID.Number
		together := peers[i-1].Listing.Heading == peers[i].Listing.Heading
		one, inside = one && together, inside || together && min(a, b) < n && n < max(a, b)
		rises, falls = rises && a <= b, falls && a >= b
	}
	return one || inside && (rises || falls)
}

// otherLines returns the lines among and next to the entries that are none.
func (ix *Index) otherLines(text string) (lines []string) {
	for i, e := range ix.Entries {
		end := len(text)
		if i+1 < len(ix.Entries) {
			end = ix.Entries[i+1].Lines.Start
		}
		for at := source.NextLine(text, e.Lines.End); at < end && source.Line(text, at).Trim(text).Len() > 0; at = source.NextLine(text, at) {
			lines = append(lines, source.Line(text, at).In(text))
		}
	}
	return lines
}

// Doubt returns what speaks against an entry simply being out of date, or "". text is that of the index's file.
func (e Entry) Doubt(s index.Snapshot, text string) string {
	stages := []record.State{record.Open, record.InForce, record.Ended}
	switch r := e.Record; {
	case e.Link != nil && s.Target(e.Link) == nil && !s.LinkLikeness(r, e.Link).Certain():
		return "the entry's link may mean another record"
	case e.Link == nil && len(s.Rivals(r)) > 0:
		return "two records have that number"
	case e.Status.Meaning == "" && e.extent(text) != e.withNotes(text):
		return "the entries below it would stay"
	case e.hasRemark(text):
		return "the entry's remark would stay"
	case slices.Index(stages, e.Says().State()) > slices.Index(stages, r.State()):
		return "it may be the record that is out of date"
	}
	return ""
}

func (e Entry) hasRemark(text string) bool {
	return e.Status.Meaning != "" && len(record.Words(text[e.Status.Span.End:max(e.Cell.End, e.Status.Span.End)])) > 0
}

// IsGone reports whether an entry is no more than a link to a file that is gone from a folder that is still there.
// Any other entry that names no record may be a sentence, or a decision's only trace.
func (e Entry) IsGone(s index.Snapshot, text string) bool {
	if e.Link == nil || e.InCode || !s.Lead(e.Link).Dead {
		return false
	}
	file := s.Follow(e.Link)
	exists, _ := s.Stat(file)
	_, inFolder := s.Stat(path.Dir(record.PlaceOf(file)))
	lead := text[e.Lines.Start:e.Link.Span.Start]
	inSentence := len(e.Listing.Header.Cells) == 0 && len(record.Words(lead)) > 0 && !strings.ContainsAny(lead, "0123456789")
	return !exists && inFolder && !inSentence && !record.IsTemplateName(path.Base(file))
}
