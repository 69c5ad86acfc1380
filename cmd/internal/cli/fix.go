package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/report"
	"declog/cmd/internal/sweep"
	"declog/cmd/internal/term"
)

func fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "fix [PATH...]", Short: "Apply the fixes that the files determine",
		Long: "Apply the fixes that the files determine, for the findings in PATH.\nWith --interactive, go through the other findings too.",
	}
	diff := cmd.Flags().Bool("diff", false, "print a patch, and write nothing")
	interactive := cmd.Flags().BoolP("interactive", "i", false, "ask about each rule and each judgment finding")
	cmd.MarkFlagsMutuallyExclusive("diff", "interactive")
	only := cmd.Flags().Bool("only", false, "change no file but those in PATH, and read none that would be skipped; for a commit hook")
	cmd.MarkFlagsMutuallyExclusive("only", "interactive")
	rules := ruleFlag(cmd, "fix only this rule, its hints too; may repeat")
	fails := failFlag(cmd)
	todayFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *interactive && (!term.IsTerminal(cmd.InOrStdin()) || !term.IsTerminal(cmd.OutOrStdout())) {
			return errors.New("--interactive needs a terminal; without one, use `declog fix` for the safe fixes and `declog review` for the rest")
		}
		named, fix := paths, analysis.FixAll
		if *only {
			named, fix = nil, analysis.FixWithin
		}
		p, err := openSound(cmd, named...)
		if err != nil {
			return err
		}
		for _, typed := range paths[len(named):] {
			p.Paths = append(p.Paths, p.Rel(typed))
		}
		noteIfNoLog(cmd, p)
		if *interactive {
			left, err := sweep.Run(cmd.Context(), p, *rules, cmd.InOrStdin(), cmd.OutOrStdout())
			return cmp.Or(err, fails(left))
		}
		fixes := fix(p.Workspace, p.Env, p.Selects, analysis.OfRules(*rules...))
		for _, remark := range fixes.Notes {
			note(cmd, "%s", remark)
		}
		if *diff {
			printDiff(cmd, fixes.Change)
			return errors.Join(fixes.Errors...)
		}
		// Safe fixes stand alone, so one file that cannot be written holds up no other.
		refused := fixes.Errors
		fixes.Files = slices.DeleteFunc(fixes.Files, func(f edit.File) bool {
			err := disk.Verify(p.Root, f)
			refused = append(refused, err)
			return err != nil
		})
		if err := disk.Apply(p.Root, fixes.Change); err != nil {
			return err
		}
		printTouched(cmd, fixes.Change)
		if err := errors.Join(refused...); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), fixSummary(fixes))
		return fails(fixes.Left)
	}
	return cmd
}

func fixSummary(fixes analysis.Outcome) string {
	left, check := 0, "declog check"
	for _, f := range fixes.Left {
		if f.Severity == analysis.Hint {
			continue
		}
		if left++; !report.Broken.Shows(f) {
			check = "declog check --verbose"
		}
	}
	summary := fmt.Sprintf("Fixed %s in %s.", report.Count(fixes.Count(), "finding"), report.Count(len(fixes.Files), "file"))
	if left > 0 {
		summary += fmt.Sprintf(" %s left for a person: see `%s`, or go through them with `declog fix --interactive`.", report.Count(left, "finding"), check)
	}
	return summary
}
