package refactor

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// joinTable adds a row of a document to the last table of its kind of record in another file, each cell under
// the column of its name. It reports whether there is such a table, and fails if that has no column for a cell.
func joinTable(d *edit.Draft, doc *markdown.Document, r *index.Record, to string) bool {
	target, page := d.Parse(to)
	var last *record.Record
	for i := range page.Records {
		if other := &page.Records[i]; other.Form.HasColumns() && other.ID.Prefix == r.ID.Prefix {
			last = other
		}
	}
	if last == nil || !r.Form.HasColumns() {
		return false
	}
	names := func(doc *markdown.Document, row source.Span) (names []string) {
		for _, cell := range doc.BlocksIn(row)[0].Rows[0].Cells {
			names = append(names, strings.Trim(cell.In(doc.Text), "*_` "))
		}
		return names
	}
	own, columns := names(doc, r.Span), names(target, last.Span)
	line := rebase(d, doc, r.Span, to, relocation{})
	if !slices.Equal(own, columns) {
		cells := make([]string, len(columns))
		for i, cell := range markdown.SplitRow(line, source.Range(0, len(line))).Cells {
			column, name := 0, "" // the first holds the id, whatever its name
			if i > 0 {
				name = own[min(i, len(own)-1)]
				column = slices.IndexFunc(columns, func(other string) bool { return strings.EqualFold(other, name) })
			}
			if column >= 0 && cells[column] == "" {
				cells[column] = cell.In(line)
			} else if cell.Len() > 0 {
				d.Fail("the table in %s has no column %q for %s; add it, or move the record to another file", to, name, r.Label)
			}
		}
		line = style.RowLike(target.Text, markdown.SplitRow(target.Text, last.Span), cells)
	}
	d.Insert(to, last.Span.End, "\n"+line)
	return true
}
