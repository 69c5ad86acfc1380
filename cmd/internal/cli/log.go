package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
)

func logCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "log [ID]", Short: "Tell how the records changed, commit by commit", Args: needs(0, 1)}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	since := cmd.Flags().String("since", "", "tell only of the commits after a ref, or from a day on: `REF|DATE`")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "show every rewritten word")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := open(cmd)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		progress := term.ShowProgress(cmd.ErrOrStderr(), "Reading history")
		p.Progress = progress.Count
		events, err := p.Events(cmd.Context(), append(args, "")[0], *since)
		if progress.Stop(); err != nil {
			return err
		}
		if err := p.HistoryError(cmd.Context()); err != nil {
			note(cmd, "earlier changes may be missing: %v", err)
		}
		switch out := cmd.OutOrStdout(); {
		case format.value == "json":
			err = report.JSON(out, report.NewEventLog(events))
		case len(events) == 0:
			_, err = fmt.Fprintln(out, "No committed change.")
		default:
			err = report.LogText(out, events, *verbose)
		}
		return cmp.Or(err, p.ConfigError())
	}
	return cmd
}
