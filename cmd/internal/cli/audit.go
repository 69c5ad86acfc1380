package cli

import (
	"io"

	"github.com/spf13/cobra"

	"declog/cmd/internal/audit"
	"declog/cmd/internal/report"
)

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "audit", Short: "Gather evidence on business rules in the repository, or on which documents to keep", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(auditLeaksCommand(), auditDocsCommand())
	return cmd
}

func auditLeaksCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "leaks [PATH...]", Short: "Find business rules that belong in the team's wiki"}
	var options audit.LeakOptions
	cmd.Flags().StringVar(&options.Since, "since", "", "audit only the files that changed since this `REF`")
	cmd.Flags().StringVar(&options.Wiki, "wiki", "", "read this `FOLDER` as the wiki, in place of wiki_path")
	block := cmd.Flags().Bool("block", false, "exit with 1 if there are findings")
	write := auditFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		result, err := audit.Leaks(cmd.Context(), p, options)
		if err != nil {
			return err
		}
		if err := write(result); err != nil || !*block || len(result.Findings) == 0 {
			return err
		}
		return errFindings
	}
	return cmd
}

func auditDocsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "docs [PATH...]", Short: "Ask whether each document earns its upkeep",
		Long: "Ask whether each document earns its upkeep.\nWith no PATH, take the uncommitted markdown.",
	}
	recursive := cmd.Flags().BoolP("recursive", "r", false, "take the subfolders of a folder too")
	write := auditFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		result, err := audit.Docs(cmd.Context(), p, *recursive)
		if err != nil {
			return err
		}
		return write(result)
	}
	return cmd
}

type auditReport interface{ Text(io.Writer) error }

// auditFormatFlag adds --format, and returns what writes a report in it.
func auditFormatFlag(cmd *cobra.Command) func(auditReport) error {
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	return func(result auditReport) error {
		if format.value == "json" {
			return report.JSON(cmd.OutOrStdout(), result)
		}
		return result.Text(cmd.OutOrStdout())
	}
}
