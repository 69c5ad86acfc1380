package cli

import "github.com/spf13/cobra"

func baselineCommand() *cobra.Command { return nil }
