package indexpage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Relate names the target of each whole relation in its record's row, if the index has a column for it such as "Superseded by".
func (ix Index) Relate(d *edit.Draft, edges []index.Edge) {
	original, byRecord := writer{ix, d, d.Original(ix.File.Path)}, map[*index.Record][]index.Edge{}
	for _, edge := range edges {
		if !edge.Partial && remember(original, edge.Type, func() bool {
			return slices.ContainsFunc(ix.listings, func(l record.Listing) bool { return original.column(&l, edge.Type) >= 0 })
		}) {
			byRecord[edge.From] = append(byRecord[edge.From], edge)
		}
	}
	if len(byRecord) == 0 {
		return
	}
	ix.rewrite(d, func(w writer) (edits []source.Edit) {
		for _, e := range w.entriesFor(maps.Keys(byRecord)) {
			for column, cell := range markdown.SplitRow(w.text, e.Lines).Cells {
				value := cell.In(w.text)
				for _, edge := range byRecord[e.Record] {
					if w.column(e.Listing, edge.Type) == column {
						value = w.adding(value, column, e, edge.To)
					}
				}
				if value != cell.In(w.text) {
					edits = append(edits, style.Fill(w.text, record.Field{Syntax: record.InCell, Value: cell}, value))
				}
			}
		}
		return edits
	})
}

// A usage is what the rows of a table have in one column.
type usage struct {
	vacant bool   // some say nothing
	dash   string // with which they do
	id     string // how the last to name one record writes its id
	linked bool   // as a link's text
}

func (w writer) usage(l *record.Listing, column int) usage {
	type key struct {
		l      *record.Listing
		column int
	}
	return remember(w, key{l, column}, func() (u usage) {
		for _, e := range l.Entries {
			cell := w.cell(e.Lines, column)
			if text, _, isLink := strings.Cut(strings.TrimPrefix(cell, "["), "]("); idCell().MatchString(text) {
				u.id, u.linked = text, isLink
			} else if u.vacant = u.vacant || record.IsVacant(cell); strings.Trim(cell, "-–—") == "" {
				u.dash = cmp.Or(u.dash, cell)
			}
		}
		return u
	})
}

// cell returns a cell of a row, or "" if it has none there.
func (w writer) cell(row source.Span, column int) string {
	if cells := markdown.SplitRow(w.text, row).Cells; 0 <= column && column < len(cells) {
		return cells[column].In(w.text)
	}
	return ""
}

func (w writer) column(l *record.Listing, relation record.RelationType) int {
	vocabulary := w.d.Config().For(w.File.Path).Vocabulary
	return slices.IndexFunc(l.Header.Cells, func(name source.Span) bool { return vocabulary.Key(name.In(w.text)) == record.Key(relation) })
}

// relationCell writes the targets of a record's relation for a new row.
func (w writer) relationCell(r *index.Record, now *record.Record, column int, like Entry) (cell string) {
	for _, rel := range now.Relations {
		if found, _ := w.d.Resolve(r, rel); len(found) == 1 && !rel.Partial && w.column(like.Listing, rel.Type) == column {
			cell = w.adding(cell, column, like, found[0])
		}
	}
	return cell
}

// adding returns a cell that names a record too, written as the column names others.
func (w writer) adding(cell string, column int, e Entry, to *index.Record) string {
	if _, named := style.FindNumber(cell, to.ID.Number); named && to.ID.Stem == "" || strings.Contains(cell, to.Label) {
		return cell
	}
	name, linked := style.Escape(to.Label), e.Link != nil
	if u := w.usage(e.Listing, column); u.id != "" && to.ID.Stem == "" {
		name, linked = style.WithNumber(u.id, to.ID.Number), u.linked
	}
	if linked {
		name = style.InCell(w.d.WriteLink(name, w.File.Path, to.File.Path, to.Slug, e.Link))
	}
	if record.IsVacant(cell) {
		return name
	}
	return cell + ", " + name
}
