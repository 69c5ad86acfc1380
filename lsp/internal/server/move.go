package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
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
		if err := home.catchUp(ctx); err != nil || f == nil || !f.hasLog() {
			return nil, err
		}
		var m following
		if _, err := f.inView(func(v *view) (_ any, err error) {
			m, err = v.follow(moves)
			return nil, err
		}); err != nil {
			return nil, err
		}
		if m.question != "" && s.agrees(ctx, m.question, "Renumber", "Only Rename the File") {
			m.change = m.renumbering
		}
		// A move in declog's own edit has had its warnings.
		if !m.followed {
			if warning := cmp.Or(f.displacement(moves), m.warning); warning != "" {
				s.show(protocol.MessageTypeWarning, warning+"; undo the move if you did not mean that")
			}
			s.showNotes(m.change)
		}
		if len(m.change.Files) == 0 {
			return nil, nil
		}
		edits, err := f.workspaceEdit(m.change)
		return edits, err
	}
}

// A following is what there is to do about some moves.
type following struct {
	change   edit.Change
	followed bool // the links were written for them already
	warning  string
	// renumbering takes the place of change if the user agrees to question.
	renumbering edit.Change
	question    string
}

func (v *view) follow(moves map[string]string) (m following, err error) {
	m.change, err = v.build(refactor.Follow(moves), "")
	m.change, m.followed = withoutMoves(m.change), refactor.IsFollowed(v.Snapshot, moves)
	for from, to := range moves {
		r, n := refactor.NumberInName(v.Snapshot, from, to)
		if r == nil || len(moves) > 1 {
			break
		}
		renumbering, refusal := v.build(refactor.RenumberAs(r, n, to), "")
		if renumbering = withoutMoves(renumbering); refusal != nil {
			m.warning = refusal.Error()
		} else if renumbering.Diff() != m.change.Diff() {
			m.renumbering, m.question = renumbering, fmt.Sprintf("Renumber %s to %d, in its title and wherever it is cited?", r.Label, n)
		}
	}
	return m, err
}

// displacement says which records some moves would take out of their log, or returns "".
func (f *folder) displacement(moves map[string]string) (warning string) {
	moved := func(file string) string { return refactor.Moved(moves, file) }
	files := f.workspace.Displaced(moved)
	f.workspace.View(func(s index.Snapshot) {
		var records []*index.Record
		for _, file := range files {
			if known := s.File(file); known != nil {
				records = append(records, known.Records...)
			}
		}
		if len(records) == 0 {
			return
		}
		r, more := records[0], ""
		if len(records) > 1 {
			more = fmt.Sprintf(" and %d more", len(records)-1)
		}
		warning = fmt.Sprintf("at %s, %s%s will no longer be in the log %s", moved(r.File.Path), r.Label, more, r.File.Log.Path)
	})
	return warning
}

// withoutMoves leaves the moves of a change to the client, which is about to make them.
func withoutMoves(change edit.Change) edit.Change {
	change.Files = slices.DeleteFunc(change.Files, func(file edit.File) bool { return file.After() == file.Before })
	for i := range change.Files {
		change.Files[i].NewPath = change.Files[i].Path
	}
	return change
}

// agrees asks the user a question. A client that has not offered to prompt may be blocked until the answer, so there it is yes.
func (s *server) agrees(ctx context.Context, question, yes, no string) bool {
	if !s.client.prompts {
		return true
	}
	var choice protocol.MessageActionItem
	err := s.conn.Call(ctx, protocol.MethodWindowShowMessageRequest, &protocol.ShowMessageRequestParams{
		Type: protocol.MessageTypeInfo, Message: question, Actions: []protocol.MessageActionItem{{Title: yes}, {Title: no}},
	}, &choice)
	return err == nil && choice.Title == yes
}
