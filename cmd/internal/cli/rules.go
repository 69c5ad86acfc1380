package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"declog/analysis"
)

func rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rules [NAME]", Short: "List the rules, or explain one", Args: needs(0, 1), ValidArgs: analysis.RuleNames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				rule, err := analysis.FindRule(args[0])
				if err == nil {
					fmt.Fprintf(cmd.OutOrStdout(), "%s (%s, %s)\n\n%s\n\n%s", rule.Name, rule.Default(), rule.Category, rule.Summary, rule.Doc())
				}
				return err
			}
			out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, rule := range analysis.Rules() {
				fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", rule.Name, rule.Default(), rule.Category, rule.Summary)
			}
			return out.Flush()
		},
	}
}
