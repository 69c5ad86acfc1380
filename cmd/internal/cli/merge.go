package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"declog/analysis/edit"
	"declog/analysis/merge"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/project"
	"declog/cmd/internal/term"
)

func mergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "merge", Short: "Finish a merge, rebase or cherry-pick of the log", Args: cobra.NoArgs,
		Long: "Merge the log's conflicted files by record and by field, and part two records that took one number.\n" +
			"Run it when git stops, and after a merge, rebase or cherry-pick that git thought clean. It exits with 1 if a conflict is left.",
	}
	diff := cmd.Flags().Bool("diff", false, "print a patch, and write nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := openSound(cmd)
		if err != nil {
			return err
		}
		var outcome merge.Outcome
		change, err := p.Build(merge.Finish(&outcome), "")
		if err != nil {
			return err
		}
		say := func(line string) { fmt.Fprintln(cmd.OutOrStdout(), term.Plain(line)) }
		if *diff {
			say = func(line string) { note(cmd, "%s", line) }
			printDiff(cmd, change)
		} else if err := disk.Apply(p.Root, change); err != nil {
			return err
		} else if len(change.Files) > 0 {
			printTouched(cmd, change)
		}
		for _, line := range mergeReport(p, change, outcome) {
			say(line)
		}
		if outcome.Conflicts != nil {
			return errFindings
		}
		return nil
	}
	return inTurn(cmd)
}

func mergeReport(p *project.Project, change edit.Change, outcome merge.Outcome) (lines []string) {
	if len(change.Files)+len(outcome.Conflicts) == 0 {
		lines = append(lines, "Nothing to merge.")
	}
	for _, remark := range change.Notes {
		lines = append(lines, "note: "+remark)
	}
	if outcome.Older != nil {
		lines = append(lines, "note: two records shared "+strings.Join(outcome.Older, ", ")+" before this merge; `declog renumber PATH` parts them")
	}
	for _, conflict := range outcome.Conflicts {
		lines = append(lines, "conflict: "+conflict)
	}
	if len(outcome.Resolved) == 0 {
		return lines
	}
	add := "Next: git add"
	for _, file := range outcome.Resolved {
		add += " " + shellWord(p.Typed(file))
	}
	return append(lines, add)
}

// shellWord quotes a path, if it must be, for a command that the user will paste.
func shellWord(file string) string {
	if strings.HasPrefix(file, "-") || strings.HasPrefix(file, ":") { // git would take it for an option or a pattern
		file = "./" + file
	}
	if strings.ContainsFunc(file, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("./_-", r)
	}) {
		return "'" + strings.ReplaceAll(file, "'", `'\''`) + "'"
	}
	return file
}
