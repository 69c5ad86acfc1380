package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index/record"
)

func whyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "why PATH...", Short: "List the records in force that govern a path", Args: needs(1, -1)}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		p.LoadCode(cmd.Context())
		type governing struct {
			report.Record
			Reasons []string `json:"reasons"`
		}
		type governed struct {
			Path    string      `json:"path"`
			Records []governing `json:"records"`
		}
		var answers []governed
		locator := report.NewLocator(p.Snapshot())
		for _, typed := range paths {
			answer := governed{Path: p.Rel(typed), Records: []governing{}}
			if !filepath.IsLocal(answer.Path) {
				return fmt.Errorf("%s is outside the workspace %s", typed, p.Root)
			}
			for _, reason := range query.Why(p.Snapshot(), answer.Path) {
				answer.Records = append(answer.Records, governing{locator.Record(reason.Record), reason.How})
			}
			answers = append(answers, answer)
		}
		out := cmd.OutOrStdout()
		if format.value == "json" {
			return cmp.Or(report.JSON(out, map[string]any{"version": 1, "paths": answers}), p.ConfigError())
		}
		for _, answer := range answers {
			fmt.Fprintln(out, term.PaletteFor(out).Paint(term.Bold, term.Plain(answer.Path)))
			if len(answer.Records) == 0 {
				fmt.Fprintln(out, "  No record in force governs it.")
			}
			for _, r := range answer.Records {
				caveat := ""
				if r.State == string(record.Unknown) {
					caveat = fmt.Sprintf("of unknown state, %q, ", r.Status)
				} else if r.Standing != "" {
					caveat = r.Standing + ", "
				}
				fmt.Fprintf(out, "  %s\n    %s\n", term.Plain(fmt.Sprintf("%s: %s (%s%s:%d)", r.ID, r.Title, caveat, r.Path, r.Line)), term.Plain(strings.Join(r.Reasons, "; ")))
			}
		}
		return p.ConfigError()
	}
	return cmd
}
