package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"declog/analysis"
	"declog/cmd/internal/baseline"
	"declog/cmd/internal/term"
)

var (
	annotationLevels = map[analysis.Severity]string{analysis.Error: "error", analysis.Warning: "warning", analysis.Info: "notice", analysis.Hint: "notice"}
	propertyEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes a check as workflow commands, which GitHub Actions shows as annotations.
// Text from a file appears only inside a command, where it cannot start another.
func (g Gated) GitHub(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, f := range g.Findings {
		place := fmt.Sprintf("line=%d,endLine=%d", f.Line, f.EndLine)
		if f.Line == f.EndLine { // an annotation of several lines takes no columns
			place += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		lines := []string{fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message)} // the job's log has them all, but shows no properties
		for _, r := range f.Related {
			lines = append(lines, fmt.Sprintf("See %s:%d: %s", r.Path, r.Line, r.Message))
		}
		if fix := f.Source.SafeFix(); fix != nil {
			lines = append(lines, "`declog fix` can mend this: "+fix.Title)
		}
		annotate(out, annotationLevels[f.Source.Severity], f.Path, place+",title=declog "+f.Rule, lines)
	}
	if spent := g.spent(); spent != nil {
		annotate(out, "notice", baseline.Name, "title=declog baseline", spent)
	}
	for _, line := range append([]string{strings.TrimSuffix(g.closing(false, g.Findings), "\n")}, g.counts()...) {
		fmt.Fprintln(out, line)
	}
	return out.Flush()
}

func annotate(out *bufio.Writer, level, file, properties string, lines []string) {
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(term.Plain(line), "%", "%25")
	}
	fmt.Fprintf(out, "::%s file=%s,%s::%s\n", level, term.Plain(propertyEscaper.Replace(file)), properties, strings.Join(lines, "%0A"))
}
