package server

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/navigate"
	"declog/index"
	"declog/lsp/internal/wire"
)

// An actionRef names a code action whose edit is worked out only when the user chooses it.
// The file may change in between, so Record and Finding, where set, count for more than Range.
type actionRef struct {
	URI     uri.URI        `json:"uri"`
	Range   protocol.Range `json:"range"`
	Title   string         `json:"title"`
	Record  string         `json:"record,omitempty"`  // the address of the record that it acts on
	Rule    string         `json:"rule,omitempty"`    // the rule of the finding that it mends
	Finding string         `json:"finding,omitempty"` // and that finding's id
	Prompt  string         `json:"prompt,omitempty"`
	Answer  string         `json:"answer,omitempty"`
	// Bulk makes it stand for the safe fixes of Rule in the workspace or, with no rule, for those within the file.
	Bulk bool `json:"sweep,omitzero"`
}

func (ref actionRef) encode() protocol.LSPAny {
	data, _ := protocol.Marshal(ref) // its fields are all plain
	return data
}

// change returns what an action does to the files as they are now.
func (t target) change(ctx context.Context, ref actionRef) (change edit.Change, err error) {
	if err := t.catchUp(ctx); err != nil {
		return change, err
	}
	found := false
	t.withNoLog = true
	_, err = t.read(ctx, func(v *view, f *index.File) (_ any, err error) {
		if found = ref.Bulk; !found {
			var o offer
			if o, found = v.findOffer(f, ref); found {
				change, err = v.build(o.Plan, strings.TrimSpace(ref.Answer))
			}
		}
		return nil, err
	})
	switch {
	case err == nil && !found:
		return change, jsonrpc2.NewError(wire.ContentModified, "that action no longer applies here")
	case err == nil && ref.Bulk:
		return t.fixInBulk(ref.Rule), nil
	}
	return change, err
}

func (v *view) findOffer(f *index.File, ref actionRef) (offer, bool) {
	span, findings := v.offsets(f, ref.Range), analysis.Check(v.Snapshot, v.folder.env(), f)
	wanted := func(finding analysis.Finding) bool { return finding.Span.Meets(span) }
	switch {
	case ref.Record != "":
		r, err := navigate.Find(v.Snapshot, ref.Record)
		if err != nil || r.File != f {
			return offer{}, false
		}
		if f.RecordAt(span.Start) == r {
			if o, ok := titled(v.offers(f, span, nil, wanted), ref.Title); ok {
				return o, true
			}
		}
		span, findings = r.Heading, nil
	case ref.Rule != "":
		findings = slices.DeleteFunc(findings, func(finding analysis.Finding) bool {
			return finding.Rule.Name != ref.Rule || ref.Finding != "" && finding.ID != ref.Finding
		})
		onlyOne := ref.Finding != "" && len(findings) == 1
		wanted = func(finding analysis.Finding) bool { return onlyOne || v.span(f.Path, finding.Span) == ref.Range }
	}
	o, ok := titled(v.offers(f, span, findings, wanted), ref.Title)
	return o, ok && (ref.Rule == "" || o.finding != nil)
}

func titled(offers []offer, title string) (offer, bool) {
	if i := slices.IndexFunc(offers, func(o offer) bool { return o.Title == title }); i >= 0 {
		return offers[i], true
	}
	return offer{}, false
}

// fixInBulk works out the safe fixes of a rule in the workspace or, with no rule, those within the target's file.
func (t target) fixInBulk(rule string) edit.Change {
	f := t.folder
	if rule == "" {
		return analysis.FixInPlace(f.workspace, f.env(), t.path).Change
	}
	chosen := func(finding analysis.Finding) bool { return finding.Rule.Name == rule }
	if f.published.upTo.Load() != f.changes.Load() {
		return analysis.FixAll(f.workspace, f.env(), func(file string) bool { return file == t.path || f.holds(file) }, chosen).Change
	}
	// The diagnostics are current, so they say which files need a look.
	files := append(f.published.fixableBy(rule), t.path)
	slices.Sort(files)
	return analysis.FixFiles(f.workspace, f.env(), slices.Compact(files), chosen).Change
}

func (s *server) resolveAction(action *protocol.CodeAction) wire.Answer {
	var ref actionRef
	if len(action.Data) == 0 || action.Edit != nil || protocol.Unmarshal(action.Data, &ref) != nil {
		return wire.Reply(action, nil)
	}
	t, release := s.pin(ref.URI, forEditing)
	return func(ctx context.Context) (any, error) {
		defer release()
		change, err := t.change(ctx, ref)
		if err != nil {
			return nil, err
		}
		s.showNotes(change)
		action.Edit, err = t.folder.workspaceEdit(change)
		return action, err
	}
}
