package mcp

import (
	"context"

	"declog/analysis/history"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/cmd/internal/since"
)

func (s *server) addHistoryTools() {
	addTool(s, "record_history", reads, "Tell how one record changed, or every record, commit by commit and newest first: "+
		"when it was added, accepted, superseded or rewritten, and by whom.", recordHistory)
	addTool(s, "branch_changes", reads, "Say what the working tree does to the decisions, compared with its merge base with a branch, "+
		"and which records bear on the changed lines. Call it before opening a pull request.", branchChanges)
}

type historyInput struct {
	ID    string `json:"id,omitempty" jsonschema:"an id such as ADR-12, or PATH or PATH:LINE; leave it out for the whole log"`
	Since string `json:"since,omitempty" jsonschema:"a ref after which to start, or a day as YYYY-MM-DD"`
	window
}

type historyResult struct {
	Events     []report.Event `json:"events"`
	Incomplete string         `json:"incomplete,omitempty" jsonschema:"why earlier changes may be missing"`
	cut
}

func recordHistory(ctx context.Context, p *project.Project, in historyInput) (out historyResult, err error) {
	if len(p.Snapshot().Logs()) == 0 {
		return out, errNoLog
	}
	events, err := p.Events(ctx, in.ID, in.Since)
	if err != nil {
		return out, err
	}
	if err := p.HistoryError(ctx); err != nil {
		out.Incomplete = err.Error()
	}
	out.Events, out.cut = pageOf(events, in.window, func(e history.Event) report.Event {
		event := report.NewEvent(e)
		event.Change = event.Brief()
		return event
	})
	return out, nil
}

type branchInput struct {
	Base string `json:"base,omitempty" jsonschema:"the branch to compare with; by default the main one"`
	window
}

type branchResult struct {
	Base      string             `json:"base"`
	Changes   []report.Change    `json:"changes"`
	Governing []report.Governing `json:"governing" jsonschema:"the records that are tied to the changed files, those that bear most on the changed lines first"`
	Omitted   int                `json:"omitted,omitempty" jsonschema:"how many governing records were left out; why lists them for given paths"`
	cut
}

func branchChanges(ctx context.Context, p *project.Project, in branchInput) (out branchResult, err error) {
	if p.Git == nil && len(p.Snapshot().Logs()) == 0 {
		return out, errNoLog
	}
	if out.Base = in.Base; in.Base == "" {
		out.Base = p.Git.Base(ctx)
	}
	branch, _, err := since.Diff(ctx, p, out.Base)
	if err != nil {
		return out, err
	}
	diff := report.NewDiff(branch)
	out.Changes, out.cut = pageOf(diff.Changes, in.window, report.Change.Brief)
	out.Governing, _ = pageOf(diff.Governing, window{}, func(g report.Governing) report.Governing {
		g.Paths = g.Paths[:min(len(g.Paths), defaultHits)]
		return g
	})
	out.Omitted = len(diff.Governing) - len(out.Governing)
	return out, nil
}
