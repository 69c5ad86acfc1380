package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"declog/analysis/review"
	"declog/cmd/internal/since"
	"declog/cmd/internal/term"
)

func reviewCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "review [PATH...]", Short: "Print a markdown report for a planning round"}
	todayFlag(cmd)
	spotChecks := cmd.Flags().Int("spot-checks", review.DefaultSpotChecks, "hold `N` accepted records against the code")
	when := cmd.Flags().String("since", "", fmt.Sprintf("tell what changed after a ref, or from a day on: `REF|DATE` (default %d days ago)", review.DefaultDays))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *spotChecks < 0 {
			return errors.New("--spot-checks takes 0 or more")
		}
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		progress := term.ShowProgress(cmd.ErrOrStderr(), "Reviewing")
		defer progress.Stop()
		p.Progress = progress.Count
		options := review.Options{SpotChecks: *spotChecks, Since: cmp.Or(*when, review.DefaultSince(p.Env.Today))}
		if options.Changes, options.NoHistory = since.Changes(cmd.Context(), p, options.Since); options.NoHistory != nil && *when != "" {
			return options.NoHistory
		}
		files := p.Files()
		p.LoadCode(cmd.Context())
		options.Findings = p.CheckFiles(files)
		text := review.Write(p.Snapshot(), p.Env, files, options)
		if progress.Stop(); options.NoHistory == nil { // or the review says it
			noteIfNoHistory(cmd, p, nil)
		}
		fmt.Fprint(cmd.OutOrStdout(), term.PlainLines(text))
		return p.ConfigError()
	}
	return cmd
}
