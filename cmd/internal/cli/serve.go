package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"declog/lsp"
)

func serveCommand(version string) *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Short: "Run the language server on standard input and output", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			serverPace.keep()
			err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), version)
			if errors.Is(err, lsp.ErrNoShutdown) { // LSP asks for exit code 1
				note(cmd, "%v", err)
				return errFindings
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "accepted for clients that pass it; there is no other transport")
	cmd.Flags().Int("clientProcessId", 0, "accepted for clients that pass it; the server ends when its input closes")
	return cmd
}
