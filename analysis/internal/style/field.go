package style

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// SetField gives a field a value, wherever the record has it, or adds it.
func SetField(d *edit.Draft, r *index.Record, key record.Key, value string) {
	var edits []source.Edit
	for _, f := range d.Current(r).Fields {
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
	switch {
	case f.Syntax == record.InHeader && old != "" && (old[0] == '"' || old[0] == '\''):
		value = quote(value, old[0])
	case f.Syntax == record.InHeader && strings.HasPrefix(old, "[") && !strings.Contains(old, "]("):
		value = "[" + quote(value, '"') + "]"
	case f.Syntax == record.InHeader:
		value = Scalar(value)
	}
	switch before := text[:f.Value.Start]; {
	case old != "":
	case f.Syntax == record.InSection:
		value = "\n\n" + value
	case f.Syntax == record.InHeader: // right after the colon, since a comment may follow
		at := f.Name.End + strings.IndexByte(text[f.Name.End:], ':') + 1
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

var needsQuotes = regexp.MustCompile("^[-?:,\\[\\]{}#&*!|>'\"%@`\\s]|: | #|[:\\s]$")

// Scalar returns a value as YAML, in quotes if it needs them.
func Scalar(value string) string {
	if needsQuotes.MatchString(value) {
		return quote(value, '"')
	}
	return value
}

func quote(value string, mark byte) string {
	if mark == '\'' {
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(value)
}

// Writable reports whether a record has room for a field. A row has only its columns.
func Writable(r *index.Record, keys ...record.Key) bool {
	return r.File.Unreadable == "" && (r.Form != record.Row || slices.ContainsFunc(keys, func(key record.Key) bool { return r.Field(key) != nil }))
}

// sampleField returns a field of the log that passes a test, with the text of its file.
func sampleField(d *edit.Draft, r *index.Record, fits func(record.Field) bool) (record.Field, string, bool) {
	for peer := range Peers(d.Snapshot, r.Series) {
		if i := slices.IndexFunc(peer.Fields, fits); i >= 0 && peer.Form == r.Form {
			return peer.Fields[i], d.Original(peer.File.Path), true
		}
	}
	return record.Field{}, "", false
}

// neighbour returns the field that a new one goes beside: the last of the record's opening metadata.
func neighbour(r *record.Record) (found *record.Field) {
	for i := range r.Fields {
		f := &r.Fields[i]
		if f.Syntax != record.InHeader && f.Syntax != record.InLine && f.Syntax != record.InTable || f.Lines.Start == r.Heading.Start && f.Syntax != record.InHeader {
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

// AddField adds a field in the syntax of the record's other fields, or else of its peers'.
func AddField(d *edit.Draft, r *index.Record, key record.Key, value string) {
	if r.Form == record.Row {
		d.Fail("%s is a row of a table with no %s column; add the column to %s first", r.Label, key, r.File.Path)
	}
	file, now := r.File.Path, d.Current(r)
	text := d.Text(file)
	sample, sampleText, hasSample := sampleField(d, r, func(f record.Field) bool {
		return f.Key == key && f.Name.Len() > 0 && f.Syntax <= record.InSection && f.Syntax != record.InCell
	})
	beside := neighbour(now)
	// Front matter that only places the page in a site is no home for a field that peers keep in the body.
	if beside != nil && (!hasSample || sample.Syntax == beside.Syntax || sample.Syntax != record.InSection && beside.Key != record.OtherKey && beside.Key != record.TitleKey) {
		name := fieldName(key, beside.Name.In(text), beside.Syntax == record.InHeader, LanguageOf(d.Snapshot, r))
		if hasSample && (sample.Syntax == record.InHeader) == (beside.Syntax == record.InHeader) {
			name = sample.Name.In(sampleText)
		}
		if hasSample && sample.Syntax == record.InHeader && beside.Syntax == record.InHeader {
			d.Insert(file, beside.Lines.End, "\n"+name+": "+headerValue(sampleText, sample, value))
			return
		}
		d.Edit(file, besideField(text, now, *beside, name, value))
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
		d.Insert(file, doc.Header.Body.End, name+": "+headerValue(sampleText, sample, value)+"\n")
	case hasSample && sample.Syntax == record.InHeader:
		d.Insert(file, source.Start(text), "---\n"+name+": "+headerValue(sampleText, sample, value)+"\n---\n\n")
	case hasSample && sample.Syntax == record.InSection:
		section := strings.TrimSpace(source.Line(sampleText, sample.Name.Start).In(sampleText))
		if !strings.HasPrefix(section, "#") {
			section = "## " + name
		}
		if i := slices.IndexFunc(doc.Headings, func(h markdown.Heading) bool { return h.Span.Start > now.Heading.Start && now.Span.Has(h.Span.Start) }); i >= 0 {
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

// headerValue writes a value as a list, or in quotes, if a sample is.
func headerValue(text string, sample record.Field, value string) string {
	if sample.Value.Len() == 0 {
		return Scalar(value)
	}
	return Fill(text, sample, value).New
}

func underTitle(doc *markdown.Document, r *record.Record, line string) source.Edit {
	blocks := doc.BlocksIn(r.Heading)
	if len(blocks) == 0 || blocks[0].Kind != markdown.HeadingBlock {
		return source.Edit{Span: source.At(max(doc.Header.Span.End, source.Start(doc.Text))), New: line + "\n\n"}
	}
	end := blocks[0].Span.End
	if next := source.Line(doc.Text, source.NextLine(doc.Text, end)); next.Start > end && next.Trim(doc.Text).Len() > 0 {
		line += "\n" // or the text below would run into the field
	}
	return source.Edit{Span: source.At(end), New: "\n\n" + line}
}

// besideField returns the edit that adds a field next to another, in the same syntax.
func besideField(text string, r *record.Record, f record.Field, name, value string) source.Edit {
	end := source.Line(text, f.Lines.End).End
	switch f.Syntax {
	case record.InHeader:
		return source.Edit{Span: source.At(end), New: "\n" + name + ": " + Scalar(value)}
	case record.InTable:
		if next := source.Line(text, source.NextLine(text, end)); strings.Contains(next.In(text), "-") && strings.Trim(next.In(text), "|-: \t") == "" {
			end = next.End
		}
		return source.Edit{Span: source.At(end), New: "\n" + rowLike(text, f, name, value)}
	}
	line := lineLike(text, f, name, value)
	if lead := text[f.Lines.Start:f.Name.Start]; strings.Contains(lead, "·") || strings.Contains(text[f.Value.End:f.Lines.End], "·") {
		return source.Edit{Span: source.At(f.Lines.End), New: " · " + line[len(bullet.FindString(line)):]}
	}
	above := source.Line(text, max(f.Lines.Start-1, 0)).Trim(text)
	below := source.Line(text, source.NextLine(text, end)).Trim(text)
	gap := "\n"
	switch isItem := strings.Trim(bullet.FindString(line), " >") != ""; {
	case strings.HasPrefix(line, "#"):
		gap = "\n\n"
	case isItem:
	case strings.HasSuffix(text[:end], "  ") || strings.HasSuffix(text[:end], `\`):
		line += text[len(strings.TrimRight(text[:end], ` \`)):end]
	case strings.HasSuffix(text[:source.Line(text, above.Start).End], "  ") && above.Len() > 0:
		gap = "  \n"
	case above.Len() == 0 && (below.Len() == 0 || below.Start <= end):
		gap = "\n\n"
	}
	if f.Key == record.OtherKey && r.Form != record.WholeFile { // metadata goes above Decision and Rationale
		return source.Edit{Span: source.At(f.Lines.Start), New: line + gap}
	}
	return source.Edit{Span: source.At(end), New: gap + line}
}

var bullet = regexp.MustCompile(`^[\s>]*(?:[-*+]\s+|\d+[.)]\s+|#+\s+)?`)

// lineLike writes a field with the bullet and the bold of another.
func lineLike(text string, f record.Field, name, value string) string {
	lead := text[f.Lines.Start:f.Name.Start]
	marks := lead[len(strings.TrimRight(lead, "*_")):]
	colon := f.Name.End + strings.IndexByte(text[f.Name.End:], ':') + 1
	joint, closing := text[f.Name.End:colon], ""
	if !strings.Contains(joint, marks) {
		if strings.HasPrefix(text[colon:], marks) {
			joint += marks
		} else {
			closing = marks
		}
	}
	return bullet.FindString(lead) + marks + name + joint + " " + value + closing
}

// rowLike writes a row of a two-column table, as wide as another where it fits.
func rowLike(text string, f record.Field, name, value string) string {
	row := markdown.SplitRow(text, f.Lines)
	cells := []string{text[row.Cells[0].Start:f.Name.Start] + name + text[f.Name.End:row.Cells[0].End], value}
	return RowLike(text, row, cells)
}

// RowLike writes cells with the borders of a row, and with its column widths if it is padded.
func RowLike(text string, row markdown.Row, cells []string) string {
	written := strings.TrimSpace(row.Span.In(text))
	padded := strings.Contains(written, "  |")
	columns := strings.Split(strings.Trim(strings.ReplaceAll(written, `\|`, "xx"), "|"), "|")
	space := " "
	if !strings.Contains(written, "| ") {
		space = ""
	}
	for i, cell := range cells {
		cells[i] = space + cell + space
		if padded && i < len(columns) {
			cells[i] += strings.Repeat(" ", max(0, utf8.RuneCountInString(columns[i])-utf8.RuneCountInString(cells[i])))
		}
	}
	indent := text[row.Span.Start:row.Span.Trim(text).Start]
	if !strings.HasPrefix(written, "|") {
		return indent + strings.TrimSpace(strings.Join(cells, "|"))
	}
	return indent + "|" + strings.Join(cells, "|") + "|"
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

// LanguageOf returns the language of a record's status, or else of its peers'.
func LanguageOf(s index.Snapshot, r *index.Record) record.Language {
	if r.Status.Meaning != "" {
		return r.Status.Language
	}
	for peer := range Peers(s, r.Series) {
		if peer.Status.Meaning != "" {
			return peer.Status.Language
		}
	}
	return record.English
}
