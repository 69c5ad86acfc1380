package server

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"declog/analysis"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/source"
	"declog/lsp/internal/wire"
)

const (
	quickFix protocol.CodeActionKind = "quickfix"
	rewrite  protocol.CodeActionKind = "refactor.rewrite"
	fixAll   protocol.CodeActionKind = "source.fixAll.declog"
)

// An offer is a fix, with the finding that it mends if there is one.
type offer struct {
	analysis.Fix
	finding *analysis.Finding
}

const maxOffers = 200

// offers returns the fixes of the findings that are wanted, and then what else can be done at a span.
func (v *view) offers(f *index.File, span source.Span, findings []analysis.Finding, wanted func(analysis.Finding) bool) (found []offer) {
	for i, finding := range findings {
		if !wanted(finding) {
			continue
		}
		for _, fix := range finding.Fixes {
			if fix.Plan != nil && len(found) < maxOffers {
				found = append(found, offer{fix, &findings[i]})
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

// An actionRequest is a request for code actions.
type actionRequest struct{ *protocol.CodeActionParams }

func (r actionRequest) wants(kind protocol.CodeActionKind) bool {
	return len(r.Context.Only) == 0 || slices.ContainsFunc(r.Context.Only, func(only protocol.CodeActionKind) bool {
		return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
	})
}

func (r actionRequest) byHand() bool {
	return len(r.Context.Only) == 0 && r.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic
}

func (r actionRequest) onSave() bool {
	return len(r.Context.Only) > 0 && r.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
}

func (s *server) codeActions(params *protocol.CodeActionParams) wire.Answer {
	request := actionRequest{params}
	t, release := s.pin(params.TextDocument.URI, allMarkdown)
	t.withNoLog = true
	return func(ctx context.Context) (any, error) {
		defer release()
		var actions []protocol.CodeAction
		var bulk []actionRef
		if _, err := t.read(ctx, func(v *view, f *index.File) (any, error) {
			actions, bulk = s.actionsAt(v, f, request)
			return nil, nil
		}); err != nil {
			// Editors do not show why they have no actions, so the reason is offered as one.
			if reason := (protocol.CodeAction{Title: err.Error()}); t.doc.isStale() && request.byHand() && s.byCommand(&reason, actionRef{URI: t.doc.uri}) {
				return s.client.actionList([]protocol.CodeAction{reason}), nil
			}
			return nil, err
		}
		// Fixing in bulk changes the index for a moment, so it cannot run inside a view.
		for _, ref := range bulk {
			if request.onSave() && t.doc != nil && s.sent.has(t.doc.text) {
				continue
			}
			action, err := s.bulkAction(t, ref, request)
			if err != nil {
				return nil, err
			}
			actions = append(actions, action)
		}
		return s.client.actionList(actions), nil
	}
}

// actionsAt returns the actions at a request's range, and apart from them those that apply many fixes.
func (s *server) actionsAt(v *view, f *index.File, request actionRequest) (actions []protocol.CodeAction, bulk []actionRef) {
	span, findings := v.offsets(f, request.Range), analysis.Check(v.Snapshot, v.folder.env(), f)
	here := actionRef{URI: request.TextDocument.URI, Range: request.Range}
	if r := f.RecordAt(span.Start); r != nil {
		here.Record = navigate.Handle(r)
	}
	wanted := func(finding analysis.Finding) bool {
		return finding.Span.Meets(span) || slices.ContainsFunc(request.Context.Diagnostics, func(d protocol.Diagnostic) bool {
			return d.Code == protocol.String(finding.Rule.Name) && d.Range == v.span(f.Path, finding.Span)
		})
	}
	for _, o := range v.offers(f, span, findings, wanted) {
		if o.finding != nil && !request.wants(quickFix) || o.finding == nil && !request.wants(rewrite) {
			continue
		}
		if action, err := s.action(v, o, here); err == nil {
			actions = append(actions, action)
		} else {
			slog.Debug("left out a code action", "title", o.Title, "cause", err)
		}
		if o.Safe && !slices.ContainsFunc(bulk, func(ref actionRef) bool { return ref.Rule == o.finding.Rule.Name }) {
			bulk = append(bulk, actionRef{URI: here.URI, Bulk: true, Rule: o.finding.Rule.Name, Title: fmt.Sprintf("Fix every %s in the workspace", o.finding.Rule.Name)})
		}
	}
	inPlace := func(finding analysis.Finding) bool { return analysis.FixesInPlace(v.Snapshot, v.folder.env(), finding) }
	if request.wants(fixAll) && slices.ContainsFunc(findings, inPlace) {
		bulk = append(bulk, actionRef{URI: here.URI, Bulk: true, Title: "Apply every safe fix in this file"})
	}
	return actions, bulk
}

// action gives an offer its edit now, later through resolve, or through a command, whichever serves the user best.
func (s *server) action(v *view, o offer, ref actionRef) (protocol.CodeAction, error) {
	action := protocol.CodeAction{Title: o.Title, Kind: new(rewrite)}
	if ref.Title, ref.Prompt = o.Title, o.Prompt; o.finding != nil {
		action.Kind, action.IsPreferred, action.Diagnostics = new(quickFix), new(o.Safe), []protocol.Diagnostic{v.diagnostic(*o.finding)}
		ref.Range, ref.Record, ref.Rule, ref.Finding = action.Diagnostics[0].Range, "", o.finding.Rule.Name, o.finding.ID
	}
	asks := o.Prompt != "" && (o.Broad || s.client.prompts)
	if (asks || !s.client.takesActionLiterals()) && s.byCommand(&action, ref) || o.Broad && s.postpone(&action, ref) {
		return action, nil
	}
	change, err := v.build(o.Plan, "")
	if err == nil {
		action.Edit, err = v.folder.workspaceEdit(change)
	}
	return action, err
}

func (s *server) bulkAction(t target, ref actionRef, request actionRequest) (action protocol.CodeAction, err error) {
	action = protocol.CodeAction{Title: ref.Title, Kind: new(quickFix)}
	if ref.Rule == "" {
		action.Kind = new(fixAll)
	}
	// A client that asks for just the file's fixes is about to apply them.
	neededNow := ref.Rule == "" && len(request.Context.Only) > 0 && s.client.takesActionLiterals()
	if neededNow || !s.postpone(&action, ref) {
		action.Edit, err = t.folder.workspaceEdit(t.fixInBulk(ref.Rule))
	}
	return action, err
}

// postpone leaves an action's edit until it is chosen, if the client has a way to get it then.
func (s *server) postpone(action *protocol.CodeAction, ref actionRef) bool {
	if !s.client.resolvesEdits() {
		return s.byCommand(action, ref)
	}
	action.Data = ref.encode()
	return true
}

func (s *server) byCommand(action *protocol.CodeAction, ref actionRef) bool {
	if !s.client.appliesEdits() {
		return false
	}
	action.Command = protocol.Command{Title: action.Title, Command: "declog.apply", Arguments: []protocol.LSPAny{ref.encode()}}
	return true
}
