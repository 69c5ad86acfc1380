package rules

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index/config"
	"declog/index/source"
)

var unusedIgnore = &Rule{
	Name: "unused-ignore", Severity: Hint, Category: Judgment, scope: anyPage,
	Summary: "A declog-ignore comment silences nothing.",
}

// Set here because the rule reads the table that lists it, and runs last.
func init() { unusedIgnore.run = reportUnusedIgnores }

// Names returns the name of every rule.
func Names() (names []string) {
	for _, rule := range All {
		names = append(names, rule.Name)
	}
	return names
}

func reportUnusedIgnores(p *pass) {
	file := p.file.Path
	for i, ignore := range p.file.Ignores {
		p.tracer.repeat() // it depends on what the other rules report, for which there is no key
		var message string
		if n := slices.IndexFunc(ignore.Rules, func(name string) bool { return !slices.Contains(Names(), config.RuleName(name)) }); n >= 0 {
			message = fmt.Sprintf("%s is not a rule; the nearest is %q", quote(ignore.Rules[n]), config.Nearest(config.RuleName(ignore.Rules[n]), Names()))
		} else if !p.used[i] && slices.ContainsFunc(p.ran, func(rule *Rule) bool { return names(ignore.Rules, rule) }) {
			message = "this comment silences nothing; remove it"
		} else {
			continue
		}
		p.report(ignore.Span, Finding{
			ID: p.holder(ignore.Span.Start) + ":" + strings.Join(ignore.Rules, ","), Message: message,
			Fixes: []Fix{{Title: "Remove the comment", Plan: do(func(d *edit.Draft) {
				text := d.Text(file)
				span := source.Range(len(strings.TrimRight(text[:ignore.Span.Start], " \t")), ignore.Span.End)
				if line := source.Line(text, span.Start); span.Covers(line.Trim(text)) {
					span.End = source.NextLine(text, span.End)
				}
				d.Replace(file, span, "")
			})}},
		})
	}
}
