package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/index/record"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list [PATH...]", Short: "List the records"}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	kind := kindFlag(cmd, "list only records of this kind")
	status := cmd.Flags().String("status", "", "list only records with this status, or in this state: in-force, open, ended or unknown")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		list := report.NewList(p.Snapshot(), query.List(p.Snapshot(), query.Filter{Kind: record.Kind(kind.value), Status: *status, Paths: p.Selects}))
		if format.value == "json" {
			return cmp.Or(report.JSON(cmd.OutOrStdout(), list), p.ConfigError())
		}
		return cmp.Or(list.Text(cmd.OutOrStdout()), p.ConfigError())
	}
	return cmd
}

func kindFlag(cmd *cobra.Command, usage string) *choice {
	kinds := []string{""}
	for _, kind := range record.Kinds {
		kinds = append(kinds, string(kind))
	}
	return choiceFlag(cmd, "kind", usage, kinds...)
}
