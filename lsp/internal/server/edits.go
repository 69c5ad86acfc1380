package server

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/index"
	"declog/lsp/internal/wire"
)

func (v *view) build(plan edit.Plan, answer string) (edit.Change, error) {
	return edit.Build(v.Snapshot, v.folder.env().Today, answer, plan)
}

func (s *server) showNotes(change edit.Change) {
	if len(change.Notes) > 0 {
		s.show(protocol.MessageTypeInfo, strings.Join(change.Notes, "\n"))
	}
}

func (f *folder) textEdits(file edit.File) []protocol.TextEdit {
	m := f.mapper(file.Path, file.Before, f.document(file.Path) != nil)
	edits := make([]protocol.TextEdit, len(file.Edits))
	for i, e := range file.Edits {
		edits[i] = protocol.TextEdit{Range: rangeOf(m, e.Span), NewText: e.New}
	}
	return edits
}

// workspaceEdit puts a change in the richest form that the client takes.
func (f *folder) workspaceEdit(change edit.Change) (*protocol.WorkspaceEdit, error) {
	result, rich := &protocol.WorkspaceEdit{}, f.server.client.takesDocumentChanges()
	if !rich {
		result.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	var renames []protocol.DocumentChange
	for _, file := range change.Files {
		id := protocol.OptionalVersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: f.uri(file.Path)}}
		if doc := f.document(file.Path); doc != nil && len(file.Edits) > 0 {
			id.Version = &doc.version
		}
		if err := f.canChange(file); err != nil {
			return nil, err
		}
		if file.Created {
			result.DocumentChanges = append(result.DocumentChanges, &protocol.CreateFile{Kind: "create", URI: id.URI})
		}
		if file.NewPath != file.Path {
			renames = append(renames, &protocol.RenameFile{Kind: "rename", OldURI: id.URI, NewURI: f.uri(file.NewPath)})
		}
		switch edits := f.textEdits(file); {
		case len(edits) == 0:
		case rich:
			document := &protocol.TextDocumentEdit{TextDocument: id}
			for i := range edits {
				document.Edits = append(document.Edits, &edits[i])
			}
			result.DocumentChanges = append(result.DocumentChanges, document)
		default:
			result.Changes[id.URI] = edits
		}
	}
	result.DocumentChanges = append(result.DocumentChanges, renames...)
	if len(change.Files) > 1 || len(renames) > 0 {
		f.server.sent.add(change)
	}
	return result, nil
}

// canChange returns why the client must not be asked to make a change to a file, if it must not.
func (f *folder) canChange(file edit.File) error {
	client, moves := f.server.client, file.NewPath != file.Path
	switch doc := f.document(file.Path); {
	case doc.isStale():
		return errors.New(staleMessage(file.Path))
	case doc != nil && len(file.Edits) > 0 && doc.text != file.Before:
		return jsonrpc2.Errorf(wire.ContentModified, "%s changed meanwhile; try again", file.Path)
	case file.Created && !client.takesOperation("create"):
		return errors.New("this editor cannot create files for a language server; use the declog command instead")
	case moves && !client.takesOperation("rename"):
		return errors.New("this editor cannot rename files for a language server; use the declog command instead")
	case (file.Created || moves) && f.isTaken(file):
		f.changedOnDisk(file.NewPath)
		return fmt.Errorf("%s already exists, so nothing was changed", file.NewPath)
	}
	if !moves {
		return f.confine(file.NewPath)
	}
	return errors.Join(f.confine(file.Path), f.confine(file.NewPath))
}

// isTaken asks the disk whether another file has a new path. Some editors would overwrite it.
func (f *folder) isTaken(file edit.File) bool {
	there, err := os.Lstat(f.abs(file.NewPath))
	if err != nil {
		return false
	}
	// Where letter case does not count, a file may be moved onto itself.
	source, err := os.Lstat(f.abs(file.Path))
	return file.Created || err != nil || !os.SameFile(source, there)
}

// confine refuses a path that a link leads out of the root, since the editor would write through it.
func (f *folder) confine(file string) error {
	root, err := os.OpenRoot(f.options.Root)
	if err == nil {
		defer func() { _ = root.Close() }()
		_, err = root.Stat(filepath.FromSlash(file))
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("cannot change %s: %w", file, err)
	}
	return nil
}

func (s *server) format(params *protocol.DocumentFormattingParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, allMarkdown, func(v *view, f *index.File) (any, error) {
		if f.Log == nil || f.Unreadable != "" {
			return nil, nil
		}
		change, err := v.build(analysis.Format(f.Path), "")
		if len(change.Files) == 0 {
			return []protocol.TextEdit{}, err
		}
		return v.folder.textEdits(change.Files[0]), nil
	})
}
