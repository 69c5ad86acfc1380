package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
)

func whyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "why PATH...", Short: "List the records in force that govern some paths, and the options rejected", Args: needs(1, -1)}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		var files []string
		for _, typed := range paths {
			file := p.Rel(typed)
			if !filepath.IsLocal(file) {
				return fmt.Errorf("%s is outside the workspace %s", typed, p.Root)
			}
			files = append(files, file)
		}
		p.LoadCodeIn(cmd.Context(), files)
		why := report.NewLocator(p.Snapshot()).Why(files, new(query.Searcher).Why(p.Snapshot(), files...))
		if format.value == "json" {
			return cmp.Or(report.JSON(cmd.OutOrStdout(), why), p.ConfigError())
		}
		return cmp.Or(why.Text(cmd.OutOrStdout()), p.ConfigError())
	}
	return cmd
}
