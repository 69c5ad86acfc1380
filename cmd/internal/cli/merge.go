package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func mergeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "merge", Short: "Finish a merge, rebase or cherry-pick of the log", Args: cobra.NoArgs, Hidden: true,
		RunE: func(*cobra.Command, []string) error { return errors.New("merge is not implemented") },
	}
}
