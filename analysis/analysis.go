// Package analysis turns the facts of a snapshot into findings and fixes. It reads no clock and
// runs no command: the date and what git knows are inputs, so every front end agrees.
package analysis

import (
	"context"
	"fmt"
	"slices"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/rules"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/config"
	"declog/index/parallel"
)

// The vocabulary of findings.
type (
	Rule     = rules.Rule
	Finding  = rules.Finding
	Related  = rules.Related
	Fix      = rules.Fix
	Severity = rules.Severity
	Category = rules.Category
	Env      = rules.Env
	History  = rules.History
)

// The severities, gravest first, and the categories.
const (
	Error   = rules.Error
	Warning = rules.Warning
	Info    = rules.Info
	Hint    = rules.Hint

	Mechanical = rules.Mechanical
	Judgment   = rules.Judgment
)

// Rules returns every rule, in the order of the manual.
func Rules() []*Rule { return slices.Clone(rules.All) }

// RuleNames returns the name of every rule.
func RuleNames() []string { return rules.Names() }

// RuleNamed returns the rule with a name, in any of its spellings, or nil.
func RuleNamed(name string) *Rule {
	if i := slices.Index(rules.Names(), config.RuleName(name)); i >= 0 {
		return rules.All[i]
	}
	return nil
}

// FindRule is RuleNamed with an error for the user, which names the nearest rule.
func FindRule(name string) (*Rule, error) {
	if rule := RuleNamed(name); rule != nil {
		return rule, nil
	}
	return nil, fmt.Errorf("there is no rule %q; the nearest is %q", name, config.Nearest(config.RuleName(name), RuleNames()))
}

// ParseSeverity returns the severity with a name.
func ParseSeverity(name string) (Severity, bool) { return rules.ParseSeverity(name) }

// Day returns the date of a moment in its own time zone, as Env.Today wants it.
func Day(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC) }

// Check returns the findings of files, in their order and then in text order.
func Check(s index.Snapshot, env Env, files ...*index.File) []Finding {
	found := make([][]Finding, len(files))
	parallel.Each(context.Background(), len(files), func(i int) { found[i] = rules.Check(s, env, files[i]) })
	return slices.Concat(found...)
}

// Format returns the plan that tidies a file's white space.
func Format(file string) edit.Plan {
	return func(d *edit.Draft) error {
		d.Permit(file)
		return rules.Tidy(file)(d)
	}
}

// Silence returns the plan that silences a finding for good, with a comment that gives the reason.
func Silence(f Finding, reason string) edit.Plan {
	return func(d *edit.Draft) error {
		switch file := d.File(f.Path); {
		case file == nil || file.Source:
			d.Fail("%s is not markdown, so it cannot hold a declog-ignore comment; use a baseline, or turn the rule off", f.Path)
		case f.ID == f.Path:
			style.IgnoreFile(d, f.Path, f.Rule.Name, reason)
		default:
			style.Ignore(d, f.Path, f.Span.Start, f.Rule.Name, reason)
		}
		return nil
	}
}
