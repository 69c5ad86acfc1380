package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
)

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "search WORDS...", Short: "Find what was decided about something", Args: needs(1, -1),
		Long: "Find the records that match some words or a question, best first.\n" +
			"Records in force go before those that have ended, whose matches count for their successors.",
	}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	filter := filterFlags(cmd)
	limit := cmd.Flags().Uint16("limit", 10, "show at most `N` records; 0 shows them all")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		words := strings.Join(args, " ")
		if strings.TrimSpace(words) == "" {
			return errors.New("give some words to look for; `declog list` shows every record")
		}
		p, err := open(cmd)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		s := p.Snapshot()
		if err := checkStatus(s, filter().Status); err != nil {
			return err
		}
		hits := report.NewLocator(s).Hits(new(query.Searcher).Search(s, words, filter()), int(*limit))
		if format.value == "json" {
			return cmp.Or(report.JSON(cmd.OutOrStdout(), hits), p.ConfigError())
		}
		if hits.Total == 0 && len(s.Logs()) > 0 {
			note(cmd, "no record matches %q", words)
		}
		return cmp.Or(hits.Text(cmd.OutOrStdout()), p.ConfigError())
	}
	return cmd
}
