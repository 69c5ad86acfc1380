package baseline

import (
	"slices"

	"declog/analysis"
	"declog/cmd/internal/project"
	"declog/index/record"
)

// CheckedBy reports whether a check of a project, for the given rules or else for all,
// would find the entry's fault if it were still there. Only then can the entry be spent.
func (e Entry) CheckedBy(p *project.Project, rules []*analysis.Rule) bool {
	s, rule := p.Snapshot(), analysis.RuleNamed(e.Rule)
	if !p.Selects(e.Path) || len(rules) > 0 && !slices.Contains(rules, rule) {
		return false
	}
	if exists, _ := s.Stat(e.Path); !exists || rule == nil || s.Config().Excludes(e.Path) {
		return true // no check will find it again
	}
	if !rule.Enabled(s.Config()) {
		return false
	}
	if !record.IsMarkdown(e.Path) {
		return p.Env.Code || rule.Name != "cites-superseded"
	}
	f := s.File(e.Path)
	return f != nil && (f.Named || !e.Named) && (!f.Garbled || rule.Name == "unreadable-file")
}
