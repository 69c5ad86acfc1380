package indexpage

import (
	"maps"
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

// A mark is an emoji, or its short name, that an index shows for a status.
var markPattern = lazy.Regexp(`(?:\p{So}[\x{FE0F}\x{200D}]*)+|\B:[a-z][a-z0-9_+-]+:\B`)

// markSpan returns where an entry has its mark, outside its link and its title.
func (w writer) markSpan(e Entry) source.Span {
	for _, m := range markPattern().FindAllStringIndex(e.Lines.In(w.text), -1) {
		span := source.Range(m[0], m[1]).Shift(e.Lines.Start)
		if (e.Link == nil || !e.Link.Span.Covers(span)) && (e.Record == nil || !strings.Contains(e.Record.Title, span.In(w.text))) {
			return span
		}
	}
	return source.Span{}
}

// markFor returns the mark for a record's status: the one that the page's legend gives, or else that of an entry with that status.
func (w writer) markFor(r *record.Record) string {
	type markOf struct {
		meaning record.Meaning
		word    string
		partial bool
	}
	return remember(w, markOf{meaningOf(r), r.Status.Word, r.Status.Partial}, func() string { return w.findMark(r) })
}

func (w writer) findMark(r *record.Record) string {
	meaning := meaningOf(r)
	vocabulary := w.d.Config().For(w.File.Path).Vocabulary
	found := ""
	for line := range strings.Lines(w.text) {
		if marks := markPattern().FindAllString(line, 2); len(marks) == 1 && !strings.Contains(line, "](") {
			line = strings.Replace(line, marks[0], "", 1)
			says := vocabulary.Status(line, source.Range(0, len(line)))
			if says.Meaning == meaning && says.Partial == r.Status.Partial && (found == "" || strings.EqualFold(says.Word, r.Status.Word)) {
				found = marks[0]
			}
		}
	}
	for _, e := range w.Entries {
		if found == "" && e.Record != nil && meaningOf(e.Record.Record) == meaning {
			found = w.markSpan(e).In(w.text)
		}
	}
	return found
}

func meaningOf(r *record.Record) record.Meaning {
	if r.Status.Text == "" && r.State() == record.InForce {
		return record.Accepted
	}
	return r.Status.Meaning
}

// withOwnMark gives a line that was written like an entry, or copied from it, the mark of a record's own status.
func (w writer) withOwnMark(line string, like Entry, r *record.Record) string {
	old := w.markSpan(like).In(w.text)
	if old == "" || !strings.Contains(line, old) {
		return line
	}
	mark := w.markFor(r)
	if mark == "" {
		w.d.Note("%s shows no mark for %q, so %s has none", w.File.Path, r.Status.Word, r.Label)
		if strings.Contains(line, old+" ") {
			old += " "
		}
	}
	return strings.Replace(line, old, mark, 1)
}

// updateMarks changes the marks of those records whose status the draft or the index is changing.
func (w writer) updateMarks(records map[*index.Record]*record.Record) (edits []source.Edit) {
	for _, e := range w.entriesFor(maps.Keys(records)) {
		now := records[e.Record]
		if span := w.markSpan(e); span.Len() == 0 || e.Status.Meaning != "" && e.Cell.Covers(span) {
			continue // a status cell is rewritten whole
		}
		if meaningOf(now) != meaningOf(e.Record.Record) || e.Disagrees(now, true) {
			edits = append(edits, source.Edit{Span: e.Lines, New: w.withOwnMark(e.Lines.In(w.text), e, now)})
		}
	}
	return edits
}
