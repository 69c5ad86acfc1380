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

		entries, added, spent := file.Entries.Update(p.Snapshot(), p.Scope(*rules), checkEverywhere(p, *rules), !*prune)
		if err := file.Save(entries); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %s: %d added, %d dropped.\n", baseline.Name, report.Count(len(entries), "finding"), added, spent)
		return err
	}
	return cmd
}
