package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"declog/cmd/internal/report"
)

func logsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "logs", Short: "Say which logs were found, and what was left out", Args: cobra.NoArgs}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := open(cmd)
		if err != nil {
			return err
		}
		logs := report.NewLogs(p.Snapshot())
		if format.value == "json" {
			return cmp.Or(report.JSON(cmd.OutOrStdout(), logs), p.ConfigError())
		}
		return cmp.Or(logs.Text(cmd.OutOrStdout()), p.ConfigError())
	}
	return cmd
}
