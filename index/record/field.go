package record

import (
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// lineFields reads the fields of a paragraph. A field that ends its paragraph may go on in
// a nested list, which the blocks after it hold. It reports whether it found a field.
func (p *parser) lineFields(r *Record, blocks []markdown.Block) (found bool) {
	text, block := p.doc.Text, blocks[0]
	for i, line := range block.Lines {
		// In the middle of a paragraph, a line in lower case continues a sentence.
		continues := func(s string) bool { return i > 0 && s != "" && isLetter(s[0]) && !isUpper(s[0]) }
		if !found && continues(line.In(text)) {
			continue
		}
		isField := false
		for n, part := range p.fieldsOnLine(line) {
			name, value, ok := p.fieldOn(part)
			key := OtherKey
			if ok {
				key = p.fieldKey(name)
			}
			if n == 0 && (key == OtherKey || key == proseKey) && p.seen.atTop && !continues(strings.TrimLeft(line.In(text), "*_")) && p.readBanner(r, line) {
				isField = true
				break
			}
			if !ok {
				continue
			}
			isField = true
			f := Field{Key: key, Syntax: InLine, Lines: source.Range(source.LineStart(text, line.Start), line.End), Name: name, Value: value}
			if part.End == line.End {
				p.continueField(&f, block.Lines[i+1:], blocks)
			}
			p.addField(r, f)
		}
		if !isField && i == 0 {
			p.keepBoldLead(r, line)
		}
		if found = found || isField; !isField && (i == 0 || isUpper(text[line.Start])) {
			p.relationLine(r, line)
		}
	}
	return found
}

// continueField extends a field over the wrapped lines of its bullet, or over its nested list.
func (p *parser) continueField(f *Field, following []source.Span, blocks []markdown.Block) {
	extend := func(more source.Span) {
		if f.Value.Len() == 0 {
			f.Value.Start = more.Start
		}
		f.Value.End, f.Lines.End = more.End, more.End
	}
	for _, line := range following {
		if _, _, ok := p.fieldOn(line); ok || blocks[0].Depth == 0 && f.Value.Len() > 0 {
			return
		}
		extend(line)
	}
	listsValues := f.Value.Len() == 0
	if listsValues && blocks[0].Depth == 0 && p.Key(f.Name.In(p.doc.Text)) == StatusKey && p.opensWithStatus(blocks[1:]) {
		extend(blocks[1].Lines[0]) // the name stands in for a heading
		return
	}
	for _, b := range blocks[1:] {
		if b.Kind != markdown.Paragraph || b.Depth <= blocks[0].Depth {
			return
		}
		// Under a value a list holds remarks, unless it goes on with a claim's scope.
		if !listsValues {
			key := p.Key(f.Name.In(p.doc.Text))
			listsValues = strings.HasSuffix(f.Value.In(p.doc.Text), ":")
			if !key.IsClaim() || !listsValues && !opensScope().MatchString(b.Span.In(p.doc.Text)) {
				return
			}
		}
		if key, _, _ := p.keyOn(b.Lines[0]); key != "" && key != OtherKey {
			return
		}
		extend(b.Span)
	}
}

// tableFields reads a table of keys and values, whose header row may be data.
func (p *parser) tableFields(r *Record, table markdown.Block) {
	text := p.doc.Text
	if len(table.Rows) == 2 && p.isColumnHeader(table.Rows[0]) {
		p.cellFields(r, table.Rows[0], table.Rows[1])
		return
	}
	for _, row := range table.Rows {
		row.Cells = row.Cells[:min(len(row.Cells), len(table.Rows[0].Cells))] // the rest are not shown
		if len(row.Cells) == 0 || len(row.Cells) > 2 || row.Cells[0].Len() == 0 {
			continue
		}
		c := cursor{text: text[:row.Cells[0].End], at: row.Cells[0].Start}
		c.skipDecoration()
		name := source.Range(c.at, c.at+len(strings.TrimRight(c.rest(), "*_:： ")))
		f := Field{Syntax: InTable, Lines: row.Span, Name: name, Value: source.At(row.Span.End)}
		if len(row.Cells) == 2 {
			f.Value = row.Cells[1]
		}
		p.addField(r, f)
	}
}

// isColumnHeader reports whether a row names fields across, as in "| Status | Date |".
func (p *parser) isColumnHeader(row markdown.Row) bool {
	known := 0
	for _, cell := range row.Cells {
		if key := p.fieldKey(cell); key == StatusKey || key == DateKey || key == OwnerKey {
			known++
		}
	}
	return known >= 2 || known == 1 && len(row.Cells) > 2
}

func (p *parser) cellFields(r *Record, header, row markdown.Row) {
	for i, cell := range row.Cells[:min(len(row.Cells), len(header.Cells))] {
		p.addField(r, Field{Syntax: InCell, Lines: row.Span, Name: header.Cells[i], Value: cell})
	}
}

func (p *parser) fieldKey(name source.Span) Key {
	key := p.Key(name.In(p.doc.Text))
	if key == OtherKey && namesDate(name.In(p.doc.Text)) {
		return DateKey
	}
	return key
}

// addField takes in a field whose Text, and perhaps Key, is not yet set.
func (p *parser) addField(r *Record, f Field) {
	text := p.doc.Text
	partial := false
	if f.Key == "" {
		f.Key = p.fieldKey(f.Name)
	}
	if c := (cursor{text[:f.Name.End], f.Name.Start}); f.Key == OtherKey { // "Partly supersedes"
		partial = c.partial()
		if relation, ok := longest(&c, p.phrases, &partial); ok && (c.done() || c.limited()) {
			f.Key, partial = Key(relation), partial || !c.done()
		}
	}
	p.seen.note(f.Key)
	p.keepField(r, f)
	if f.Key == OtherKey || f.Key == DomainKey {
		p.readLabels(r, f)
	}
	switch {
	case f.Key == DecisionKey && r.Kind() != RFC:
		r.Summary, f.Key = f.Value, proseKey
	case f.Key == Key(FromRFC) && (!r.Form.OwnsFile() || r.Kind() == RFC):
		f.Key = IDKey
	case f.Key == StatusKey && f.Syntax == InLine && !p.seen.atTop && f.Name.Len() == len("State") && isLetter(text[f.Name.Start]) && p.Status(text, f.Value).Meaning == "":
		f.Key = proseKey // "State: Redux", among the alternatives
	}
	switch f.Key {
	case proseKey, ContextKey, proposalKey, changelogKey, metaKey:
		if r.Summary.Len() == 0 {
			r.Summary = f.Value
		}
	case OtherKey:
		// Whatever its name, a field that says just "Accepted" or the like is the status, unless another is.
		// So is "SEP Status: Draft".
		if p.seen.atTop && p.mayBeStatus(f) {
			p.suggest(inOtherField, f)
		}
		if f.Syntax != InCell && f.Value.Len() < 300 {
			p.relationsIn(r, f.Value, OtherKey, false)
		}
	case StatusKey:
		p.readStatus(r, inField, f)
	default:
		f.Text = p.textOf(f)
		r.Fields = append(r.Fields, f)
		if f.Text != "" {
			p.interpret(r, f, partial)
		}
	}
}

// textOf returns a field's value, without quotes or comments.
func (p *parser) textOf(f Field) string {
	switch written := f.Value.In(p.doc.Text); {
	case f.Syntax != InHeader:
		return cleanValue(written)
	case written != "null" && written != "~":
		return cleanValue(markdown.Scalar(written))
	}
	return ""
}

func (p *parser) mayBeStatus(f Field) bool {
	name, status := f.Name.In(p.doc.Text), p.statusWord(p.doc.Text, f.Value)
	if n := len(name) - len("status"); n > 0 && strings.EqualFold(name[n:], "status") {
		return status.Meaning != ""
	}
	return status.Span == f.Value && status.Is(Decisive)
}

func (p *parser) interpret(r *Record, f Field, partial bool) {
	text := p.doc.Text
	switch f.Key {
	case DateKey:
		if !r.Date.Found() {
			r.Date = ParseDate(text, f.Value)
		}
	case OwnerKey:
		if r.Owner == "" {
			r.Owner = plainNames(f.Text)
		}
	case ForbidsKey, RequiresKey, AppliesToKey:
		r.Claims = append(r.Claims, parseClaims(text, f)...)
	default:
		if f.Key.IsRelation() {
			p.relationField(r, f, partial)
		}
	}
}

// plainNames turns a YAML list, or a list of links, into "Ana, Bo".
func plainNames(value string) string {
	if !strings.ContainsAny(value, "[\n") && !strings.HasPrefix(value, "- ") || IsPlaceholder(value) {
		return value
	}
	var names []string
	for name := range strings.FieldsFuncSeq(inlineLink().ReplaceAllString(value, "$1"), func(r rune) bool { return r == ',' || r == '\n' }) {
		if name = strings.Trim(name, "[]\"'-* \t\r"); name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
