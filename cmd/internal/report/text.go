package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"declog/analysis"
	"declog/cmd/internal/term"
)

var severityStyles = map[analysis.Severity]term.Style{analysis.Error: term.Red, analysis.Warning: term.Yellow, analysis.Info: term.Blue, analysis.Hint: term.Cyan}

// foldFrom is how many findings with one cause make one entry.
const foldFrom = 3

// A cause is what several findings share: a missing folder, one fix for them all, or their very words.
type cause struct{ rule, severity, what, says string }

func (f Finding) cause() cause {
	switch fix := f.Source.SafeFix(); {
	case f.Source.Folder != "":
		return cause{f.Rule, f.Severity, f.Source.Folder, "links into the missing folder " + f.Source.Folder + "/"}
	case fix != nil && f.Rule == "index-drift":
		return cause{f.Rule, f.Severity, f.Path + fix.Title, "that the same fix mends"}
	}
	return cause{f.Rule, f.Severity, f.Message, "like it"}
}

// Text writes a check as a compiler would, the gravest findings first, and then sums it up.
// With fold, many findings that have one cause make one entry.
func (c Check) Text(w io.Writer, fold bool) error {
	out, palette := new(strings.Builder), term.PaletteFor(w)
	shown := slices.SortedStableFunc(slices.Values(c.Findings), bySeverity)
	alike := map[cause]int{}
	for _, f := range shown {
		alike[f.cause()]++
	}
	for _, f := range shown {
		n := alike[f.cause()]
		if n == 0 {
			continue
		}
		out.WriteString(f.Entry(palette))
		if fold && n >= foldFrom {
			alike[f.cause()] = 0
			fmt.Fprintf(out, "      = and %d more %s; --verbose lists them\n", n-1, term.Plain(f.cause().says))
		}
		out.WriteString("\n")
	}
	out.WriteString(c.closing(palette, shown))
	_, err := io.WriteString(w, out.String())
	return err
}

// Entry returns a finding with its line, its related places and its fixes.
func (f Finding) Entry(palette term.Palette) string {
	var out strings.Builder
	style := severityStyles[f.Source.Severity]
	fmt.Fprintf(&out, "%s %s %s %s\n", palette.Paint(term.Bold, fmt.Sprintf("%s:%d:%d:", term.Plain(f.Path), f.Line, f.Column)),
		palette.Paint(style, f.Severity+":"), term.Plain(f.Message), palette.Paint(term.Faint, "["+f.Rule+"]"))
	gutter := strings.Repeat(" ", max(5, len(strconv.Itoa(f.Line))))
	if before, marked, after := f.excerpt(); f.Text != "" && f.Rule != "unreadable-file" {
		fmt.Fprintf(&out, "%*d | %s%s%s\n", len(gutter), f.Line, before, marked, after)
		fmt.Fprintf(&out, "%s | %s%s\n", gutter, strings.Repeat(" ", term.Width(before)), palette.Paint(style, strings.Repeat("^", max(term.Width(marked), 1))))
	}
	for _, r := range f.Related {
		fmt.Fprintf(&out, "%s = see %s:%d: %s\n", gutter, term.Plain(r.Path), r.Line, term.Plain(r.Message))
	}
	var choices []string
	for _, fix := range f.Fixes {
		if fix.Safe {
			fmt.Fprintf(&out, "%s = %s %s\n", gutter, palette.Paint(term.Green, "fix:"), term.Plain(fix.Title))
		} else {
			choices = append(choices, term.Plain(fix.Title))
		}
	}
	if choices != nil {
		fmt.Fprintf(&out, "%s = %s %s\n", gutter, palette.Paint(term.Cyan, "choices:"), strings.Join(choices, " | "))
	}
	return out.String()
}

// excerpt cuts a long line down to the finding and some of what is around it.
func (f Finding) excerpt() (before, marked, after string) {
	const context, longest = 40, 100
	line := []rune(term.Plain(f.Text))
	start, end := min(f.Column-1, len(line)), len(line)
	if f.EndLine == f.Line {
		end = min(f.EndColumn-1, end)
	}
	end = min(end, start+longest)
	from, to := 0, len(line)
	if len(line) > longest {
		from, to = max(start-context, 0), min(end+context/2, len(line))
	}
	if before, after = string(line[from:start]), string(line[end:to]); from > 0 {
		before = "…" + before
	}
	if to < len(line) {
		after += "…"
	}
	return before, string(line[start:end]), after
}
