package cli

import (
	"os"

	"github.com/spf13/cobra"

	"declog/cmd/internal/mcp"
)

func mcpCommand(version string) *cobra.Command {
	cmd := &cobra.Command{Use: "mcp [FOLDER]", Short: "Serve a workspace to a coding assistant, over MCP on stdio", Args: needs(0, 1)}
	options := mcp.Options{Version: version}
	cmd.Flags().BoolVar(&options.AllowWrites, "allow-writes", false, "add the tools that change files: fix, new_record and set_status")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			if err := os.Chdir(args[0]); err != nil {
				return err
			}
		}
		return mcp.Serve(cmd.Context(), options)
	}
	return cmd
}
