package github

import (
	"fmt"
	"slices"
	"strings"
)

// A Batch is the drafts of one run, in the order of their candidates.
type Batch []*Draft

// Pending returns the drafts that are not yet settled.
func (b Batch) Pending() Batch {
	return slices.DeleteFunc(slices.Clone(b), func(d *Draft) bool { return d.Outcome != "" })
}

// Skip settles the pending drafts without filing them.
func (b Batch) Skip(why string) {
	for _, d := range b.Pending() {
		d.Skip(why)
	}
}

// MarkDuplicates settles each draft that is already an issue, or repeats an earlier draft.
// Titles count only where one side has no id, since two logs can have findings that read alike.
func (b Batch) MarkDuplicates(issues []Issue) {
	byKey, byTitle, unmarked := map[string]string{}, map[string]string{}, map[string]string{}
	for _, issue := range issues {
		name, title := fmt.Sprintf("#%d (%s)", issue.Number, literal(strings.ToLower(issue.State))), strings.ToLower(oneLine(issue.Title))
		byTitle[title] = name
		if m := marker().FindStringSubmatch(issue.Body); m != nil {
			byKey[m[1]] = name
		} else {
			unmarked[title] = name
		}
	}
	for i, d := range b {
		titles, title := unmarked, strings.ToLower(d.Title)
		if d.byTitle {
			titles = byTitle
		}
		switch {
		case d.Outcome != "":
		case byKey[d.key] != "":
			d.Outcome, d.Why = Duplicate, "the same as "+byKey[d.key]
		case titles[title] != "":
			d.Outcome, d.Why = Duplicate, "has the title of "+titles[title]
		default:
			byKey[d.key] = fmt.Sprint("candidate ", i+1)
			byTitle[title] = byKey[d.key]
		}
	}
}

// Summary returns a markdown table with a row for each draft, and then the totals.
func (b Batch) Summary() string {
	var out strings.Builder
	if len(b) > 0 {
		out.WriteString("| # | Candidate | Outcome | Why |\n|---|---|---|---|\n")
		for i, d := range b {
			fmt.Fprintf(&out, "| %d | %s | %s | %s |\n", i+1, cell(literal(d.Title)), d.Outcome, cell(d.Why))
		}
		out.WriteString("\n")
	}
	return out.String() + b.Totals() + "\n"
}

// Totals counts the drafts by outcome.
func (b Batch) Totals() string {
	n := map[Outcome]int{}
	for _, d := range b {
		n[d.Outcome]++
	}
	return fmt.Sprintf("%d created, %d duplicate, %d skipped.", n[Created], n[Duplicate], n[Skipped])
}
