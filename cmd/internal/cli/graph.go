package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"declog/analysis/graph"
	"declog/cmd/internal/report"
	"declog/index"
)

func graphCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "graph [ID]", Short: "Draw what supersedes, amends and resolves what", Args: needs(0, 1)}
	format := choiceFlag(cmd, "format", "output format", "mermaid", "dot", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := open(cmd)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		var around *index.Record
		if len(args) == 1 {
			if around, err = p.Find(args[0]); err != nil {
				return err
			}
		}
		switch g := graph.Of(p.Snapshot(), around); format.value {
		case "json":
			err = report.JSON(cmd.OutOrStdout(), report.NewGraph(p.Snapshot(), g))
		case "dot":
			_, err = fmt.Fprint(cmd.OutOrStdout(), g.DOT())
		default:
			_, err = fmt.Fprint(cmd.OutOrStdout(), g.Mermaid())
		}
		return cmp.Or(err, p.ConfigError())
	}
	return cmd
}
