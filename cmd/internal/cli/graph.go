package cli

import "github.com/spf13/cobra"

func graphCommand() *cobra.Command { return nil }
