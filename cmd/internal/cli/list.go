package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/index"
	"declog/index/record"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list [PATH...]", Short: "List the records"}
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	filter := filterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		p, err := open(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		picked := filter()
		picked.Paths = p.Selects
		if err := checkStatus(p.Snapshot(), picked.Status); err != nil {
			return cmp.Or(p.ConfigError(), err)
		}
		list := report.NewList(p.Snapshot(), query.List(p.Snapshot(), picked))
		if format.value == "json" {
			return cmp.Or(report.JSON(cmd.OutOrStdout(), list), p.ConfigError())
		}
		return cmp.Or(list.Text(cmd.OutOrStdout()), p.ConfigError())
	}
	return cmd
}

// filterFlags adds the flags that pick records, and returns what reads them.
func filterFlags(cmd *cobra.Command) func() query.Filter {
	var f query.Filter
	kind := kindFlag(cmd, "only records of this kind")
	cmd.Flags().StringVar(&f.Status, "status", "", "only records with this status, or in this state: in-force, open, ended or unknown")
	cmd.Flags().StringVar(&f.Tag, "tag", "", "only records with this tag, topic or domain")
	cmd.Flags().StringVar(&f.Owner, "owner", "", "only records whose owner has this `NAME` in it")
	return func() query.Filter {
		f.Kind = record.Kind(kind.value)
		return f
	}
}

// checkStatus refuses a --status that no record has, unless it is a state or a meaning, which one may have tomorrow.
func checkStatus(s index.Snapshot, status string) error {
	word := strings.ToLower(strings.ReplaceAll(status, " ", "-"))
	isState := slices.Contains([]record.State{record.InForce, record.Open, record.Ended, record.Unknown}, record.State(word))
	if word == "" || isState || slices.Contains(record.Meanings, record.Meaning(word)) || len(query.List(s, query.Filter{Status: status})) > 0 {
		return nil
	}
	inUse := map[string]bool{}
	for _, r := range s.Records() {
		inUse[strings.ToLower(r.Status.Word)] = true
	}
	delete(inUse, "")
	return fmt.Errorf("no record has the status %q; choose a state (in-force, open, ended, unknown) or a word in use (%s)",
		status, cmp.Or(strings.Join(slices.Sorted(maps.Keys(inUse)), ", "), "none"))
}

func kindFlag(cmd *cobra.Command, usage string) *choice {
	kinds := []string{""}
	for _, kind := range record.Kinds {
		kinds = append(kinds, string(kind))
	}
	return choiceFlag(cmd, "kind", usage, kinds...)
}
