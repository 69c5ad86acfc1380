package cli

import "github.com/spf13/cobra"

func showCommand() *cobra.Command { return nil }
