package cli

import "github.com/spf13/cobra"

func validateSchemaCommand() *cobra.Command { return nil }
