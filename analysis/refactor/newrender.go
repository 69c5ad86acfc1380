package refactor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// This file fills in the layout of a new record.

// render returns the text of the new record, without its last line end.
func (w writer) render(file string) string {
	parts := slices.DeleteFunc(slices.Clone(w.shape.Layout().Parts), func(part shape.Part) bool { return part.Optional && !w.needs(part.Key) })
	n := len(slices.DeleteFunc(slices.Clone(parts), func(part shape.Part) bool { return part.Syntax != record.InHeader }))
	text := w.header(parts[:n])
	if !slices.ContainsFunc(parts, func(part shape.Part) bool { return part.Key == record.TitleKey }) {
		text += "\n\n# " + style.InHeading(w.spec.Title)
	}
	for i := n; i < len(parts); i++ {
		var above, below shape.Part
		if i > n {
			above = parts[i-1]
		}
		if i+1 < len(parts) {
			below = parts[i+1]
		}
		text += w.block(above, parts[i], below)
		if prompt := w.fill(parts[i].Prompt); prompt != "" {
			text += "\n\n" + prompt
		}
	}
	text = strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), source.BOM, ""))
	if strings.EqualFold(path.Ext(file), ".mdx") { // which has no comments of HTML
		text = strings.NewReplacer("<!--", "{/*", "-->", "*/}").Replace(text)
	}
	return text
}

// needs reports whether the new record has a value for a field that its log seldom gives.
func (w writer) needs(key record.Key) bool {
	return key == record.StatusKey && w.facts.Status != "" ||
		slices.ContainsFunc(w.spec.links(nil), func(l Link) bool { return record.Key(l.Type) == key && !l.InPart })
}

// fill fills a pattern for a record's body, where facts must stay text.
func (w writer) fill(pattern shape.Pattern) string {
	facts := w.facts
	facts.Title, facts.Owner = style.InHeading(facts.Title), style.InHeading(facts.Owner)
	facts.Status = cmp.Or(facts.Status, w.shape.Word(record.Accepted))
	return pattern.Fill(facts)
}

// value returns what the new record gives for a field.
func (w writer) value(part shape.Part) string {
	own, old := w.valueOf(part.Key), part.Value.In(part.File)
	isFirst := func() bool {
		parts := w.shape.Layout().Parts
		return parts[slices.IndexFunc(parts, func(other shape.Part) bool { return other.Key == part.Key })].Name == part.Name
	}
	switch {
	case part.Key == record.StatusKey && own != "":
		// The letter case may differ between front matter and a section, and emphasis is kept.
		like := w.d.Config().For(w.series.Dir).Vocabulary.StatusOf(old)
		if like.Meaning == "" || part.Uses == 0 {
			return own
		}
		marks := style.Trailing(old[:like.Span.Start], "*_`")
		return marks + shape.CaseLike(own, like.Word) + marks
	case part.Key == record.OwnerKey, part.Key == record.DateKey && isFirst():
		return own
	case part.Syntax == record.InHeader:
		facts := w.facts
		facts.Status = cmp.Or(facts.Status, w.shape.Word(record.Accepted))
		return part.Pattern.Fill(facts)
	}
	return w.fill(part.Pattern)
}

// header returns the front matter, with its fences.
func (w writer) header(parts []shape.Part) string {
	if len(parts) == 0 {
		return ""
	}
	like, table := parts[0].Doc(), ""
	var lines []string
	for _, part := range parts {
		if part.Doc().Header.TOML != like.Header.TOML {
			continue
		}
		if own := tomlTable().FindAllString(part.File[:part.Lines.Start], -1); like.Header.TOML && own != nil && own[len(own)-1] != table {
			table = own[len(own)-1]
			lines = append(lines, table)
		}
		lines = append(lines, style.Entry(part.Example, w.value(part), like.Header.TOML))
	}
	opening := strings.TrimLeft(like.Text[source.Start(like.Text):like.Header.Body.Start], "\r\n")
	return opening + strings.Join(lines, "\n") + "\n" + cmp.Or(strings.TrimSpace(opening), "---")
}

var tomlTable = lazy.Regexp(`(?m)^\[\w+\]`)

// block returns a part of the body, with the line ends above it. The parts beside it may be zero.
func (w writer) block(above, part, below shape.Part) string {
	text, value := part.File, w.value(part)
	gap := part.Gap()
	if isItem := part.Syntax == record.InLine && isItem(strings.TrimLeft(part.Lines.In(text), "> ")); above.Syntax == record.InLine && isItem && above.Prompt == "" {
		gap = "\n"
	} else if above.Prompt != "" || above.File == "" || above.Syntax != part.Syntax && above.Syntax != record.InTitle {
		gap = "\n\n"
	}
	switch {
	case part.Syntax == record.InTitle, part.Syntax == record.InProse:
		return gap + value
	case part.Syntax == record.InSection && value == "":
		return "\n\n" + sectionHeading(part)
	case part.Syntax == record.InSection:
		return "\n\n" + sectionHeading(part) + part.GapBelow() + value
	case part.Syntax == record.InCell:
		if above.Syntax == record.InCell {
			return ""
		}
		return gap + markdown.TableHead(text, part.Name.Start).In(text) + "\n" + w.cells(part)
	}
	// The line of the example is kept from its start, or from the field before it there, up to its value.
	start, end := part.Lines.Start, source.Line(text, part.Value.End).End
	if before, ok := part.Beside(); ok && above.Syntax == record.InLine {
		start, gap = before, ""
	}
	if part.Value.Len() > 0 && source.Line(text, part.Value.Start).Start > part.Name.Start { // the value was a list below
		part.Value = source.At(source.Line(text, part.Name.Start).End)
		end = part.Value.End
	}
	e := source.Edit{Span: part.Value}
	if value != "" || part.Syntax == record.InTable {
		e = style.Fill(text, part.Field, value)
	}
	line, tail := text[start:e.Span.Start]+e.New, text[min(e.Span.End, end):end]
	if part.Syntax == record.InTable {
		return w.tableRow(above, part, line+tail)
	}
	if value == "" {
		line = strings.TrimRight(line, " ")
	}
	if line += style.Leading(tail, "*_"); strings.Count(line, "**")%2 == 1 { // as after "**Status: built.** Some prose"
		line += "**"
	}
	if below.Syntax == record.InLine && below.Gap() == "\n" && below.Lines.Start != part.Lines.Start {
		line += hardBreak().FindString(tail)
	}
	return gap + line
}

var hardBreak = lazy.Regexp(`(?:  |\s?\\|\s?<br ?/?>)$`)

func sectionHeading(part shape.Part) string {
	return strings.TrimRight(part.Lines.In(part.File), " \t")
}

// tableRow returns a row of a table of keys and values, with what must stand around it.
func (w writer) tableRow(above, part shape.Part, row string) string {
	first := part.Doc().BlocksIn(part.Lines)[0].Rows[0].Span
	head := markdown.TableHead(part.File, first.Start)
	switch {
	case first == part.Lines && !part.Key.IsField(): // it only names the columns
		return "\n\n" + head.In(part.File)
	case first == part.Lines:
		return "\n\n" + row + part.File[first.End:head.End]
	case above.Syntax != record.InTable:
		return "\n\n" + head.In(part.File) + "\n" + row
	}
	return "\n" + row
}

// cells returns the one row of a table that gives a record's fields across.
func (w writer) cells(like shape.Part) string {
	row := markdown.SplitRow(like.File, like.Lines)
	names := like.Doc().BlocksIn(like.Lines)[0].Rows[0].Cells
	cells := make([]string, len(names))
	for _, part := range w.shape.Layout().Parts {
		if i := slices.IndexFunc(names, func(name source.Span) bool { return name.In(like.File) == part.Name.In(part.File) }); i >= 0 && part.Syntax == record.InCell {
			cells[i] = style.InCell(w.value(part))
		}
	}
	return style.RowLike(like.File, row, cells)
}

// row returns the new record as a row like another, with its id and its title.
func (w writer) row(doc *markdown.Document, like *record.Record) string {
	row := markdown.SplitRow(doc.Text, like.Span)
	cells, first := make([]string, max(len(doc.BlocksIn(like.Span)[0].Rows[0].Cells), 2)), 0
	if id := like.IDSpan.In(doc.Text); id != "" {
		label := strings.TrimRight(id, "0123456789") + w.shape.Digits(w.facts.Number)
		cells[0], first = strings.ReplaceAll(strings.Replace(row.Cells[0].In(doc.Text), id, label, 1), "~~", ""), 1
	}
	cells[min(max(slices.Index(row.Cells, like.TitleSpan), first), len(cells)-1)] = style.InCell(style.InHeading(w.spec.Title))
	return style.RowLike(doc.Text, row, cells)
}
