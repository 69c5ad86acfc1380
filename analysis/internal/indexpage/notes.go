package indexpage

import (
	"slices"

	"declog/index/record"
	"declog/index/source"
)

// withNotes returns an item's lines with those that are indented below it, such as a summary. A row has none.
func (e Entry) withNotes(text string) source.Span {
	span, depth := e.Lines, len(indent(e.Lines.In(text)))
	for at := source.NextLine(text, span.End); at < len(text) && len(e.Listing.Header.Cells) == 0; at = source.NextLine(text, at) {
		switch line := source.Line(text, at); {
		case line.Trim(text).Len() == 0:
		case len(indent(line.In(text))) <= depth+1: // one space more nests nothing
			return span
		default:
			span.End = line.End
		}
	}
	return span
}

// extent returns what moves with an entry: its notes too, unless other entries are among them.
func (e Entry) extent(text string) source.Span {
	whole := e.withNotes(text)
	if slices.ContainsFunc(e.Listing.Entries, func(other record.Entry) bool { return other.Lines != e.Lines && whole.Has(other.Lines.Start) }) {
		return e.Lines
	}
	return whole
}
