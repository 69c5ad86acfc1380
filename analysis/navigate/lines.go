package navigate

import (
	"declog/index"
	"declog/index/source"
)

// Lines turns offsets into lines, and reads each file once.
type Lines struct {
	snapshot index.Snapshot
	mappers  map[string]*source.Mapper
}

// NewLines returns the lines of a snapshot's files.
func NewLines(s index.Snapshot) Lines { return Lines{s, map[string]*source.Mapper{}} }

// Mapper maps a file in characters. One that cannot be read has a single empty line.
func (l Lines) Mapper(file string) *source.Mapper {
	if l.mappers[file] == nil {
		text, _ := l.snapshot.Text(file)
		l.mappers[file] = source.NewFileMapper(text, source.Runes)
	}
	return l.mappers[file]
}

// Line returns the line, from 1, on which a location starts.
func (l Lines) Line(at source.Location) int {
	return l.Mapper(at.Path).Position(at.Span.Start).Line + 1
}
