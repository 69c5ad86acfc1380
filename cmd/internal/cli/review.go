package cli

import "github.com/spf13/cobra"

func reviewCommand() *cobra.Command { return nil }
