package style

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

func underTitle(doc *markdown.Document, r *record.Record, line string) source.Edit {
	blocks := doc.BlocksIn(r.Heading)
	if !r.Form.HasAddress() {
		return underItem(doc.Text, r, line)
	}
	if len(blocks) == 0 || blocks[0].Kind != markdown.HeadingBlock {
		return source.Edit{Span: source.At(max(doc.Header.Span.End, source.Start(doc.Text))), New: line + "\n\n"}
	}
	end := max(blocks[0].Span.End, source.Line(doc.Text, r.TitleSpan.End).End)
	if next := source.Line(doc.Text, source.NextLine(doc.Text, end)); next.Start > end && next.Trim(doc.Text).Len() > 0 {
		line += "\n" // or the text below would run into the field
	}
	return source.Edit{Span: source.At(end), New: "\n\n" + line}
}

// underItem adds a line to a record that is a list's item, or a plain line.
func underItem(text string, r *record.Record, line string) source.Edit {
	marker, line := bullet().FindString(r.Heading.In(text)), line[len(bullet().FindString(line)):]
	if strings.TrimSpace(marker) == "" {
		return source.Edit{Span: source.At(r.Heading.End), New: "\n" + line}
	}
	return source.Edit{Span: source.At(r.Span.Trim(text).End), New: "\n" + strings.Repeat(" ", len(marker)) + "- " + line}
}

// besideField returns the edit that adds a field next to another, in the same syntax.
func besideField(text string, r *record.Record, f record.Field, name, value string) source.Edit {
	end := source.Line(text, f.Lines.End).End
	if f.Syntax == record.InTable {
		if next := source.Line(text, source.NextLine(text, end)); strings.Contains(next.In(text), "-") && strings.Trim(next.In(text), "|-: \t") == "" {
			end = next.End
		}
		return source.Edit{Span: source.At(end), New: "\n" + rowLike(text, f, name, value)}
	}
	line := lineLike(text, f, name, value)
	if lead := text[f.Lines.Start:f.Name.Start]; strings.Contains(lead, "·") || strings.Contains(text[f.Value.End:f.Lines.End], "·") {
		return source.Edit{Span: source.At(f.Lines.End), New: " · " + line[len(bullet().FindString(line)):]}
	}
	if strings.Trim(bullet().FindString(line), " >") == "" {
		end = wrappedEnd(text, end)
	}
	above := source.Line(text, max(f.Lines.Start-1, 0)).Trim(text)
	below := source.Line(text, source.NextLine(text, end)).Trim(text)
	gap := "\n"
	switch isItem := strings.Trim(bullet().FindString(line), " >") != ""; {
	case strings.HasPrefix(line, "#"):
		gap = "\n\n"
	case isItem:
		end = WithIndented(text, source.Range(f.Lines.Start, end)).End
	case strings.HasSuffix(text[:end], "  ") || strings.HasSuffix(text[:end], `\`):
		line += text[len(strings.TrimRight(text[:end], ` \`)):end]
	case strings.HasSuffix(text[:source.Line(text, above.Start).End], "  ") && above.Len() > 0:
		gap = "  \n"
	case above.Len() == 0 && (below.Len() == 0 || below.Start <= end):
		gap = "\n\n"
	}
	if !f.Key.IsField() && !r.Form.OwnsFile() { // metadata goes above Decision and Rationale
		return source.Edit{Span: source.At(f.Lines.Start), New: line + gap}
	}
	return source.Edit{Span: source.At(end), New: gap + line}
}

var opensPart = lazy.Regexp(`^[\s>]*(?:$|[-*+#]+\s|[-=|<]|\d+\. |[*_]{2}|[^:.,]{1,40}[:：](?:[\s*_]|$))`)

// wrappedEnd returns the end of a field whose sentence may go on in the lines below, given the end of its first.
func wrappedEnd(text string, end int) int {
	for {
		next := source.Line(text, source.NextLine(text, end))
		if next.Start <= end || opensPart().MatchString(next.In(text)) {
			return end
		}
		end = next.End
	}
}

// WithIndented returns the lines of a list's item with those that are indented below it.
func WithIndented(text string, item source.Span) source.Span {
	lead := Leading(source.Line(text, item.Start).In(text), " \t>")
	depth := func(line source.Span) int { return len(Leading(line.In(text), " \t"+lead)) } // the item may be in a quote
	for at := source.NextLine(text, item.End); at < len(text); at = source.NextLine(text, at) {
		switch line := source.Line(text, at); {
		case depth(line) == line.Len():
		case depth(line) <= len(lead)+1: // one space more nests nothing
			return item
		default:
			item.End = line.End
		}
	}
	return item
}

var bullet = lazy.Regexp(`^[\s>]*(?:[-*+]\s+|\d+[.)]\s+|#+\s+)?`)

// lineLike writes a field with the bullet and the bold of another.
func lineLike(text string, f record.Field, name, value string) string {
	lead := text[f.Lines.Start:f.Name.Start]
	marks := Trailing(lead, "*_")
	colon := afterColon(text, f)
	joint, closing := text[f.Name.End:colon], ""
	// "**Why.**" has no colon, and with none a colon in the value would be taken for the key's.
	if strings.HasPrefix(text[colon:], ".") || colon == f.Name.End && strings.Contains(value, ":") {
		joint, colon = ":"+marks, f.Name.End
	} else if !strings.Contains(joint, marks) {
		if strings.HasPrefix(text[colon:], marks) {
			joint, colon = joint+marks, colon+len(marks)
		} else {
			closing = marks
		}
	}
	if !strings.Contains(joint, "：") || strings.HasPrefix(text[colon:], " ") || strings.HasSuffix(joint, "*") {
		joint += " "
	}
	return bullet().FindString(lead) + marks + name + joint + value + closing
}

// rowLike writes a row of a two-column table, as wide as another where it fits.
func rowLike(text string, f record.Field, name, value string) string {
	row := markdown.SplitRow(text, f.Lines)
	cells := []string{text[row.Cells[0].Start:f.Name.Start] + name + text[f.Name.End:row.Cells[0].End], value}
	return RowLike(text, row, cells)
}

// fillPadded returns the edit that replaces a cell and keeps its column's width, if its table is padded.
func fillPadded(text string, cell source.Span, value string) (e source.Edit, ok bool) {
	line := source.Line(text, cell.Start)
	above, below := source.Line(text, max(line.Start-1, 0)), source.Line(text, source.NextLine(text, line.End))
	cell.Start -= len(Trailing(text[line.Start:cell.Start], " "))
	cell.End += len(Leading(text[cell.End:line.End], " "))
	bordered := strings.HasSuffix(text[:cell.Start], "|") && strings.HasPrefix(text[cell.End:], "|")
	if !bordered || !strings.Contains(text[above.Start:below.End], "  |") {
		return e, false
	}
	return source.Edit{Span: cell, New: fmt.Sprintf(" %-*s ", max(utf8.RuneCountInString(cell.In(text))-2, 0), value)}, true
}

// RowLike writes cells with the borders of a row, and with its column widths if it is padded.
func RowLike(text string, row markdown.Row, cells []string) string {
	written := strings.TrimSpace(row.Span.In(text))
	above := source.Line(text, max(row.Span.Start-1, 0)).Trim(text).In(text) // since the widest row needs no padding
	padded := strings.Contains(written, "  |") || strings.Contains(above, "  |") && utf8.RuneCountInString(above) == utf8.RuneCountInString(written)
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
