package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis"
	"declog/analysis/internal/prose"
	"declog/index/source"
)

var questions = map[string]string{
	"missing-field": "What should it say?", "invalid-field": "What should it say?", "schema": "What should it say?",
	"id-mismatch": "Which number is right?", "duplicate-id": "Which one keeps the number?",
	"stale-proposal": "Is it accepted or rejected?", "overdue-rfc": "Can it be closed?", "stale-open-q": "Is it still open?",
	"anchor-drift": "Where should it lead?", "broken-link": "Where should it lead?", "site-link": "Should it work on GitHub too?",
	"wrong-target": "Which record is meant?", "unknown-record": "Which record is meant?",
	"missing-q-backlink": "Is the question settled?", "supersede-link": "Which record stands?", "supersede-cycle": "Which record stands?",
	"rfc-link": "Which decision closed it?", "past-review": "Does it still hold?", "index-drift": "Is the index or the record right?",
	"sunset-without-ticket": "Who tracks this?", "dead-file-reference": "Where is that file now?", "file-over-threshold": "Is it time to split it?",
	"decision-drift": "Does the code change, or the decision?", "cites-superseded": "Does this still hold?",
}

// maxLinesOfRule is how many lines a rule may take before all its findings become one.
const maxLinesOfRule = 8

// oneByOne are the rules whose findings each need a decision of their own.
var oneByOne = []string{"stale-proposal", "overdue-rfc", "stale-open-q", "past-review", "supersede-link", "supersede-cycle", "duplicate-id"}

// items returns the lines for one rule's findings. Those that say the same share a line.
func (w *writer) items(findings []analysis.Finding) (out []string) {
	rule := findings[0].Rule
	safe := slices.DeleteFunc(slices.Clone(findings), func(f analysis.Finding) bool { return f.SafeFix() == nil })
	left := slices.DeleteFunc(slices.Clone(findings), func(f analysis.Finding) bool { return f.SafeFix() != nil })
	groups := groupBy(left, func(f analysis.Finding) string { return w.gist(f) + "\n" + w.owner(f) })
	question := cmp.Or(questions[rule.Name], "Can it be tidied?")
	if len(groups) > maxLinesOfRule && !slices.Contains(oneByOne, rule.Name) {
		groups = nil
		out = append(out, fmt.Sprintf("- %s %s: %s. **%s**", rule.Summary, prose.Count(len(left), "place"), w.places(left), question))
	}
	for _, group := range groups {
		message := group[0].Message
		if slices.ContainsFunc(group, func(f analysis.Finding) bool { return f.Message != message }) {
			message = w.gist(group[0])
		}
		out = append(out, fmt.Sprintf("- %s: %s. **%s%s**", w.places(group), Literal(message), w.owner(group[0]), question))
	}
	if len(safe) > 0 {
		out = append(out, fmt.Sprintf("- `declog fix` mends %s of %s: %s.", prose.Count(len(safe), "finding"), rule.Name, w.places(safe)))
	}
	return out
}

// gist returns a finding's message as it would read for any record.
func (w *writer) gist(f analysis.Finding) string {
	if r := w.snapshot.File(f.Path).RecordAt(f.Span.Start); r != nil {
		if rest, ok := strings.CutPrefix(f.Message, r.Label+" "); ok {
			return "each " + rest
		}
	}
	return f.Message
}

func (w *writer) owner(f analysis.Finding) string {
	if owner := ownerOf(w.snapshot.File(f.Path).RecordAt(f.Span.Start)); owner != "" {
		return "For " + owner + ": "
	}
	return ""
}

func (w *writer) places(findings []analysis.Finding) string {
	var links []string
	for _, f := range findings {
		links = append(links, w.place(f.Location))
	}
	return strings.Join(slices.Compact(links), ", ")
}

// place returns a link to a location, which reads as its record's id or else its file's name, and its line.
func (w *writer) place(at source.Location) string {
	holder, line := path.Base(at.Path), w.lines.Line(at)
	if r := w.snapshot.File(at.Path).RecordAt(at.Span.Start); r != nil {
		holder = r.Label
	}
	return w.Root.link(fmt.Sprintf("%s:%d", Literal(holder), line), at.Path, line)
}

// proposals gives one step for each rule's safe fixes, and one for each set of choices that its other findings have.
func (w *writer) proposals(findings []analysis.Finding) (out []string) {
	add := func(format string, args ...any) {
		out = append(out, fmt.Sprintf("%d. ", len(out)+1)+fmt.Sprintf(format, args...))
	}
	for _, group := range byRule(findings, func(f analysis.Finding) bool { return f.SafeFix() != nil }) {
		add("Run `declog fix --rule %s`, which mends %s.", group[0].Rule.Name, prose.Count(len(group), "finding"))
	}
	for _, ofRule := range byRule(findings, func(f analysis.Finding) bool { return f.SafeFix() == nil && len(f.Fixes) > 0 }) {
		groups, rule := groupBy(ofRule, choices), ofRule[0].Rule.Name
		if len(groups) > maxLinesOfRule/2 {
			add("Choose a fix in the editor for %s of %s, such as: %s.", prose.Count(len(ofRule), "finding"), rule, choices(ofRule[0]))
			continue
		}
		for _, group := range groups {
			where := prose.Count(len(group), "finding")
			if len(group) == 1 {
				where = w.place(group[0].Location)
			}
			add("%s (%s): %s.", where, rule, choices(group[0]))
		}
	}
	return out
}

func choices(f analysis.Finding) string {
	var titles []string
	for _, fix := range f.Fixes {
		titles = append(titles, Literal(fix.Title))
	}
	return strings.Join(titles, "; or: ")
}

// byRule groups the findings that are wanted, in the order of the manual.
func byRule(findings []analysis.Finding, wanted func(analysis.Finding) bool) (groups [][]analysis.Finding) {
	for _, rule := range analysis.Rules() {
		if group := slices.DeleteFunc(slices.Clone(findings), func(f analysis.Finding) bool { return f.Rule != rule || !wanted(f) }); len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// groupBy groups findings in the order of each group's first.
func groupBy(findings []analysis.Finding, key func(analysis.Finding) string) (groups [][]analysis.Finding) {
	at := map[string]int{}
	for _, f := range findings {
		k := key(f)
		if _, known := at[k]; !known {
			at[k], groups = len(groups), append(groups, nil)
		}
		groups[at[k]] = append(groups[at[k]], f)
	}
	return groups
}
