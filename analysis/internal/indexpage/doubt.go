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
	numbered := slices.ContainsFunc(ix.Entries, func(e Entry) bool { return e.Record != nil && !e.Record.IsNamed() })
	w := writer{Index: *ix, text: text}
	return func(r *index.Record) string {
		n := w.neighbours(r, r.Record)
		switch {
		case onlyNames && !ix.marked && ix.ungrouped:
			return "these file names may be only examples"
		case allHaveNotes:
			return "it would lack the lines that each entry has below it"
		case !n.hasOnePlace(r):
			return "it may belong in another section"
		case r.IsNamed() && numbered:
			return "it has no number, as the others do"
		case allLatin && strings.ContainsFunc(r.Title, notLatin):
			return "its title is in another script than the entries"
		}
		if column := w.unfilled(s, r, n); column != "" {
			return "its " + prose.Quote(column) + " cell would be empty"
		}
		return ""
	}
}

// unfilled returns a column that a record's new row would leave empty though no other row does, or "".
func (w writer) unfilled(s index.Snapshot, r *index.Record, n *neighbourhood) string {
	like, ok := w.model(n, r)
	if !ok || !like.Listing.IsTable() {
		return ""
	}
	var row string
	if _, err := edit.Build(s, time.Time{}, "", func(d *edit.Draft) error {
		w.d = d
		row = w.line(r, r.Record, like, nil)
		return nil
	}); err != nil {
		return "" // the fix will fail too, and give the cause
	}
	cells := markdown.SplitRow(row, source.Range(0, len(row))).Cells
	for i, name := range like.Listing.Header.Cells {
		if (i >= len(cells) || record.IsVacant(cells[i].In(row))) && !w.usage(like.Listing, i).vacant {
			return name.In(w.text)
		}
	}
	return ""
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
func (ix *Index) Doubt(s index.Snapshot, e Entry, text string) string {
	stages := []record.State{record.Open, record.InForce, record.Ended}
	switch r, group := e.Record, ix.groupFor(e.Record.Record); {
	case e.Link != nil && s.Target(e.Link) == nil && !s.LinkLikeness(r, e.Link).Certain():
		return "the entry's link may mean another record"
	case e.Link == nil && len(s.Rivals(r)) > 0:
		return "two records have that number"
	case e.Status.Meaning == "" && e.extent(text) != e.withNotes(text):
		return "the entries below it would stay"
	case e.Status.Meaning == "" && group != nil && len(group.Entries) > 0 && columns(text, group) != columns(text, e.Listing):
		return "the entries there have other columns"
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
	inSentence := !e.Listing.IsTable() && len(record.Words(lead)) > 0 && !strings.ContainsAny(lead, "0123456789")
	return !exists && inFolder && !inSentence && !record.IsTemplateName(path.Base(file))
}
