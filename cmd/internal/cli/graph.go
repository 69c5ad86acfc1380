package cli

import (
	"cmp"
	"fmt"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"declog/analysis/graph"
	"declog/cmd/internal/report"
	"declog/index"
)

// mermaidLimit is Mermaid's default maxTextSize.
const mermaidLimit = 50_000

func graphCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "graph [ID]", Short: "Draw what supersedes, amends and resolves what", Args: needs(0, 1)}
	format := choiceFlag(cmd, "format", "output format", "mermaid", "dot", "json")
	related := cmd.Flags().Bool("related", false, "leave out the records that have no relation")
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
		g := graph.Of(p.Snapshot(), around)
		if *related {
			g = g.Related()
		}
		switch format.value {
		case "json":
			err = report.JSON(cmd.OutOrStdout(), report.NewGraph(p.Snapshot(), g))
		case "dot":
			_, err = fmt.Fprint(cmd.OutOrStdout(), g.DOT())
		default:
			text := g.Mermaid()
			if _, err = fmt.Fprint(cmd.OutOrStdout(), text); len(utf16.Encode([]rune(text))) > mermaidLimit {
				advice := "name an ID, or use --format dot"
				if len(g.Related().Nodes) < len(g.Nodes) {
					advice = "try --related, " + advice
				}
				note(cmd, "Mermaid draws no graph of over 50,000 characters, as this is; %s", advice)
			}
		}
		return cmp.Or(err, p.ConfigError())
	}
	return cmd
}
