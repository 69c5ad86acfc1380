package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"declog/analysis"
	"declog/cmd/internal/term"
)

var severityStyles = map[analysis.Severity]term.Style{analysis.Error: term.Red, analysis.Warning: term.Yellow, analysis.Info: term.Blue, analysis.Hint: term.Cyan}

// foldFrom is how many links into one missing folder make one entry.
const foldFrom = 3

// Text writes a check as a compiler would. Hints show only if verbose is set.
func (c Check) Text(w io.Writer, verbose bool) error {
	out, palette := new(strings.Builder), term.PaletteFor(w)
	folders, folded := map[string]int{}, map[string]bool{}
	for _, f := range c.Findings {
		folders[f.Source.Folder]++
	}
	for _, f := range c.Findings {
		folder := f.Source.Folder
		if f.Source.Severity == analysis.Hint && !verbose || folded[folder] {
			continue
		}
		out.WriteString(f.Entry(palette))
		if n := folders[folder]; folder != "" && n >= foldFrom && !verbose {
			folded[folder] = true
			fmt.Fprintf(out, "      = and %d more links into the missing folder %s/; --verbose lists them\n", n-1, term.Plain(folder))
		}
		out.WriteString("\n")
	}
	out.WriteString(c.closing(palette, verbose) + "\n")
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

func (c Check) closing(palette term.Palette, verbose bool) string {
	s := c.Summary
	var counts []string
	for severity, n := range []int{analysis.Error: s.Error, analysis.Warning: s.Warning, analysis.Info: s.Info, analysis.Hint: s.Hint} {
		switch severity := analysis.Severity(severity); {
		case n == 0 || severity == analysis.Hint && !verbose:
		case severity == analysis.Info:
			counts = append(counts, palette.Paint(term.Blue, fmt.Sprint(n, " info")))
		default:
			counts = append(counts, palette.Paint(severityStyles[severity], Count(n, severity.String())))
		}
	}
	line := fmt.Sprintf("Checked %s in %s: ", Count(s.Records, "record"), Count(s.Files, "file"))
	if counts == nil {
		line += palette.Paint(term.Green, "no findings") + "."
	} else {
		mendable := 0
		for _, f := range c.Findings {
			if f.Source.Mendable() {
				mendable++
			}
		}
		line += fmt.Sprintf("%s. `declog fix` can mend %d.", strings.Join(counts, ", "), mendable)
	}
	if s.Hint > 0 && !verbose {
		line += fmt.Sprintf(" --verbose shows %s.", Count(s.Hint, "hint"))
	}
	return line
}
