package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"declog/cmd/internal/baseline"
	"declog/cmd/internal/report"
)

func baselineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "baseline [PATH...]", Short: "Record today's findings, so that check fails only on new ones",
		Long: "Record today's findings in " + baseline.Name + ", so that check fails only on new ones.\nEntries for paths and rules that are not checked stay as they are.",
	}
	prune := cmd.Flags().Bool("prune", false, "drop spent entries, and add none")
	rules := ruleFlag(cmd, "record only this rule; may repeat")
	loadCode := codeFlag(cmd)
	todayFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		file, err := baseline.Load(p.Root)
		if err != nil {
			return err
		}
		if *prune && !file.Exists() {
			return fmt.Errorf("there is no %s to prune; run `declog baseline`", baseline.Name)
		}
		loadCode(p)
		noteIfNoLog(cmd, p)

		findings := checkEverywhere(p, *rules)
		found := baseline.Entries(p.Snapshot(), findings)
		isKnown, inUse := baseline.Match(file.Entries, found)
		var entries []baseline.Entry
		added, spent := 0, 0
		for i, e := range file.Entries {
			if inUse[i] {
				continue
			}
			if e.CheckedBy(p, *rules) {
				spent++
			} else {
				entries = append(entries, e)
			}
		}
		for i, e := range found {
			if isKnown[i] {
				entries = append(entries, e)
			} else if !*prune && p.Selects(findings[i].Path) {
				entries = append(entries, e)
				added++
			}
		}
		if err := file.Save(entries); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %s: %d added, %d dropped.\n", baseline.Name, report.Count(len(entries), "finding"), added, spent)
		return err
	}
	return cmd
}
