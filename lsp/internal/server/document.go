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
// connection's read loop, and each waits for the requests about the one before.
type document struct {
	uri     uri.URI
	version int32
	text    string
	folder  *folder // nil if nothing serves it
	path    string  // from the folder's root
	overlay *overlay
	mapper  atomic.Pointer[source.Mapper] // of text, once something has needed it

	requests  sync.WaitGroup // those about this version that are not yet answered
	requested atomic.Bool    // there has been one
	replaced  atomic.Bool    // a later version has arrived
}

// isStale reports whether the index has the file on disk in place of this buffer. doc may be nil.
func (doc *document) isStale() bool { return doc != nil && doc.overlay.stale.Load() }

// mapperOf returns the mapper of a buffer's text, which is made only once if that is this version's. doc may be nil.
func (doc *document) mapperOf(text string, unit source.Unit) *source.Mapper {
	if doc == nil || doc.text != text {
		return source.NewMapper(text, unit)
	}
	if doc.mapper.Load() == nil {
		doc.mapper.Store(source.NewMapper(text, unit))
	}
	return doc.mapper.Load()
}

// newVersion returns the version that follows previous, which may be nil, and has it indexed.
func newVersion(previous *document, f *folder, abs string, u uri.URI, version int32, text string) *document {
	doc := &document{uri: u, version: version, text: text, folder: f, overlay: new(overlay)}
	if f == nil {
		return doc
	}
	moved := previous != nil && previous.folder != f // as when the editor's folders change
	wasStale := moved && previous.isStale()
	if moved {
		previous = nil
	} else if previous != nil {
		doc.overlay = previous.overlay
	}
	doc.path, _ = relative(f.options.Root, abs)
	f.setBuffer(doc.path, previous, doc, func() {
		if !doc.replaced.Load() || doc.requested.Load() { // otherwise nobody would see it
			doc.overlay.put(doc)
		}
		if wasStale {
			doc.overlay.saved.Store(fingerprint(text))
			doc.overlay.compareWithDisk()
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
	s.documents[abs] = newVersion(s.documents[abs], s.home(abs), abs, item.URI, item.Version, item.Text)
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
		m := doc.mapperOf(text, s.client.unit)
		start, end := m.Offset(change.Range.Start.clamped()), m.Offset(change.Range.End.clamped())
		text = text[:min(start, end)] + change.Text + text[max(start, end):]
	}
	s.documents[abs] = newVersion(doc, doc.folder, abs, doc.uri, params.TextDocument.Version, text)
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	abs, _ := diskPath(params.TextDocument.URI)
	s.mu.Lock()
	defer s.mu.Unlock()
	if doc := s.documents[abs]; doc != nil && doc.folder != nil {
		s.sent.saved(doc.text)
		doc.overlay.noteSaved(doc)
		doc.folder.changedOnDisk(doc.path)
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
	f.setBuffer(doc.path, doc, nil, func() { doc.overlay.close(doc) })
	if f.scopes == nil && len(f.buffers.paths()) == 0 {
		s.retire(f)
		s.folders = slices.DeleteFunc(s.folders, func(other *folder) bool { return other == f })
	}
}
