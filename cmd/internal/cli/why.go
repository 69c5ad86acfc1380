package cli

import "github.com/spf13/cobra"

func whyCommand() *cobra.Command { return nil }
