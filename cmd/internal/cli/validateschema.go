package cli

import (
	"github.com/spf13/cobra"

	"declog/cmd/internal/report"
	"declog/cmd/internal/wiki"
	"declog/index/config"
)

func validateSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "validate-schema --wiki-path DIR", Short: "Validate a wiki's decisions, rules and events against its typed schema", Args: cobra.NoArgs}
	dir := cmd.Flags().String("wiki-path", "", "the wiki's folder, `DIR`")
	schemaFile := cmd.Flags().String("schema-path", "", "read the schema from `FILE` instead of DIR/"+config.WikiSchema)
	format := choiceFlag(cmd, "format", "output format", "json", "table")
	_ = cmd.MarkFlagRequired("wiki-path")
	_ = cmd.MarkFlagDirname("wiki-path")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		result, err := wiki.Validate(*dir, *schemaFile)
		if err != nil {
			return err
		}
		if result.Passed() && result.Summary.Valid == 0 {
			note(cmd, "found no decision, rule or event in %s; they belong in PROJECT/decisions, PROJECT/rules and PROJECT/history", *dir)
		}
		if format.value == "table" {
			err = result.Table(cmd.OutOrStdout())
		} else {
			err = report.JSON(cmd.OutOrStdout(), result)
		}
		if err == nil && !result.Passed() {
			return errFindings
		}
		return err
	}
	return cmd
}
