package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/cmd/internal/sweep"
	"declog/cmd/internal/term"
	"declog/index/config"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use: "init", Short: "Say what was found, ask what is in doubt, and save the answers", Args: cobra.NoArgs,
		Long: "Say what was found, ask what is in doubt, and save the answers in " + config.Name + ".\n" +
			"Then offer the safe fixes and a baseline. With no terminal, print the questions and write nothing.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := openSound(cmd)
			if err != nil {
				return err
			}
			in, out := cmd.InOrStdin(), cmd.OutOrStdout()
			for _, log := range query.Logs(p.Snapshot()) {
				fmt.Fprintln(out, "Found", term.Plain(log.String()))
			}
			if term.IsTerminal(in) && term.IsTerminal(out) {
				return sweep.Init(cmd.Context(), p, in, out)
			}
			doubts := report.NewDoubts(p.Snapshot())
			switch {
			case len(doubts) > 0:
				fmt.Fprintln(out, "\nIn doubt:")
				doubts.Text(out)
				fmt.Fprintln(out, "\nNothing was written. Answer in a terminal, or take an answer's config from `declog logs --format json`.")
			case len(p.Snapshot().Logs()) == 0:
				fmt.Fprintln(out, "No decision log was found. Start one with `declog new TITLE`.")
			default:
				fmt.Fprintln(out, "Nothing is in doubt. `declog check` shows what is broken.")
			}
			return nil
		},
	}
}
