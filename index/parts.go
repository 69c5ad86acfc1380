package index

import (
	"slices"
	"sync/atomic"

	"declog/index/markdown"
	"declog/index/record"
)

// A Reading is a file parsed in full, so that its records have their parts.
type Reading struct {
	Doc *markdown.Document
	record.Page

	file *File
}

// Read parses a file in full. The last reading is kept, since callers go file by file.
func (s Snapshot) Read(f *File) (*Reading, error) {
	last := Memo(s, (*Reading)(nil), func() *atomic.Pointer[Reading] { return new(atomic.Pointer[Reading]) })
	if known := last.Load(); known != nil && known.file == f {
		s.Watch(f.Path)
		return known, nil
	}
	doc, err := s.Document(f)
	if err != nil {
		return nil, err
	}
	reading := &Reading{doc, s.Config().For(f.Path).Vocabulary.ParseInFull(f.Path, doc), f}
	last.Store(reading)
	return reading, nil
}

// InFull returns a record of the file with its parts.
func (reading *Reading) InFull(r *Record) *Record {
	i, _ := slices.BinarySearchFunc(reading.Records, r.Span.Start, func(other record.Record, start int) int { return other.Span.Start - start })
	full := *r.Record
	full.TitleSpan, full.Parts = reading.Records[i].TitleSpan, reading.Records[i].Parts
	return &Record{&full, r.File, r.Series}
}

// Lasting returns a view that may be kept in a Memo, since it belongs to no one reader.
func (s Snapshot) Lasting() Snapshot { return Snapshot{state: s.state, brief: s.brief} }

// Parsed returns the file's records as package record has them.
func (f *File) Parsed() []*record.Record {
	list := make([]*record.Record, len(f.Records))
	for i, r := range f.Records {
		list[i] = r.Record
	}
	return list
}
