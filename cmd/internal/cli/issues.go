package cli

import "github.com/spf13/cobra"

func issuesCommand() *cobra.Command { return nil }
