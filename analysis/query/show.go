package query

import (
	"strings"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A Detail is a record in full.
type Detail struct {
	Record
	// Text is as written, but for a BOM.
	Text string
	// Related has its relations, whichever side states them.
	Related []Related
	// Chain has its successors in order. The last stands today.
	Chain []Record
}

// Related is a record at the other end of a relation.
type Related struct {
	Record
	Type    record.RelationType
	Partial bool
	Phrase  string // such as "Amended by (in part)"
}

// Show returns a record in full. It fails if the record's file can no longer be read as it was.
func Show(s index.Snapshot, r *index.Record) (Detail, error) {
	text, err := s.Text(r.File.Path)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Record: Describe(s, r), Text: strings.TrimPrefix(r.Span.In(text), source.BOM)}
	for _, edge := range s.Edges(r) {
		d.Related = append(d.Related, Related{Describe(s, edge.To), edge.Type, edge.Partial, navigate.Phrase(edge)})
	}
	for _, next := range s.Chain(r) {
		d.Chain = append(d.Chain, Describe(s, next))
	}
	return d, nil
}
