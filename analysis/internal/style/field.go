package style

import (
	"cmp"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// SetField gives a field a value, wherever the record has it, or adds it.
func SetField(d *edit.Draft, r *index.Record, key record.Key, value string) {
	var edits []source.Edit
	for _, f := range fieldsOf(d, r) {
		if f.Key == key {
			edits = append(edits, Fill(d.Text(r.File.Path), f, value))
		}
	}
	if edits == nil {
		AddField(d, r, key, value)
	}
	d.Edit(r.File.Path, edits...)
}

// Fill returns the edit that gives a field a value.
func Fill(text string, f record.Field, value string) source.Edit {
	old := f.Value.In(text)
	if f.Key == record.OwnerKey && f.Syntax != record.InHeader {
		value = nameText(value)
	}
	switch f.Syntax {
	case record.InHeader:
		value = yamlLike(old, f.Key, value)
	case record.InTable, record.InCell:
		value = InCell(value)
		if e, ok := FillPadded(text, f.Value, value); ok {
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

// nameText keeps a name from being read as markup, or as the next field of its line. An address in <> stays one.
func nameText(name string) string {
	escaped := strings.NewReplacer("·", "&middot;", "[", `\[`, "*", `\*`, "`", "\\`", "<!", `\<!`).Replace(strings.Join(strings.Fields(name), " "))
	if !strings.Contains(name, "@") {
		escaped = strings.ReplaceAll(strings.ReplaceAll(escaped, `\<`, "<"), "<", `\<`)
	}
	if strings.IndexAny(name, "#>") == 0 {
		return `\` + escaped
	}
	return escaped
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

// neighbour returns the field that a new one goes beside: the last of the record's opening metadata.
func neighbour(r *record.Record) (found *record.Field) {
	for i := range r.Fields {
		f := &r.Fields[i]
		inBody := (f.Syntax == record.InLine || f.Syntax == record.InTable) && f.Lines.Start != r.Heading.Start
		if f.Syntax != record.InHeader && !inBody {
			continue
		}
		leads := f.Key == record.DateKey || f.Key == record.DomainKey || f.Key == record.StatusKey
		switch {
		case found == nil, found.Key == record.OtherKey && f.Key != record.OtherKey, found.Key == record.TitleKey && leads:
			found = f
		case leads && f.Syntax == found.Syntax:
			found = f
		}
	}
	return found
}

// goesBeside reports whether a field that peers write as sample belongs next to another.
// Front matter that only places the page in a site is no home for a field that peers keep in the body.
func goesBeside(sample, beside record.Field) bool {
	isMetadata := beside.Key != record.OtherKey && beside.Key != record.TitleKey
	return sample.Syntax == beside.Syntax || sample.Syntax != record.InSection && isMetadata
}

// AddField adds a field in the syntax of the record's other fields, or else of its peers'.
func AddField(d *edit.Draft, r *index.Record, key record.Key, value string) {
	if r.Form.HasColumns() {
		d.Fail("%s is a row of a table with no %s column; add the column to %s first", r.Label, key, r.File.Path)
	}
	file, now := r.File.Path, d.Current(r)
	text := d.Text(file)
	if beside := neighbour(now); key == record.OwnerKey && (beside == nil || beside.Syntax != record.InHeader) {
		value = nameText(value)
	}
	sample, sampleText, hasSample := sampleField(d, r, func(f record.Field) bool {
		return f.Key == key && f.Name.Len() > 0 && f.Syntax <= record.InSection && f.Syntax != record.InCell
	})
	beside := neighbour(now)
	if beside != nil && (!hasSample || goesBeside(sample, *beside)) {
		name := fieldName(key, beside.Name.In(text), beside.Syntax == record.InHeader, LanguageOf(d.Snapshot, r))
		if hasSample && (sample.Syntax == record.InHeader) == (beside.Syntax == record.InHeader) {
			name = sample.Name.In(sampleText)
		}
		if hasSample && sample.Syntax == record.InHeader && beside.Syntax == record.InHeader {
			d.Insert(file, beside.Lines.End, "\n"+name+":"+headerValue(sampleText, sample, value))
			return
		}
		d.Edit(file, besideField(text, now, *beside, key, name, value))
		return
	}
	if !hasSample {
		sample, sampleText, hasSample = sampleField(d, r, func(f record.Field) bool { return f.Syntax <= record.InLine && f.Key != record.OtherKey })
	}
	name := fieldName(key, sample.Name.In(sampleText), hasSample && sample.Syntax == record.InHeader, LanguageOf(d.Snapshot, r))
	if hasSample && sample.Key == key {
		name = sample.Name.In(sampleText)
	}
	doc, _ := d.Parse(file)
	switch {
	case hasSample && sample.Syntax == record.InHeader && doc.Header.Span.Len() > 0:
		d.Insert(file, doc.Header.Body.End, name+":"+headerValue(sampleText, sample, value)+"\n")
	case hasSample && sample.Syntax == record.InHeader:
		d.Insert(file, source.Start(text), "---\n"+name+":"+headerValue(sampleText, sample, value)+"\n---\n\n")
	case hasSample && sample.Syntax == record.InSection:
		section := strings.TrimSpace(source.Line(sampleText, sample.Name.Start).In(sampleText))
		if !strings.HasPrefix(section, "#") {
			section = "## " + name
		}
		isPart := func(h markdown.Heading) bool { return h.Span.Start > now.Heading.Start && now.Span.Has(h.Span.Start) }
		if i := slices.IndexFunc(doc.Headings, isPart); i >= 0 {
			d.Insert(file, doc.Headings[i].Span.Start, section+"\n\n"+value+"\n\n")
		} else {
			d.Insert(file, now.Span.Trim(text).End, "\n\n"+section+"\n\n"+value)
		}
	case hasSample && sample.Syntax == record.InLine && sampleText[sample.Lines.Start] != '#':
		d.Edit(file, underTitle(doc, now, lineLike(sampleText, sample, name, value)))
	default:
		d.Edit(file, underTitle(doc, now, "- **"+name+":** "+value))
	}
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
	return CaseLike(cmp.Or(language.FieldName(key), words), like)
}
