package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/navigate"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
	"declog/lsp/internal/wire"
)

// An argument is what any command may be given. docs/dev/protocol.md says which takes what.
type argument struct {
	actionRef
	Kind       string            `json:"kind"`
	Log        string            `json:"log"`
	Status     string            `json:"status"`
	Supersedes string            `json:"supersedes"`
	Resolves   string            `json:"resolves"`
	WithRoot   bool              `json:"withRoot"`
	Base       string            `json:"base"`
	Query      string            `json:"query"`
	Limit      int               `json:"limit"`
	Position   protocol.Position `json:"position"`
}

var commands = map[string]func(*server, argument) wire.Answer{
	"declog.records": (*server).listRecords,
	"declog.search":  (*server).search,
	"declog.why":     (*server).why,
	"declog.logs":    (*server).describeLogs,
	"declog.graph":   (*server).drawGraph,
	"declog.review":  (*server).review,
	"declog.history": (*server).recordHistory,
	"declog.diff":    (*server).branchChanges,
	"declog.new":     (*server).newRecord,
	"declog.fixAll":  (*server).fixWorkspace,
	"declog.apply":   (*server).applyAction,
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) wire.Answer {
	run, ok := commands[params.Command]
	if !ok {
		return wire.Reply(nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "no such command: %s", params.Command))
	}
	var arg argument
	if len(params.Arguments) > 0 && string(params.Arguments[0]) != "[]" { // Lua cannot tell an empty object from an empty list
		if err := protocol.Unmarshal(params.Arguments[0], &arg); err != nil {
			return wire.Reply(nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s: %v", params.Command, err))
		}
	}
	return run(s, arg)
}

// inFolder returns the answer to a command on the editor's folder that holds a URI or, given none, on the workspace with a log.
func (s *server) inFolder(u uri.URI, answer func(context.Context, *folder, scope) (any, error)) wire.Answer {
	t, release := s.pin(u, forEditing)
	release()
	if t.folder != nil {
		return func(ctx context.Context) (any, error) {
			if err := t.folder.await(ctx, t.waits); err != nil {
				return nil, err
			}
			return answer(ctx, t.folder, t.folder.scopeOf(t.path))
		}
	}
	if abs, isFile := diskPath(u); isFile {
		return wire.Reply(nil, fmt.Errorf("%s is in no folder of the workspace", abs))
	}
	folders := s.allFolders()
	waits := make([][]milestone, len(folders))
	for i, f := range folders {
		waits[i] = f.pending("", forEditing)
	}
	return func(ctx context.Context) (any, error) {
		var withLog []*folder
		for i, f := range folders {
			if err := f.await(ctx, waits[i]); err != nil {
				return nil, err
			}
			if f.hasLog() || len(folders) == 1 {
				withLog = append(withLog, f)
			}
		}
		if len(withLog) != 1 {
			return nil, errors.New("open a file in the folder that you mean, and try again")
		}
		return answer(ctx, withLog[0], withLog[0].scope())
	}
}

func (s *server) newRecord(arg argument) wire.Answer {
	return s.inFolder(arg.URI, func(ctx context.Context, f *folder, in scope) (any, error) {
		if err := f.catchUp(ctx); err != nil {
			return nil, err
		}
		var change edit.Change
		_, err := f.inView(func(v *view) (_ any, err error) {
			spec := refactor.Spec{Title: arg.Title, Kind: record.Kind(arg.Kind), Log: arg.Log, Status: arg.Status, Owner: f.env().User()}
			if spec.Supersedes, err = v.find(arg.Supersedes); err != nil {
				return nil, err
			}
			if spec.Resolves, err = v.find(arg.Resolves); err != nil {
				return nil, err
			}
			if spec.Log == "" && spec.Supersedes == nil && spec.Resolves == nil {
				spec.Log = in.logForNewRecord(v.Snapshot)
			}
			change, err = v.build(analysis.NewRecord(spec, &f.searcher), "")
			return nil, err
		})
		if err != nil {
			return nil, err
		}
		return s.apply(ctx, f, "New record", change)
	})
}

// logForNewRecord keeps a new record inside the one folder that was chosen, where its repository has others.
// It returns "" if there is nothing to narrow.
func (s scope) logForNewRecord(snapshot index.Snapshot) string {
	switch logs := s.logs(snapshot); {
	case len(s) > 1 || s[0] == ".":
	case len(logs) == 0:
		return path.Join(s[0], "docs/decisions")
	case len(logs) == 1:
		return logs[0].Path
	}
	return ""
}

// find returns the record with a name, or none if no name is given.
func (v *view) find(name string) ([]*index.Record, error) {
	if name == "" {
		return nil, nil
	}
	r, err := navigate.Find(v.Snapshot, name)
	return []*index.Record{r}, err
}

func (s *server) fixWorkspace(arg argument) wire.Answer {
	return s.inFolder(arg.URI, func(ctx context.Context, f *folder, in scope) (any, error) {
		chosen := analysis.OfRules()
		if rule := analysis.RuleNamed(arg.Rule); rule != nil {
			chosen = analysis.OfRules(rule)
		} else if arg.Rule != "" {
			return nil, fmt.Errorf("there is no rule %q", arg.Rule)
		}
		fixes := analysis.FixAll(f.workspace, f.env(), in.covers, chosen)
		for _, err := range fixes.Errors {
			fixes.Notes = append(fixes.Notes, err.Error())
		}
		result, err := s.apply(ctx, f, "Fix decision log", fixes.Change)
		if err == nil {
			result["fixed"] = fixes.Count()
		}
		return result, err
	})
}

func (s *server) applyAction(arg argument) wire.Answer {
	t, release := s.pin(arg.URI, forEditing)
	return func(ctx context.Context) (any, error) {
		change, err := func() (edit.Change, error) {
			defer release() // the edit will come back as a change to this file
			return t.change(ctx, arg.actionRef)
		}()
		if err != nil {
			return nil, err
		}
		return s.apply(ctx, t.folder, arg.Title, change)
	}
}

// apply has the client make a change, and shows the user what there is to see of it.
func (s *server) apply(ctx context.Context, f *folder, label string, change edit.Change) (object, error) {
	files := []uri.URI{}
	for _, file := range change.Files {
		files = append(files, f.uri(file.NewPath))
	}
	if len(files) > 0 {
		if !s.client.appliesEdits() {
			return nil, errors.New("this editor does not let a language server change files; use the declog command instead")
		}
		workspaceEdit, err := f.workspaceEdit(change)
		if err != nil {
			return nil, err
		}
		var result protocol.ApplyWorkspaceEditResult
		if err := s.conn.Call(ctx, protocol.MethodWorkspaceApplyEdit, &protocol.ApplyWorkspaceEditParams{Label: &label, Edit: *workspaceEdit}, &result); err != nil {
			return nil, err
		}
		if !result.Applied {
			return nil, fmt.Errorf("the editor did not apply the change: %s", *cmp.Or(result.FailureReason, new("it gave no reason")))
		}
	}
	s.showNotes(change)
	if i := slices.IndexFunc(change.Files, func(file edit.File) bool { return file.NewPath == change.Focus }); i >= 0 {
		s.reveal(ctx, f, change.Focus, rangeOf(f.mapper(change.Focus, change.Files[i].After(), false), source.At(change.FocusOffset)))
	}
	return object{"files": files}, nil
}

// reveal takes the user to a new record or, where the client cannot do that, says where it is.
func (s *server) reveal(ctx context.Context, f *folder, file string, at protocol.Range) {
	if !s.client.can("window", "showDocument", "support") {
		s.show(protocol.MessageTypeInfo, fmt.Sprintf("the new record is at %s:%d; save all files to keep it", file, at.Start.Line+1))
		return
	}
	// The change is made, whether or not the editor shows it.
	_ = s.conn.Call(ctx, protocol.MethodWindowShowDocument, &protocol.ShowDocumentParams{URI: f.uri(file), TakeFocus: new(true), Selection: &at}, nil)
}
