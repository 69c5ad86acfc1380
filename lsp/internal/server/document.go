package server

import (
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/index/source"
)

// A document is one version of an open buffer. Versions enter the index in order, off the
// connection's read loop, and each waits for the requests that were made of the one before.
type document struct {
	uri     uri.URI
	version int32
	text    string
	folder  *folder // nil if nothing serves it
	path    string  // from the folder's root

	readers  sync.WaitGroup
	asked    atomic.Bool // a request was made of this version
	outdated atomic.Bool
}

// revise returns the version that follows previous, which may be nil, and has it indexed.
func (s *server) revise(previous *document, f *folder, abs string, u uri.URI, version int32, text string) *document {
	doc := &document{uri: u, version: version, text: text, folder: f}
	if f == nil {
		return doc
	}
	doc.path, _ = relative(f.options.Root, abs)
	f.succeed(previous, doc.path, doc, func() {
		if !doc.outdated.Load() || doc.asked.Load() {
			f.workspace.Put(doc.path, text)
		}
	})
	return doc
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	item := params.TextDocument
	abs, ok := diskPath(item.URI)
	if !ok {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.documents[abs] = s.revise(s.documents[abs], s.home(abs), abs, item.URI, item.Version, item.Text)
}

// didChangeParams has an optional range of its own. The library reads a range that it cannot decode
// as no range, which would put a keystroke in place of the whole buffer.
type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []struct {
		Range *struct {
			Start position `json:"start"`
			End   position `json:"end"`
		} `json:"range"`
		Text string `json:"text"`
	} `json:"contentChanges"`
}

type position struct {
	Line      float64 `json:"line"`
	Character float64 `json:"character"`
}

func (p position) clamped() source.Position {
	return source.Position{Line: int(min(max(p.Line, 0), 1<<30)), Column: int(min(max(p.Character, 0), 1<<30))}
}

func (s *server) didChange(params *didChangeParams) {
	abs, _ := diskPath(params.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	doc := s.documents[abs]
	if doc == nil {
		return
	}
	if params.TextDocument.Version <= doc.version {
		slog.Warn("ignored a stale change", "uri", doc.uri, "version", params.TextDocument.Version, "current", doc.version)
		return
	}
	text := doc.text
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			text = change.Text
			continue
		}
		m := source.NewMapper(text, s.client.unit)
		start, end := m.Offset(change.Range.Start.clamped()), m.Offset(change.Range.End.clamped())
		text = text[:min(start, end)] + change.Text + text[max(start, end):]
	}
	s.documents[abs] = s.revise(doc, doc.folder, abs, doc.uri, params.TextDocument.Version, text)
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	abs, _ := diskPath(params.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc := s.documents[abs]; doc != nil && doc.folder != nil {
		doc.folder.changed(doc.path)
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	abs, _ := diskPath(params.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	doc := s.documents[abs]
	delete(s.documents, abs)
	if doc == nil || doc.folder == nil {
		return
	}
	f := doc.folder
	f.succeed(doc, doc.path, nil, func() { f.workspace.Release(doc.path) })
	if f.scopes == nil && len(f.openPaths()) == 0 {
		s.retire(f)
		s.folders = slices.DeleteFunc(s.folders, func(other *folder) bool { return other == f })
	}
}
