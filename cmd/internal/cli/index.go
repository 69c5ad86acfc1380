package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"declog/analysis/refactor"
	"declog/index"
)

func indexCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "index [PATH...]", Short: "Write or refresh the index of each log"}
	run := diffFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		var logs []*index.Log
		for _, f := range p.Files() {
			for _, log := range refactor.LogsOf(p.Snapshot(), f) {
				if !slices.Contains(logs, log) {
					logs = append(logs, log)
				}
			}
		}
		return run(p, refactor.Index(logs, p.Paths...))
	}
	return cmd
}
