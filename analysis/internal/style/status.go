package style

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Word returns the log's word for a meaning, in the letter case of its statuses.
func Word(s index.Snapshot, r *index.Record, meaning record.Meaning) string {
	type key struct {
		series  *index.Series
		meaning record.Meaning
	}
	w := index.Memo(s, key{r.Series, meaning}, func() wording { return wordingOf(s, r.Series, meaning) })
	if f := neighbour(r.Record); w == (wording{}) && f != nil && f.Syntax == record.InHeader {
		return string(meaning)
	}
	return cmp.Or(w.usual, CaseLike(LanguageOf(s, r).Word(meaning), w.like))
}

// A wording is a log's usual word for a meaning, or else one of its statuses to take the letter case from.
type wording struct{ usual, like string }

func wordingOf(s index.Snapshot, series *index.Series, meaning record.Meaning) wording {
	like, usual, uses := "", "", map[string]int{}
	for peer := range Peers(s, series) {
		status := peer.Status
		// A tag in a title is in capitals for show.
		if f := peer.Field(record.StatusKey); status.Meaning == "" || status.Partial || f != nil && f.Syntax == record.InTitle {
			continue
		}
		like = cmp.Or(like, status.Word)
		if status.Meaning == meaning && isPlain(status) {
			if uses[status.Word]++; uses[status.Word] > uses[usual] {
				usual = status.Word
			}
		}
	}
	for peer := range Peers(s, series) { // even a word that declog does not know shows the letter case
		if like == "" && peer.Status.Meaning == "" && !peer.Status.Placeholder {
			like = peer.Status.Word
		}
	}
	return wording{usual, like}
}

// synonyms stand for a meaning exactly. "Implemented" is in force, but is not what accepting a record says.
var synonyms = []string{"approved", "adopted", "superceded", "declined", "in review", "answered"}

func isPlain(status record.Status) bool {
	word := strings.ToLower(status.Word)
	return status.Language != record.English || word == string(status.Meaning) || slices.Contains(synonyms, word)
}

// SetStatus replaces the status word wherever the record gives one, and keeps any remark after it.
// tail, such as " by D-9", follows the word in the first place that can hold it.
func SetStatus(d *edit.Draft, r *index.Record, word, tail string) {
	file, now := r.File.Path, d.Current(r)
	text, vocabulary := d.Text(file), d.Config().For(file).Vocabulary
	meaning := vocabulary.Status(word, source.Range(0, len(word))).Meaning
	var edits []source.Edit
	for _, f := range fieldsOf(d, r) {
		if f.Key != record.StatusKey || f.Syntax == record.InHistory {
			continue
		}
		old := vocabulary.Status(text, f.Value)
		written := word
		if old.Word != "" && !old.Placeholder && meaning != "" {
			written = CaseLike(word, old.Word)
		}
		switch {
		case f.Syntax == record.InBadge:
			edits = append(edits, badgeEdits(text, f, written)...)
			continue
		case f.Syntax == record.InTitle: // changing it would move the heading's anchor
			continue
		case old.Meaning == "" && (old.Text == "" || old.Placeholder || isPhrase(old.Text)):
			edits = append(edits, Fill(text, f, written+tail))
		case old.Meaning == "", outlives(now, old, meaning, tail):
			edits = append(edits, source.Edit{Span: source.At(old.Span.Start), New: written + tail + ". "})
		case (f.Syntax == record.InTable || f.Syntax == record.InCell) && withEmoji(text, f.Value, old.Span) == f.Value:
			edits = append(edits, Fill(text, f, written+tail))
		default:
			edits = append(edits, source.Edit{Span: withEmoji(text, f.Value, old.Span), New: written + tail})
		}
		tail = ""
	}
	d.Edit(file, edits...)
	if edits == nil || tail != "" {
		AddField(d, r, record.StatusKey, word+tail)
	}
}

// isPhrase reports whether a status that declog does not know is just a few words, with no remark to keep.
func isPhrase(status string) bool {
	words := record.Words(status)
	return len(words) <= 3 && strings.Join(words, " ") == strings.ReplaceAll(strings.Trim(status, "*_"), "-", " ")
}

// fieldsOf returns a record's fields and, if its metadata has the status, a Status section that is
// empty or repeats a word that declog does not know. The parser takes neither for a field.
func fieldsOf(d *edit.Draft, r *index.Record) []record.Field {
	now := d.Current(r)
	doc, _ := d.Parse(r.File.Path)
	blocks := doc.BlocksIn(now.Span)
	for i, b := range blocks {
		if b.Kind != markdown.HeadingBlock || slices.ContainsFunc(now.Fields, func(f record.Field) bool { return f.Lines.Meets(b.Span) }) {
			continue
		}
		h := doc.Headings[b.Heading]
		if h.Level > 3 || !strings.HasPrefix(strings.ToLower(h.Text), "statu") && h.Slug != "estado" || d.Config().For(r.File.Path).Vocabulary.Key(h.Text) != record.StatusKey {
			continue
		}
		f := record.Field{Key: record.StatusKey, Syntax: record.InSection, Lines: b.Span, Name: h.TextSpan, Value: source.At(b.Span.End)}
		if i+1 < len(blocks) && blocks[i+1].Kind == markdown.Paragraph {
			f.Value = blocks[i+1].Lines[0]
			if f.Text = f.Value.In(doc.Text); now.Status.Text == "" || !strings.EqualFold(strings.Trim(f.Text, "*_"), now.Status.Text) {
				continue
			}
		}
		return append(slices.Clone(now.Fields), f)
	}
	return now.Fields
}

// outlives reports whether an old status such as "Partly superseded by B" must stay after a new one,
// because replacing its words would say of B what is true of another record, or of none.
func outlives(r *record.Record, old record.Status, meaning record.Meaning, tail string) bool {
	if !old.Partial || old.Meaning != record.Superseded {
		return false
	}
	namesPart := slices.ContainsFunc(r.Relations, func(claim record.Relation) bool { return claim.Phrase.Meets(old.Span) })
	namesWhole := tail != "" || slices.ContainsFunc(r.Relations, func(claim record.Relation) bool {
		return claim.Type == record.SupersededBy && !claim.Partial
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
			edits = append(edits, source.Edit{Span: span, New: CaseLike(word, span.In(text))})
		}
	}
	return edits
}
