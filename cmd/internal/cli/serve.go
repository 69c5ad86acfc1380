package cli

import "github.com/spf13/cobra"

func serveCommand(string) *cobra.Command { return nil }
