package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis"
	"declog/analysis/history"
	"declog/analysis/query"
	"declog/cmd/internal/baseline"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/cmd/internal/since"
	"declog/cmd/internal/term"
	"declog/index"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check [PATH...]", Short: "Report the faults in every log",
		Long: "Report the faults in every log, except those that " + baseline.Name + " holds.",
	}
	format := choiceFlag(cmd, "format", "output format", "text", "json", "sarif", "github")
	rules := ruleFlag(cmd, "report only this rule; may repeat")
	fails := failFlag(cmd)
	todayFlag(cmd)
	verbose := cmd.Flags().BoolP("verbose", "v", false, "show advice and hints, and fold nothing")
	loadCode := codeFlag(cmd)
	ref := cmd.Flags().String("since", "", "report only what is new since the merge base with `REF`, numbers that REF has taken, and decisions that are undone")
	noBaseline := cmd.Flags().Bool("no-baseline", false, "report the findings in the baseline too")
	requireLog := cmd.Flags().Bool("require-log", false, "exit with 2 if there is no record to check")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		detail := report.Broken
		if *verbose || len(*rules) > 0 || format.value == "json" {
			detail = report.WithHints
		} else if format.value != "text" || cmd.Flags().Changed("since") || cmd.Flag("fail-on").Value.String() == "info" {
			detail = report.WithAdvice
		}
		p.Env.Brief = detail == report.Broken
		loadCode(p)
		noteIfNoLog(cmd, p)
		var logErr error
		if *requireLog && !slices.ContainsFunc(p.Files(), func(f *index.File) bool { return f.Log != nil && f.Log.Size() > 0 }) {
			logErr = fmt.Errorf("--require-log is set, and no log with a record is in %s", cmp.Or(strings.Join(paths, ", "), p.Root))
		}

		// A filter that cannot be had hides nothing, and fails the command once the report is out.
		var known *baseline.File
		var branch *since.Branch
		var baselineErr, sinceErr error
		if !*noBaseline {
			known, baselineErr = baseline.Load(p.Root)
		}
		progress := term.ShowProgress(cmd.ErrOrStderr(), "Checking")
		p.Progress = progress.Count
		if cmd.Flags().Changed("since") {
			if branch, sinceErr = since.Open(cmd.Context(), p, *ref); sinceErr != nil {
				sinceErr = fmt.Errorf("--since had no effect: %w", sinceErr)
			}
		}
		doubts := make(chan int, 1)
		showsDoubts := format.value == "text" && len(*rules) == 0
		if showsDoubts {
			go func() { doubts <- query.CountDoubts(p.Snapshot(), p.Selects) }()
		}
		findings, hidden := checkNew(p, *rules, known, branch)
		progress.Stop()
		if sinceErr == nil { // or that says it
			noteIfNoHistory(cmd, p, findings)
		}

		result := report.Gated{Check: report.NewCheck(p.Snapshot(), p.Files(), findings, detail), Hidden: hidden}
		switch out := cmd.OutOrStdout(); format.value {
		case "json":
			err = report.JSON(out, result)
		case "sarif":
			cut, sarifErr := result.SARIF(out, p, cmd.Root().Version)
			if err = cmp.Or(sarifErr, hidden.Write(cmd.ErrOrStderr())); cut > 0 {
				note(cmd, "left out the %s that are least grave, since GitHub takes at most %d", report.Count(cut, "result"), report.MaxSARIF)
			}
		case "github":
			err = result.GitHub(out)
		default:
			if result.Summary.Files > 0 || len(findings) > 0 {
				err = result.Text(out, detail < report.WithHints)
			}
			err = cmp.Or(err, hidden.Write(out))
			if showsDoubts {
				printDoubts(out, <-doubts)
			}
		}
		return cmp.Or(err, errors.Join(p.ConfigError(), baselineErr, sinceErr, logErr), fails(findings))
	}
	return cmd
}

func printDoubts(out io.Writer, n int) {
	if n > 0 {
		fmt.Fprintf(out, "declog has %s about how to read these files; `declog init` asks you.\n", report.Count(n, "doubt"))
	}
}

// codeFlag adds --code, and returns what applies it to a project.
func codeFlag(cmd *cobra.Command) func(*project.Project) {
	code := cmd.Flags().Bool("code", false, "also search source files for citations of superseded records")
	return func(p *project.Project) {
		if p.Env.Code = *code; *code {
			p.LoadCode(cmd.Context())
		}
	}
}

// checkEverywhere checks the files that were not named too. A known finding may have moved
// from one of them, or may still be there.
func checkEverywhere(p *project.Project, rules ruleList) []analysis.Finding {
	whole := *p
	whole.Paths = nil
	return whole.Check(rules...)
}

// checkNew returns the findings that neither a baseline nor a branch's merge base has. Either may be nil.
func checkNew(p *project.Project, rules ruleList, known *baseline.File, branch *since.Branch) (fresh []analysis.Finding, hidden report.Hidden) {
	hasBaseline := known != nil && known.Exists()
	if !hasBaseline && branch == nil {
		return p.Check(rules...), hidden
	}
	fresh = checkEverywhere(p, rules)
	unselected := func(f analysis.Finding) bool { return !p.Selects(f.Path) || !rules.has(f) }

	var old []analysis.Finding
	if branch != nil {
		old, fresh = branch.Split(fresh)
		hidden.Since = &report.Since{Ref: branch.Ref, MergeBase: branch.MergeBase, Known: len(slices.DeleteFunc(slices.Clone(old), unselected))}
	}
	if hasBaseline {
		held, shown, spent := known.Entries.Hide(p.Snapshot(), p.Scope(rules), old, fresh)
		hidden.Baseline = &report.Baseline{Known: len(slices.DeleteFunc(held, unselected)), Spent: append([]history.Entry{}, spent...)}
		fresh = shown
	}
	if branch != nil {
		fresh = append(fresh, branch.Findings...)
		slices.SortStableFunc(fresh, func(a, b analysis.Finding) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start)
		})
	}
	return slices.DeleteFunc(fresh, unselected), hidden
}
