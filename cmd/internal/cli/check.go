package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"declog/cmd/internal/report"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "check [PATH...]", Short: "Report the faults in every log"}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	rules := ruleFlag(cmd, "report only this rule; may repeat")
	fails := failFlag(cmd)
	todayFlag(cmd)
	verbose := cmd.Flags().BoolP("verbose", "v", false, "show hints, and every link into a missing folder")
	code := cmd.Flags().Bool("code", false, "also search source files for citations of superseded records")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		if p.Env.Code = *code; *code {
			p.LoadCode(cmd.Context())
		}
		noteIfNoLog(cmd, p)
		findings := p.Check(*rules...)
		result := report.NewCheck(p.Snapshot(), p.Files(), findings)
		if format.value == "json" {
			err = report.JSON(cmd.OutOrStdout(), result)
		} else if result.Summary.Files > 0 || len(findings) > 0 {
			err = result.Text(cmd.OutOrStdout(), *verbose || len(*rules) > 0)
		}
		return cmp.Or(err, p.ConfigError(), fails(findings))
	}
	return cmd
}
