package cli

import "github.com/spf13/cobra"

func auditCommand() *cobra.Command { return nil }
