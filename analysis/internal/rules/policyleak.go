package rules

import (
	"crypto/sha256"
	"fmt"

	"declog/analysis/leak"
	"declog/index/config"
)

var policyLeak = &Rule{
	Name: leak.RuleName, Severity: Info, Category: Judgment, Optional: true, scope: anyPage,
	Summary: "Prose states a business rule, which belongs in the team's wiki.",
	run: func(p *pass) {
		// The audit reports a missing or mistaken file; here it is as good as an empty one.
		guardrails, _ := p.Text(config.Guardrails)
		boundary, _ := config.ParseBoundary(guardrails)
		page, _ := leak.NewAuditor(p.Snapshot, boundary).Read(p.file)
		for _, l := range page.Leaks {
			if l.Signal == leak.OutsideAllowlist {
				p.report(l.Span, Finding{ID: p.file.Path, Message: "this file is not in the repo_markdown_allowlist of " + config.Guardrails + "; move it to the wiki, or list it"})
				continue
			}
			sentence := l.Sentence(page.Text)
			digest := sha256.Sum256([]byte(sentence))
			p.report(l.Excerpt(page.Text), Finding{
				ID:      fmt.Sprintf("%s:%x", p.holder(l.Span.Start), digest[:4]),
				Message: fmt.Sprintf("%s may be business content (%s, %s confidence); keep it in the wiki, and link to it", quote(sentence), l.Signal, l.Confidence),
			})
		}
	},
}
