package style

import (
	"slices"
	"strings"
	"unicode"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// isPhrase reports whether a status that declog does not know is just a few words, with no remark to keep.
func isPhrase(status string) bool {
	words := record.Words(status)
	return len(words) <= 3 && strings.Join(words, " ") == strings.ReplaceAll(strings.Trim(status, "*_"), "-", " ")
}

// outlives reports whether to keep an old status such as "Amended by B" or "Partly superseded by B", and write the new one
// before it. Otherwise B would read as the full successor.
func outlives(r *record.Record, old record.Status, meaning record.Meaning, tail string) bool {
	if slices.ContainsFunc(r.Relations, func(rel record.Relation) bool { return rel.Type == record.AmendedBy && rel.Phrase.Meets(old.Span) }) {
		return meaning != old.Meaning
	}
	if !old.Partial || old.Meaning != record.Superseded {
		return false
	}
	namesPart := slices.ContainsFunc(r.Relations, func(rel record.Relation) bool { return rel.Phrase.Meets(old.Span) })
	namesWhole := tail != "" || slices.ContainsFunc(r.Relations, func(rel record.Relation) bool {
		return rel.Type == record.SupersededBy && !rel.Partial
	})
	return namesPart && (namesWhole || meaning != record.Superseded)
}

// withEmoji widens a status word over the emoji before it, which belonged to the old status.
func withEmoji(text string, value, word source.Span) source.Span {
	lead := strings.TrimRightFunc(text[value.Start:word.Start], func(r rune) bool { return r == ' ' || r > 0x2100 && !unicode.IsLetter(r) })
	return source.Range(value.Start+len(lead), word.End)
}

func badgeEdits(text string, f record.Field, word string) []source.Edit {
	edits := []source.Edit{{Span: f.Value, New: strings.ReplaceAll(word, " ", "_")}}
	old := strings.ToLower(f.Value.In(text))
	if alt := f.Name.In(text); len(strings.ToLower(alt)) == len(alt) {
		if at := strings.Index(strings.ToLower(alt), old); at >= 0 {
			span := source.Range(at, at+len(old)).Shift(f.Name.Start)
			edits = append(edits, source.Edit{Span: span, New: shape.CaseLike(word, span.In(text))})
		}
	}
	return edits
}

// Word returns the word for a meaning in a record's log, and in the record's own language.
func Word(s index.Snapshot, r *index.Record, meaning record.Meaning) string {
	sh := shape.Of(s, r.Series)
	if language := shape.LanguageOf(s, r); language != sh.Language && !sh.Uses(meaning) {
		return shape.CaseLike(language.Word(meaning), r.Status.Word)
	}
	return sh.Word(meaning)
}

// SetStatus replaces the status word wherever the record gives one. tail, such as " by D-9", follows the
// word in the first place that readers see, or else in front matter.
func SetStatus(d *edit.Draft, r *index.Record, word, tail string) {
	file, now := r.File.Path, d.InFull(r)
	status := d.Config().For(file).Vocabulary.StatusOf(word)
	var edits []source.Edit
	tagged := false
	fields := fieldsOf(now)
	for _, f := range fields {
		switch {
		case f.Key != record.StatusKey || f.Syntax == record.InHistory:
		case f.Syntax == record.InTitle: // changing it would move the heading's anchor
			tagged = d.Config().For(file).Vocabulary.StatusOf(f.Text).Meaning == status.Meaning
		case f.Syntax == record.InBadge:
			edits = append(edits, badgeEdits(now.Doc.Text, f, shape.CaseLike(word, f.Value.In(now.Doc.Text)))...)
		case f.Syntax == record.InHeader && slices.ContainsFunc(fields, showsStatus):
			edits = append(edits, restate(d, r, f, status, word, "")...)
		default:
			edits, tail = append(edits, restate(d, r, f, status, word, tail)...), ""
		}
	}
	now.Edit(edits...)
	if edits == nil && !tagged || tail != "" {
		AddField(d, r, record.StatusKey, word+tail)
	}
	if !r.Filed { // or it is about to move
		d.Mean(r, "status", word, func(now *record.Record) bool { return now.Status.Meaning == status.Meaning })
	}
}

func showsStatus(f record.Field) bool {
	return f.Key == record.StatusKey && (f.Syntax > record.InHeader && f.Syntax <= record.InSection || f.Syntax == record.InProse)
}

// restate returns the edits that give one field a new status.
func restate(d *edit.Draft, r *index.Record, f record.Field, status record.Status, word, tail string) []source.Edit {
	passage := d.InFull(r)
	text, now, vocabulary := passage.Doc.Text, passage.Record, d.Config().For(r.File.Path).Vocabulary
	old := vocabulary.Status(text, f.Value)
	if old.Word != "" && !old.Placeholder && status.Meaning != "" {
		word = shape.CaseLike(word, old.Word)
	}
	written, replaced := word+tail, old.Span
	if l := passage.Doc.LinkAt(old.Span.Start); l != nil && l.TextSpan.Trim(text) == old.Span {
		if replaced = l.Span; tail == "" { // a relation's phrase must be plain
			written = linkedStatus(d, l, word)
		}
	}
	replaced = withEmoji(text, f.Value, replaced)
	switch {
	case old.Meaning == "" && (old.Text == "" || old.Placeholder || isPhrase(old.Text)):
		return []source.Edit{Fill(text, f, word+tail)}
	case old.Meaning == "", outlives(now, old, status.Meaning, tail):
		return []source.Edit{{Span: source.At(old.Span.Start), New: word + tail + ". "}}
	case (f.Syntax == record.InTable || f.Syntax == record.InCell) && replaced == f.Value:
		return []source.Edit{Fill(text, f, written)}
	}
	edits := []source.Edit{{Span: replaced, New: written}}
	if marks := source.At(replaced.Start - len(Trailing(text[f.Value.Start:replaced.Start], "*_"))); marks.Start < replaced.Start && old.Meaning != status.Meaning {
		edits = append(edits, source.Edit{Span: withEmoji(text, f.Value, marks)})
	}
	// A date or a remark is about the old status, and stays with its word.
	if remark := remarkIn(vocabulary, now, f, text, f.Value); remark.End > replaced.End && old.Meaning != status.Meaning {
		was := ". " + old.Word
		if old.Language == record.English && !status.Partial {
			was = ". Previously " + strings.ToLower(old.Word)
		}
		edits = append(edits, source.Edit{Span: source.At(max(remark.Start, replaced.End)), New: was})
	}
	return edits
}

// linkedStatus writes a word in place of one that links to its explanation. It links to its own, if that page has one.
func linkedStatus(d *edit.Draft, old *markdown.Link, word string) string {
	page, anchor := d.Page(d.Follow(old)), markdown.Slug(word)
	if page != nil && old.Kind == markdown.Inline && old.Fragment == markdown.Slug(old.Text) {
		if _, ok := d.Anchor(page, anchor); ok {
			return "[" + word + "](" + old.PathPart() + "#" + anchor + ")"
		}
	}
	return word
}

// fieldsOf returns a record's fields and, if its metadata has the status, a Status section that is
// empty or repeats a word that declog does not know. The parser takes neither for a field.
func fieldsOf(now edit.Passage) []record.Field {
	text := now.Doc.Text
	for _, part := range now.Parts {
		if part.Key != record.StatusKey || part.Level == 0 || slices.ContainsFunc(now.Fields, func(f record.Field) bool { return f.Name == part.Name }) {
			continue
		}
		f := part.Field
		f.Value.End = min(f.Value.End, source.Line(text, f.Value.Start).End)
		if f.Text = f.Value.In(text); f.Text == "" || now.Status.Text != "" && strings.EqualFold(strings.Trim(f.Text, "*_"), now.Status.Text) {
			return append(slices.Clone(now.Fields), f)
		}
	}
	return now.Fields
}
