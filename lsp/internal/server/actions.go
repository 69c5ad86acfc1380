package server

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/index"
	"declog/lsp/internal/wire"
)

const (
	quickFix protocol.CodeActionKind = "quickfix"
	rewrite  protocol.CodeActionKind = "refactor.rewrite"
	fixAll   protocol.CodeActionKind = "source.fixAll.declog"
)

// A ticket names a code action, so that it can be found again when it is chosen. With Sweep set it
// stands for the safe fixes of a rule in the workspace or, with no rule, of the file.
type ticket struct {
	URI    uri.URI        `json:"uri"`
	Range  protocol.Range `json:"range"`
	Title  string         `json:"title"`
	Prompt string         `json:"prompt,omitempty"`
	Answer string         `json:"answer,omitempty"`
	Sweep  bool           `json:"sweep,omitzero"`
	Rule   string         `json:"rule,omitempty"`
}

func (t ticket) encode() protocol.LSPAny {
	data, _ := protocol.Marshal(t) // its fields are all plain
	return data
}

// An offer is a fix, with the finding that it mends if there is one.
type offer struct {
	analysis.Fix
	finding *analysis.Finding
}

// offers returns the fixes of the findings at a range or among named, and then what else can be done there.
func (v *view) offers(f *index.File, at protocol.Range, findings []analysis.Finding, named []protocol.Diagnostic) (found []offer) {
	span := v.offsets(f, at)
	for i, finding := range findings {
		if finding.Span.Meets(span) || slices.ContainsFunc(named, func(d protocol.Diagnostic) bool {
			return d.Code == protocol.String(finding.Rule.Name) && d.Range == v.span(f.Path, finding.Span)
		}) {
			for _, fix := range finding.Fixes {
				if fix.Plan != nil && len(found) < maxOffers {
					found = append(found, offer{fix, &findings[i]})
				}
			}
		}
	}
	for _, fix := range analysis.Offers(v.Snapshot, v.folder.env(), f, span) {
		if len(found) < maxOffers && !slices.ContainsFunc(found, func(o offer) bool { return o.Title == fix.Title && o.finding != nil }) {
			found = append(found, offer{Fix: fix})
		}
	}
	return found
}

const maxOffers = 200

func (s *server) codeActions(params *protocol.CodeActionParams) wire.Answer {
	wants := func(kind protocol.CodeActionKind) bool {
		return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, func(only protocol.CodeActionKind) bool {
			return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
		})
	}
	t, release := s.aim(params.TextDocument.URI, whole)
	return func(ctx context.Context) (any, error) {
		defer release()
		actions, sweeps := []protocol.CodeAction{}, []ticket{}
		_, err := t.read(ctx, func(v *view, f *index.File) (any, error) {
			findings := analysis.Check(v.Snapshot, v.folder.env(), f)
			for _, o := range v.offers(f, params.Range, findings, params.Context.Diagnostics) {
				if o.finding != nil && !wants(quickFix) || o.finding == nil && !wants(rewrite) {
					continue
				}
				if action, err := s.action(v, o, ticket{URI: params.TextDocument.URI, Range: params.Range}); err == nil {
					actions = append(actions, action)
				} else {
					slog.Debug("left out a code action", "title", o.Title, "cause", err)
				}
				if o.Safe && !slices.ContainsFunc(sweeps, func(t ticket) bool { return t.Rule == o.finding.Rule.Name }) {
					sweeps = append(sweeps, ticket{Rule: o.finding.Rule.Name, Title: fmt.Sprintf("Fix every %s in the workspace", o.finding.Rule.Name)})
				}
			}
			if wants(fixAll) && slices.ContainsFunc(findings, func(f analysis.Finding) bool { return f.SafeFix() != nil }) {
				sweeps = append(sweeps, ticket{Title: "Apply every safe fix in this file"})
			}
			return nil, nil
		})
		// A sweep changes the index for a moment, so it cannot run inside a view.
		for _, sweep := range sweeps {
			sweep.URI, sweep.Sweep = params.TextDocument.URI, true
			action := protocol.CodeAction{Title: sweep.Title, Kind: new(quickFix)}
			if sweep.Rule == "" {
				action.Kind = new(fixAll)
			}
			// Who asks for just the file's fixes, as on saving, is about to apply them.
			if mayWait := sweep.Rule != "" || len(params.Context.Only) == 0; !mayWait || !s.postpone(&action, sweep) {
				if action.Edit, err = t.folder.workspaceEdit(t.sweep(sweep.Rule).Change); err != nil {
					return nil, err
				}
			}
			actions = append(actions, action)
		}
		return actions, err
	}
}

// action gives an offer its edit now, later through resolve, or through a command, whichever serves the user best.
func (s *server) action(v *view, o offer, t ticket) (protocol.CodeAction, error) {
	action := protocol.CodeAction{Title: o.Title, Kind: new(rewrite)}
	if t.Title, t.Prompt = o.Title, o.Prompt; o.finding != nil {
		action.Kind, action.IsPreferred, action.Diagnostics = new(quickFix), new(o.Safe), []protocol.Diagnostic{v.diagnostic(*o.finding)}
		t.Range, t.Rule = action.Diagnostics[0].Range, o.finding.Rule.Name
	}
	if o.Prompt != "" && (o.Broad || s.client.prompts) && s.byCommand(&action, t) || o.Broad && s.postpone(&action, t) {
		return action, nil
	}
	change, err := v.build(o.Plan, "")
	if err == nil {
		action.Edit, err = v.folder.workspaceEdit(change)
	}
	return action, err
}

// postpone leaves an action's edit until it is chosen, if the client has a way to get it then.
func (s *server) postpone(action *protocol.CodeAction, t ticket) bool {
	if !s.client.resolvesEdits() {
		return s.byCommand(action, t)
	}
	action.Data = t.encode()
	return true
}

func (s *server) byCommand(action *protocol.CodeAction, t ticket) bool {
	if !s.client.can("workspace", "applyEdit") {
		return false
	}
	action.Command = protocol.Command{Title: action.Title, Command: "declog.apply", Arguments: []protocol.LSPAny{t.encode()}}
	return true
}

// sweep works out the safe fixes of a rule in the workspace or, with no rule, of the target's file.
func (t target) sweep(rule string) analysis.Sweep {
	f := t.folder
	chosen := func(finding analysis.Finding) bool { return rule == "" || finding.Rule.Name == rule }
	files := []string{t.path}
	f.mu.Lock()
	for file, shown := range f.shown {
		if file != t.path && slices.ContainsFunc(shown.mendable, func(r *analysis.Rule) bool { return r.Name == rule }) {
			files = append(files, file)
		}
	}
	settled := f.settled
	f.mu.Unlock()
	// What is shown spares a check of every file, once it is up to date.
	if rule != "" && !settled {
		return analysis.FixAll(f.workspace, f.env(), func(file string) bool { return file == t.path || f.holds(file) }, chosen)
	}
	slices.Sort(files)
	return analysis.FixFiles(f.workspace, f.env(), files, chosen)
}

// redeem returns the change that a ticket stands for.
func (t target) redeem(ctx context.Context, ticket ticket) (change edit.Change, err error) {
	gone := jsonrpc2.NewError(wire.ContentModified, "that action no longer applies here")
	found, err := t.read(ctx, func(v *view, f *index.File) (any, error) {
		if ticket.Sweep {
			return true, nil
		}
		for _, o := range v.offers(f, ticket.Range, analysis.Check(v.Snapshot, v.folder.env(), f), nil) {
			if o.Title == ticket.Title && (o.finding == nil || ticket.Rule == "" || v.span(f.Path, o.finding.Span) == ticket.Range) {
				change, err = v.build(o.Plan, strings.TrimSpace(ticket.Answer))
				return true, err
			}
		}
		return nil, nil
	})
	switch {
	case err == nil && found == nil:
		return change, gone
	case err == nil && ticket.Sweep:
		return t.sweep(ticket.Rule).Change, nil
	}
	return change, err
}

func (s *server) resolveAction(action *protocol.CodeAction) wire.Answer {
	var ticket ticket
	if len(action.Data) == 0 || action.Edit != nil || protocol.Unmarshal(action.Data, &ticket) != nil {
		return wire.Reply(action, nil)
	}
	t, release := s.aim(ticket.URI, exact)
	return func(ctx context.Context) (any, error) {
		defer release()
		change, err := t.redeem(ctx, ticket)
		if err != nil {
			return nil, err
		}
		s.showNotes(change)
		action.Edit, err = t.folder.workspaceEdit(change)
		return action, err
	}
}

func (s *server) showNotes(change edit.Change) {
	if len(change.Notes) > 0 {
		s.show(protocol.MessageTypeInfo, strings.Join(change.Notes, "\n"))
	}
}
