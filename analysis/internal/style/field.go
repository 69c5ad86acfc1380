package style

import (
	"cmp"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// SetField gives a field a value, wherever the record has it, or adds it.
func SetField(d *edit.Draft, r *index.Record, key record.Key, value string) {
	var edits []source.Edit
	now := d.InFull(r)
	for _, f := range fieldsOf(now) {
		if f.Key == key {
			edits = append(edits, Fill(now.Doc.Text, f, value))
		}
	}
	if edits == nil {
		AddField(d, r, key, value)
	}
	now.Edit(edits...)
	d.Mean(r, string(key), "having that "+string(key), func(now *record.Record) bool {
		return slices.ContainsFunc(now.Fields, func(f record.Field) bool { return f.Key == key && f.Text != "" })
	})
}

// Fill returns the edit that gives a field a value.
func Fill(text string, f record.Field, value string) source.Edit {
	old := f.Value.In(text)
	if f.Key == record.OwnerKey && f.Syntax != record.InHeader {
		value = inField(value)
	}
	switch f.Syntax {
	case record.InHeader:
		value = yamlLike(old, f.Key, value)
	case record.InTable, record.InCell:
		value = InCell(value)
		if e, ok := fillPadded(text, f.Value, value); ok {
			return e
		}
	}
	switch before := text[:f.Value.Start]; {
	case old != "":
	case f.Syntax == record.InSection:
		value = "\n\n" + value
	case f.Syntax == record.InHeader: // right after the colon, since a comment may follow
		at := afterColon(text, f)
		if rest := source.Range(at, f.Lines.End); rest.Trim(text).Len() == 0 {
			return source.Edit{Span: rest, New: " " + value}
		}
		return source.Edit{Span: source.At(at), New: " " + value}
	case !strings.HasSuffix(before, " "):
		value = " " + value
	case strings.HasPrefix(text[f.Value.End:], "|"):
		value += " "
	}
	return source.Edit{Span: f.Value, New: value}
}

// afterColon returns the end of a field's colon, which may be full-width, or of its name if it has none.
func afterColon(text string, f record.Field) int {
	rest := strings.TrimLeft(text[f.Name.End:], "*_`\"' \t")
	for _, colon := range []string{":", "："} {
		if strings.HasPrefix(rest, colon) {
			return len(text) - len(rest) + len(colon)
		}
	}
	return f.Name.End
}

// Writable reports whether a record has room for a field. A row has only its columns.
func Writable(r *index.Record, keys ...record.Key) bool {
	return r.File.Unreadable == "" && (!r.Form.HasColumns() || slices.ContainsFunc(keys, func(key record.Key) bool { return r.Field(key) != nil }))
}

// TrackedKey is the field that names the ticket for a promise.
const TrackedKey record.Key = "tracked_under"

// fieldName spells a key that the log has never written, like another name.
func fieldName(key record.Key, like string, header bool, language record.Language) string {
	if header && like == strings.ToLower(like) {
		return strings.ReplaceAll(string(key), "-", "_")
	}
	words := strings.Join(record.Words(string(key)), " ")
	if relation := record.RelationType(key); relation.Inverse() != "" {
		if words = language.Phrase(relation); relation == record.FromRFC {
			return words
		}
	}
	return shape.CaseLike(cmp.Or(language.FieldName(key), words), like)
}
