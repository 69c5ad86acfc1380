package style

import (
	"slices"
	"strings"
	"unicode"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Remark returns what a record says after its status word, as "waiting on vendor" in "Open — waiting on vendor".
func Remark(s index.Snapshot, r *index.Record) string {
	for _, f := range r.Fields {
		if span := remarkIn(s.Config().For(r.File.Path).Vocabulary, r.Record, f, f.Text, source.Range(0, len(f.Text))); span.Len() > 0 {
			return strings.TrimLeft(span.In(f.Text), " \t,.:;-–—")
		}
	}
	return ""
}

// DropRemark removes what Remark finds, wherever the record gives its status.
func DropRemark(d *edit.Draft, r *index.Record) {
	now := d.InFull(r)
	var edits []source.Edit
	for _, f := range now.Fields {
		if span := remarkIn(d.Config().For(r.File.Path).Vocabulary, now.Record, f, now.Doc.Text, f.Value); span.Len() > 0 {
			edits = append(edits, source.Edit{Span: span})
		}
	}
	now.Edit(edits...)
}

// remarkIn returns where a field's value, which is a span of text, has a remark. A relation is none, since it outlasts any status.
func remarkIn(v *record.Vocabulary, r *record.Record, f record.Field, text string, value source.Span) source.Span {
	if f.Key != record.StatusKey || slices.ContainsFunc(r.Relations, func(rel record.Relation) bool { return f.Value.Covers(rel.Target.Span) }) {
		return source.Span{}
	}
	const marks = `*_"'`
	status := v.Status(text, value)
	rest, _, _ := strings.Cut(text[status.Span.End:value.End], "<!--")
	if status.Meaning == "" || !strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return source.Span{}
	}
	// The marks that open before the word close either right after it, or at the end.
	rest = strings.TrimRight(rest, " ")
	opened, closed := Trailing(text[value.Start:status.Span.Start], marks), Leading(rest, marks)
	return source.Range(len(closed), len(rest)-min(max(len(opened)-len(closed), 0), len(Trailing(rest, marks)))).Shift(status.Span.End)
}
