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
	filter := filterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		picked := filter()
		picked.Paths = p.Selects
		list := report.NewList(p.Snapshot(), query.List(p.Snapshot(), picked))
		if format.value == "json" {
			return cmp.Or(report.JSON(cmd.OutOrStdout(), list), p.ConfigError())
		}
		return cmp.Or(list.Text(cmd.OutOrStdout()), p.ConfigError())
	}
	return cmd
}

// filterFlags adds the flags that pick records, and returns what reads them.
func filterFlags(cmd *cobra.Command) func() query.Filter {
	var f query.Filter
	kind := kindFlag(cmd, "only records of this kind")
	cmd.Flags().StringVar(&f.Status, "status", "", "only records with this status, or in this state: in-force, open, ended or unknown")
	cmd.Flags().StringVar(&f.Tag, "tag", "", "only records with this tag, topic or domain")
	cmd.Flags().StringVar(&f.Owner, "owner", "", "only records whose owner has this `NAME` in it")
	return func() query.Filter {
		f.Kind = record.Kind(kind.value)
		return f
	}
}

func kindFlag(cmd *cobra.Command, usage string) *choice {
	kinds := []string{""}
	for _, kind := range record.Kinds {
		kinds = append(kinds, string(kind))
	}
	return choiceFlag(cmd, "kind", usage, kinds...)
}
