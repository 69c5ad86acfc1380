package mcp

import (
	"context"

	"declog/analysis/upkeep"
	"declog/cmd/internal/audit"
	"declog/cmd/internal/project"
)

func (s *server) addAuditTools() {
	addTool(s, "audit_leaks", reads, "Find passages that may be business rules, which belong in the team's wiki. It goes by wording, so judge each finding.", auditLeaks)
	addTool(s, "audit_docs", reads, "Give evidence and a verdict on whether each document earns its upkeep. With no paths, take the uncommitted markdown.", auditDocs)
}

type leaksInput struct {
	scope
	Since string `json:"since,omitempty" jsonschema:"only the files that changed since this git ref"`
	window
}

type leaksResult struct {
	Findings []audit.Leak      `json:"findings"`
	Notes    []string          `json:"notes"`
	Summary  audit.LeakSummary `json:"summary"`
	cut
}

func auditLeaks(ctx context.Context, p *project.Project, in leaksInput) (leaksResult, error) {
	r, err := audit.Leaks(ctx, p, audit.LeakOptions{Since: in.Since})
	out := leaksResult{Notes: r.Notes, Summary: r.Summary}
	out.Findings, out.cut = page(r.Findings, in.window)
	return out, err
}

type docsInput struct {
	scope
	Recursive bool `json:"recursive,omitempty" jsonschema:"take the subfolders of a folder too"`
	window
}

type docsResult struct {
	Documents []upkeep.Document      `json:"documents"`
	Notes     []string               `json:"notes"`
	Totals    map[upkeep.Verdict]int `json:"totals"`
	Skipped   int                    `json:"skipped"`
	cut
}

func auditDocs(ctx context.Context, p *project.Project, in docsInput) (docsResult, error) {
	if p.Git == nil && in.Paths == nil && len(p.Snapshot().Logs()) == 0 {
		return docsResult{Totals: map[upkeep.Verdict]int{}}, errNoLog
	}
	r, err := audit.Docs(ctx, p, in.Recursive)
	out := docsResult{Notes: r.Notes, Totals: r.Totals, Skipped: len(r.Skipped)}
	out.Documents, out.cut = page(r.Documents, in.window)
	return out, err
}
