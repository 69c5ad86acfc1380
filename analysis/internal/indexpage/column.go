package indexpage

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

// Relate names a record in the row of another, if the index has a column such as "Superseded by" for the relation.
func (ix Index) Relate(d *edit.Draft, r *index.Record, relation record.RelationType, to *index.Record) {
	original := writer{Index: ix, d: d, text: d.Original(ix.File.Path)}
	if !slices.ContainsFunc(ix.listings, func(l record.Listing) bool { return original.column(&l, relation) >= 0 }) {
		return
	}
	ix.rewrite(d, func(w writer) (edits []source.Edit) {
		for _, e := range w.Entries {
			if e.Record != r {
				continue
			}
			column, cells := w.column(e.Listing, relation), markdown.SplitRow(w.text, e.Lines).Cells
			if column >= 0 && column < len(cells) {
				if value := w.adding(cells[column].In(w.text), column, e, to); value != cells[column].In(w.text) {
					edits = append(edits, style.Fill(w.text, record.Field{Syntax: record.InCell, Value: cells[column]}, value))
				}
			}
		}
		return edits
	})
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
	if style.HasNumber(cell, to.ID.Number) && to.ID.Stem == "" || strings.Contains(cell, to.Label) {
		return cell
	}
	name := to.Label
	if e.Link != nil {
		name = style.InCell(w.d.WriteLink(style.Escape(to.Label), w.File.Path, to.File.Path, to.Slug, e.Link))
	}
	for _, other := range e.Listing.Entries {
		cells := markdown.SplitRow(w.text, other.Lines).Cells
		if column >= len(cells) || to.ID.Stem != "" {
			continue
		}
		if sample := cells[column].In(w.text); idCell().MatchString(sample) {
			name = style.WithNumber(sample, to.ID.Number)
		} else if text, _, isLink := strings.Cut(strings.TrimPrefix(sample, "["), "]("); isLink && idCell().MatchString(text) {
			name = style.InCell(w.d.WriteLink(style.WithNumber(text, to.ID.Number), w.File.Path, to.File.Path, to.Slug, e.Link))
		}
	}
	if record.IsVacant(cell) {
		return name
	}
	return cell + ", " + name
}
