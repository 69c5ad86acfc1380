package history

import (
	"slices"

	"declog/analysis"
	"declog/index"
	"declog/index/record"
)

// A Baseline is the findings that a team has set aside.
type Baseline []Entry

// A Scope is what a check was asked to cover.
type Scope struct {
	Paths func(file string) bool
	Rules []*analysis.Rule // none means all
	Code  bool             // source files were searched for citations
}

// Hide parts fresh findings into those that the baseline holds and the rest, and returns the entries
// whose fault is gone. old are findings that are hidden already: they use up their entries first,
// so that those cannot excuse a new occurrence of the same id.
func (b Baseline) Hide(s index.Snapshot, scope Scope, old, fresh []analysis.Finding) (hidden, shown []analysis.Finding, spent []Entry) {
	isKnown, inUse := match(b, newEntries(s, slices.Concat(old, fresh)), NewLabels(s))
	hidden, shown = part(fresh, isKnown[len(old):])
	spent, _ = b.unused(s, scope, inUse)
	return hidden, shown, spent
}

// Update returns the baseline without its spent entries and, if add is set, with the new findings in scope.
func (b Baseline) Update(s index.Snapshot, scope Scope, findings []analysis.Finding, add bool) (updated Baseline, added, dropped int) {
	found := newEntries(s, findings)
	isKnown, inUse := match(b, found, NewLabels(s))
	spent, updated := b.unused(s, scope, inUse)
	for i, e := range found {
		if isKnown[i] {
			updated = append(updated, e)
		} else if add && scope.Paths(findings[i].Path) {
			updated = append(updated, e)
			added++
		}
	}
	return updated, added, len(spent)
}

// unused parts the entries that are not in use into those whose fault is gone, and those that were not looked for.
func (b Baseline) unused(s index.Snapshot, scope Scope, inUse []bool) (spent, unchecked Baseline) {
	for i, e := range b {
		switch {
		case inUse[i]:
		case scope.wouldFind(s, e):
			spent = append(spent, e)
		default:
			unchecked = append(unchecked, e)
		}
	}
	return spent, unchecked
}

// wouldFind reports whether a check would find an entry's fault if it were still there.
func (scope Scope) wouldFind(s index.Snapshot, e Entry) bool {
	rule := analysis.RuleNamed(e.Rule)
	if !scope.Paths(e.Path) || len(scope.Rules) > 0 && !slices.Contains(scope.Rules, rule) {
		return false
	}
	if exists, _ := s.Stat(e.Path); !exists || rule == nil || s.Config().Excludes(e.Path) {
		return true // no check will find it again
	}
	if !rule.Enabled(s.Config()) {
		return false
	}
	if !record.IsMarkdown(e.Path) {
		return scope.Code || rule.Name != "cites-superseded"
	}
	f := s.File(e.Path)
	return f != nil && (f.Named || !e.Named) && (!f.Garbled || rule.Name == "unreadable-file")
}
