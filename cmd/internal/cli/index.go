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
			if f.Log != nil && !slices.Contains(logs, f.Log) {
				logs = append(logs, f.Log)
			}
		}
		return run(p, refactor.Index(logs))
	}
	return cmd
}
