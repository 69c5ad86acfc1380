package server

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/index"
	"declog/index/source"
	"declog/lsp/internal/wire"
)

// A view is a snapshot with the means to speak of it to the client: URIs for paths, and positions for offsets.
type view struct {
	index.Snapshot
	folder  *folder
	mappers map[string]*source.Mapper
}

func (f *folder) newView(s index.Snapshot) *view { return &view{s, f, map[string]*source.Mapper{}} }

func (f *folder) uri(file string) uri.URI {
	if doc := f.document(file); doc != nil {
		return doc.uri
	}
	return uri.File(filepath.Join(f.options.Root, filepath.FromSlash(file)))
}

// logs returns the logs that the editor's folders hold or are inside.
func (f *folder) logs(s index.Snapshot) []*index.Log {
	return slices.DeleteFunc(slices.Clone(s.Logs()), func(log *index.Log) bool {
		return f.scopes != nil && !f.holds(log.Path+"/") && !slices.ContainsFunc(f.scopes, func(scope string) bool { return log.Path == "." || strings.HasPrefix(scope, log.Path+"/") })
	})
}

func (v *view) uri(file string) uri.URI { return v.folder.uri(file) }

func (v *view) mapper(file string) *source.Mapper {
	if v.mappers[file] == nil {
		text, _ := v.Text(file) // a file that cannot be read has only a start
		v.mappers[file] = v.folder.mapper(text, v.IsOpen(file))
	}
	return v.mappers[file]
}

// mapper maps a text as the client sees it: it shows a buffer as sent, and a file without its BOM.
func (f *folder) mapper(text string, open bool) *source.Mapper {
	if open {
		return source.NewMapper(text, f.server.client.unit)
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
	return rangeOf(v.mapper(file), span)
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

// A need is what a request needs of the index.
type need uint8

const (
	whole  need = iota
	nearby      // the file and those it links to may do, while the rest is being read
	exact       // every buffer's latest text, since it edits them
)

// A target is the file that a request is about, as it stood when the request arrived.
type target struct {
	folder *folder
	path   string
	doc    *document // nil if it is not open
	waits  []chan struct{}
}

// aim pins a file for a request, so that later changes to it wait until release is called.
func (s *server) aim(u uri.URI, n need) (t target, release func()) {
	abs, ok := diskPath(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.doc, release = s.documents[abs], func() {}; t.doc != nil {
		t.folder = t.doc.folder
		t.doc.asked.Store(true)
		t.doc.readers.Add(1)
		release = t.doc.readers.Done
	} else if ok {
		t.folder = s.folderOf(abs)
	}
	if t.folder != nil {
		t.path, _ = relative(t.folder.options.Root, abs)
		t.waits = t.folder.pending(t.path, n == exact)
	}
	return t, release
}

// read calls answer once the index is whole. It gives null for a file that is not indexed, and in a workspace with no log.
func (t target) read(ctx context.Context, answer func(*view, *index.File) (any, error)) (result any, err error) {
	if t.folder == nil {
		return nil, nil
	}
	if err := t.folder.await(ctx, append(t.waits, t.folder.ready)...); err != nil {
		return nil, err
	}
	t.folder.workspace.View(func(s index.Snapshot) {
		if f := s.File(t.path); f != nil && len(s.Logs()) > 0 {
			result, err = answer(t.folder.newView(s), f)
		}
	})
	return result, err
}

// inFile returns the answer to a request about one file.
func (s *server) inFile(u uri.URI, n need, answer func(*view, *index.File) (any, error)) wire.Answer {
	t, release := s.aim(u, n)
	return func(ctx context.Context) (any, error) {
		defer release()
		if n == nearby && t.doc != nil && t.folder != nil {
			select {
			case <-t.folder.ready:
			case <-ctx.Done():
			case <-t.folder.slow:
			}
			if !isClosed(t.folder.ready) && ctx.Err() == nil {
				glimpse := index.Glimpse(t.folder.options, t.path, t.doc.text)
				if f := glimpse.File(t.path); f != nil {
					if result, err := answer(t.folder.newView(glimpse), f); result != nil {
						return result, err
					}
				}
			}
		}
		return t.read(ctx, answer)
	}
}

// inFolders returns the answer to a request about every workspace. done gives the result once visit has seen them all.
func (s *server) inFolders(visit func(*view), done func() any) wire.Answer {
	folders := s.allFolders()
	waits := make([][]chan struct{}, len(folders))
	for i, f := range folders {
		waits[i] = append(f.pending("", false), f.ready)
	}
	return func(ctx context.Context) (any, error) {
		for i, f := range folders {
			if err := f.await(ctx, waits[i]...); err != nil {
				return nil, err
			}
			f.workspace.View(func(s index.Snapshot) { visit(f.newView(s)) })
		}
		return done(), nil
	}
}
