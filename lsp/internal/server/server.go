// Package server answers LSP requests from the index, and keeps the client's diagnostics current.
// Start with folder.go for how changes reach the index, and target.go for how a request reads it.
package server

import (
	"context"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/lsp/internal/wire"
)

type server struct {
	ctx     context.Context
	conn    *wire.Conn
	version string
	client  client
	roots   []string // the workspace folders that initialize named

	shuttingDown  atomic.Bool
	sendingStatus sync.Mutex // keeps an older status from overtaking a newer
	refresh       doorbell   // for code lenses and inlay hints
	sent          sentTexts
	checkouts     atomic.Int64 // how often a commit or a checkout has moved some HEAD

	mu        sync.Mutex
	folders   []*folder
	retired   []*folder            // stopped, but perhaps still withdrawing their diagnostics
	documents map[string]*document // by path on disk
}

// Attach makes a connection serve declog until ctx ends.
func Attach(ctx context.Context, conn *wire.Conn, version string) {
	s := &server{ctx: ctx, conn: conn, version: version, refresh: newDoorbell(), documents: map[string]*document{}}
	wire.OnRequest(conn, protocol.MethodInitialize, s.initialize)
	wire.OnNotification(conn, protocol.MethodInitialized, s.initialized)
	wire.OnRequest(conn, protocol.MethodShutdown, s.shutdown)

	wire.OnNotification(conn, protocol.MethodTextDocumentDidOpen, s.didOpen)
	wire.OnNotification(conn, protocol.MethodTextDocumentDidChange, s.didChange)
	wire.OnNotification(conn, protocol.MethodTextDocumentDidSave, s.didSave)
	wire.OnNotification(conn, protocol.MethodTextDocumentDidClose, s.didClose)
	wire.OnNotification(conn, protocol.MethodWorkspaceDidChangeWatchedFiles, s.didChangeWatchedFiles)
	wire.OnNotification(conn, protocol.MethodWorkspaceDidChangeWorkspaceFolders, s.didChangeWorkspaceFolders)

	wire.OnRequest(conn, protocol.MethodTextDocumentDefinition, s.definition)
	wire.OnRequest(conn, protocol.MethodTextDocumentHover, s.hover)
	wire.OnRequest(conn, protocol.MethodTextDocumentReferences, s.references)
	wire.OnRequest(conn, protocol.MethodTextDocumentDocumentHighlight, s.highlights)
	wire.OnRequest(conn, protocol.MethodTextDocumentDocumentLink, s.documentLinks)
	wire.OnRequest(conn, protocol.MethodTextDocumentInlayHint, s.inlayHints)
	wire.OnRequest(conn, protocol.MethodTextDocumentCodeLens, s.codeLenses)
	wire.OnRequest(conn, protocol.MethodTextDocumentDocumentSymbol, s.documentSymbols)
	wire.OnRequest(conn, protocol.MethodWorkspaceSymbol, s.workspaceSymbols)
	wire.OnRequest(conn, protocol.MethodTextDocumentPrepareTypeHierarchy, s.prepareHierarchy)
	wire.OnRequest(conn, protocol.MethodTypeHierarchySupertypes, s.supertypes)
	wire.OnRequest(conn, protocol.MethodTypeHierarchySubtypes, s.subtypes)
	wire.OnRequest(conn, protocol.MethodTextDocumentCompletion, s.completion)

	wire.OnRequest(conn, protocol.MethodTextDocumentCodeAction, s.codeActions)
	wire.OnRequest(conn, protocol.MethodCodeActionResolve, s.resolveAction)
	wire.OnRequest(conn, protocol.MethodTextDocumentFormatting, s.format)
	wire.OnRequest(conn, protocol.MethodTextDocumentPrepareRename, s.prepareRename)
	wire.OnRequest(conn, protocol.MethodTextDocumentRename, s.rename)
	wire.OnRequest(conn, protocol.MethodWorkspaceWillRenameFiles, s.willRenameFiles)
	wire.OnRequest(conn, protocol.MethodWorkspaceExecuteCommand, s.executeCommand)
}

func (s *server) initialize(params *initializeParams) wire.Answer {
	s.client = readClient(params)
	folders := params.WorkspaceFolders
	if len(folders) == 0 && params.RootURI != "" {
		folders = []protocol.WorkspaceFolder{{URI: params.RootURI}}
	} else if len(folders) == 0 && params.RootPath != "" {
		folders = []protocol.WorkspaceFolder{{URI: uri.File(params.RootPath)}}
	}
	for _, f := range folders {
		if dir, ok := diskPath(f.URI); ok {
			s.roots = append(s.roots, dir)
		}
	}
	if params.ProcessID > 0 && isAlive(params.ProcessID) { // otherwise it is in another container or on another machine
		go s.endWithClient(params.ProcessID)
	}
	return wire.Reply(map[string]any{
		"capabilities": s.capabilities(),
		"serverInfo":   map[string]string{"name": "declog", "version": s.version},
	}, nil)
}

func (s *server) initialized(*wire.NoParams) {
	go s.register()
	go s.sendRefreshes()
	s.setRoots(s.roots)
}

func (s *server) shutdown(*wire.NoParams) wire.Answer {
	s.shuttingDown.Store(true)
	return wire.Reply(nil, nil)
}

func (s *server) show(kind protocol.MessageType, message string) {
	s.conn.Notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: "declog: " + message})
}
