package server

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
	"declog/lsp/internal/wire"
)

// willRenameFiles has links follow the files that the user is about to move.
func (s *server) willRenameFiles(params *protocol.RenameFilesParams) wire.Answer {
	var home target
	moves := map[string]string{}
	for _, file := range params.Files {
		from, errFrom := uri.Parse(file.OldURI)
		to, errTo := uri.Parse(file.NewURI)
		t, release := s.pin(from, forEditing)
		release()
		if errFrom != nil || errTo != nil || t.folder == nil || home.folder != nil && t.folder != home.folder {
			continue
		}
		abs, _ := diskPath(to)
		if rel, inside := relative(t.folder.options.Root, abs); inside && t.path != "." {
			home, moves[t.path] = t, rel
		}
	}
	return func(ctx context.Context) (any, error) {
		f := home.folder
		// Clients ask about the moves in declog's own edits too, whose links are already rewritten.
		if maps.DeleteFunc(moves, func(from, to string) bool { return s.sent.moved(f, from, to) }); len(moves) == 0 {
			return nil, nil
		}
		if err := home.catchUp(ctx); err != nil || !f.hasLog() {
			return nil, err
		}
		renumber := len(moves) == 1 && s.agreesToRenumber(ctx, f, home.path, moves[home.path])
		return f.inView(func(v *view) (any, error) {
			plan := refactor.Follow(moves)
			if r, n := newNumber(v.Snapshot, home.path, moves[home.path]); r != nil && renumber {
				plan = refactor.RenumberAs(r, n, moves[home.path])
			}
			change, err := v.build(plan, "")
			if err != nil {
				return nil, err
			}
			s.showNotes(change)
			if change = withoutMoves(change); len(change.Files) == 0 {
				return nil, nil
			}
			edits, err := f.workspaceEdit(change)
			return edits, err
		})
	}
}

// withoutMoves leaves the moves of a change to the client, which is about to make them.
func withoutMoves(change edit.Change) edit.Change {
	change.Files = slices.DeleteFunc(change.Files, func(file edit.File) bool { return len(file.Edits) == 0 })
	for i := range change.Files {
		change.Files[i].NewPath = change.Files[i].Path
	}
	return change
}

// newNumber returns the record that a move would give another number, which is free in its series, and that number.
func newNumber(s index.Snapshot, from, to string) (*index.Record, int) {
	f := s.File(from)
	if f == nil || f.Whole() == nil || path.Dir(from) != path.Dir(to) {
		return nil, 0
	}
	old, wasNumbered := record.ParseName(path.Base(from))
	name, numbered := record.ParseName(path.Base(to))
	if !wasNumbered || !numbered || old.ID.Stem+name.ID.Stem != "" || name.Prefix != old.Prefix || len(s.Numbered(f.Whole().Series, name.ID)) > 0 {
		return nil, 0
	}
	return f.Whole(), name.ID.Number
}

// agreesToRenumber asks whether a record should take the number in its file's new name. A client
// that has not offered to prompt may be blocked until the answer, so there the name decides.
func (s *server) agreesToRenumber(ctx context.Context, f *folder, from, to string) bool {
	question := ""
	f.workspace.View(func(snapshot index.Snapshot) {
		if r, n := newNumber(snapshot, from, to); r != nil {
			question = fmt.Sprintf("Renumber %s to %d, in its title and wherever it is cited?", r.Label, n)
		}
	})
	if question == "" || !s.client.prompts {
		return question != ""
	}
	const yes = "Renumber"
	var choice protocol.MessageActionItem
	err := s.conn.Call(ctx, protocol.MethodWindowShowMessageRequest, &protocol.ShowMessageRequestParams{
		Type: protocol.MessageTypeInfo, Message: question, Actions: []protocol.MessageActionItem{{Title: yes}, {Title: "Only Rename the File"}},
	}, &choice)
	return err == nil && choice.Title == yes
}
