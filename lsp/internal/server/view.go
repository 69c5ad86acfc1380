package server

import (
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/index"
	"declog/index/source"
)

// A view is a snapshot that converts to the client's terms: paths to URIs, and offsets to positions.
type view struct {
	index.Snapshot
	folder  *folder
	mappers map[string]*source.Mapper
	// ranges, if not nil, remembers places in closed files, which would have to be read again to find them.
	ranges map[place]protocol.Range
	unread map[string]bool // files that could not be read, or have changed since they were indexed
}

// A place is a span of one text.
type place struct {
	digest uint64
	span   source.Span
}

func (f *folder) newView(s index.Snapshot) *view {
	return &view{Snapshot: s, folder: f, mappers: map[string]*source.Mapper{}, unread: map[string]bool{}}
}

func (f *folder) inView(read func(*view) (any, error)) (result any, err error) {
	f.workspace.View(func(s index.Snapshot) { result, err = read(f.newView(s)) })
	return result, err
}

func (f *folder) uri(file string) uri.URI {
	if doc := f.document(file); doc != nil {
		return doc.uri
	}
	return uri.File(f.abs(file))
}

func (v *view) uri(file string) uri.URI { return v.folder.uri(file) }

func (v *view) mapper(file string) *source.Mapper {
	if v.mappers[file] == nil {
		text, err := v.Text(file) // a file that cannot be read has only a start
		v.unread[file] = err != nil
		v.mappers[file] = v.folder.mapper(file, text, v.IsOpen(file))
	}
	return v.mappers[file]
}

// mapper maps a text as the client sees it: it shows a buffer as sent, and a file without its BOM.
func (f *folder) mapper(file, text string, open bool) *source.Mapper {
	if open {
		return f.document(file).mapperOf(text, f.server.client.unit)
	}
	return source.NewFileMapper(text, f.server.client.unit)
}

func rangeOf(m *source.Mapper, span source.Span) protocol.Range {
	at := func(offset int) protocol.Position {
		p := m.Position(offset)
		return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Column)}
	}
	return protocol.Range{Start: at(span.Start), End: at(span.End)}
}

func (v *view) span(file string, span source.Span) protocol.Range {
	if span == (source.Span{}) {
		return protocol.Range{}
	}
	f := v.File(file)
	if v.ranges == nil || f == nil || v.IsOpen(file) {
		return rangeOf(v.mapper(file), span)
	}
	at, known := v.ranges[place{f.Digest(), span}]
	if !known {
		if at = rangeOf(v.mapper(file), span); !v.unread[file] {
			v.ranges[place{f.Digest(), span}] = at
		}
	}
	return at
}

func (v *view) location(at source.Location) protocol.Location {
	return protocol.Location{URI: v.uri(at.Path), Range: v.span(at.Path, at.Span)}
}

func (v *view) locations(all []source.Location) []protocol.Location {
	found := make([]protocol.Location, len(all))
	for i, at := range all {
		found[i] = v.location(at)
	}
	return found
}

func (v *view) offset(f *index.File, p protocol.Position) int {
	return v.mapper(f.Path).Offset(source.Position{Line: int(p.Line), Column: int(p.Character)})
}

func (v *view) offsets(f *index.File, r protocol.Range) source.Span {
	start, end := v.offset(f, r.Start), v.offset(f, r.End)
	return source.Range(min(start, end), max(start, end))
}

// link returns a URI that opens a record at its line.
func (v *view) link(r *index.Record) string {
	return fmt.Sprintf("%s#L%d", v.uri(r.File.Path), v.span(r.File.Path, r.Heading).Start.Line+1)
}
