package cli

import "github.com/spf13/cobra"

func mcpCommand(string) *cobra.Command { return nil }
