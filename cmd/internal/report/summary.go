package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"declog/analysis"
	"declog/cmd/internal/term"
)

// closing counts the findings that were shown, and says what to run next and what was not shown.
func (c Check) closing(palette term.Palette, shown []Finding) string {
	severities, rules, mendable := map[analysis.Severity]int{}, map[string]int{}, 0
	for _, f := range shown {
		severities[f.Source.Severity]++
		rules[f.Rule]++
		if f.Source.Mendable() {
			mendable++
		}
	}
	var out strings.Builder
	for _, rule := range slices.SortedFunc(maps.Keys(rules), func(a, b string) int { return cmp.Or(rules[b]-rules[a], strings.Compare(a, b)) }) {
		fmt.Fprintf(&out, "%5d %s\n", rules[rule], rule)
	}
	hasAdvice, hints := c.Summary.Info > severities[analysis.Info], c.Summary.Hint-severities[analysis.Hint]
	counts := palette.Paint(term.Green, "no findings")
	if len(shown) > 0 {
		counts = countSeverities(palette, severities)
	} else if hasAdvice {
		counts = palette.Paint(term.Green, "nothing is broken")
	}
	fmt.Fprintf(&out, "Checked %s in %s: %s.", Count(c.Summary.Records, "record"), Count(c.Summary.Files, "file"), counts)
	switch {
	case mendable > 0:
		fmt.Fprintf(&out, " `declog fix` can mend %d.", mendable)
	case len(shown) > severities[analysis.Hint]:
		out.WriteString(" `declog fix --interactive` goes through them.")
	}
	switch {
	case hasAdvice:
		out.WriteString("\nThere is advice too; --verbose shows it.")
	case hints > 0:
		fmt.Fprintf(&out, " --verbose shows %s.", Count(hints, "hint"))
	}
	return out.String() + "\n"
}

func countSeverities(palette term.Palette, counts map[analysis.Severity]int) string {
	var parts []string
	for _, severity := range slices.Sorted(maps.Keys(counts)) {
		part := Count(counts[severity], severity.String())
		if severity == analysis.Info {
			part = fmt.Sprint(counts[severity], " info")
		}
		parts = append(parts, palette.Paint(severityStyles[severity], part))
	}
	return strings.Join(parts, ", ")
}
