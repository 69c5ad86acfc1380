package cli

import (
	"github.com/spf13/cobra"

	"declog/analysis/refactor"
)

func linkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "link ID RELATION ID", Short: "Say that one record supersedes, amends or resolves another", Args: needs(3, 3),
		Long: "Write both sides of a relation between two records, in the log's own style.\n" +
			"RELATION is supersedes, amends or resolves, or superseded-by, amended-by or resolved-by.",
	}
	var link refactor.Link
	cmd.Flags().StringVar(&link.Part, "part", "", "it holds only for this `TEXT`, such as \"the retry clause\"; the rest stays as it is")
	run := diffFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if link.Type, err = refactor.ParseRelation(args[1]); err != nil {
			return err
		}
		p, err := openSound(cmd)
		if err != nil {
			return err
		}
		records, err := findAll(p, []string{args[0], args[2]})
		if err != nil {
			return err
		}
		link.From, link.To, link.InPart = records[0], records[1], cmd.Flags().Changed("part")
		return run(p, link.Write)
	}
	return inTurn(cmd)
}
