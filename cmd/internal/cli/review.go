package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"declog/analysis/review"
	"declog/cmd/internal/term"
)

func reviewCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "review [PATH...]", Short: "Print a markdown report for a planning round"}
	todayFlag(cmd)
	spotChecks := cmd.Flags().Int("spot-checks", review.DefaultSpotChecks, "hold `N` accepted records against the code")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *spotChecks < 0 {
			return errors.New("--spot-checks takes 0 or more")
		}
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		fmt.Fprint(cmd.OutOrStdout(), term.PlainLines(review.Report(p.Snapshot(), p.Env, p.Files(), *spotChecks)))
		return p.ConfigError()
	}
	return cmd
}
