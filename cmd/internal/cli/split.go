package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

func splitCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "split FILE (--by KEY | --move ID,ID --to PATH)", Short: "Move records to other files, and rewrite their links", Args: needs(1, 1)}
	by := choiceFlag(cmd, "by", "make a file for each kind, year or domain", append([]string{""}, refactor.SplitKeys...)...)
	move := cmd.Flags().StringSlice("move", nil, "the `ID`s of the records to move")
	to := cmd.Flags().String("to", "", "the `PATH` to move them to, new or not")
	cmd.MarkFlagsOneRequired("by", "move")
	cmd.MarkFlagsMutuallyExclusive("by", "move")
	cmd.MarkFlagsRequiredTogether("move", "to")
	run := diffFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := openSound(cmd)
		if err != nil {
			return err
		}
		f := p.Snapshot().File(p.Rel(args[0]))
		if f == nil || len(f.Records) == 0 {
			return fmt.Errorf("%s is not a file of records; `declog list` shows where they are", args[0])
		}
		if by.value != "" {
			return run(p, refactor.SplitBy(f, by.value))
		}
		parts := map[*index.Record]string{}
		for _, name := range *move {
			// The file settles what another log's records of the same id would leave open.
			id, _ := record.ParseID(name)
			own := slices.DeleteFunc(slices.Clone(f.Records), func(r *index.Record) bool { return r.ID != id })
			if len(own) != 1 {
				if own, err = findAll(p, []string{name}); err != nil {
					return err
				}
			}
			parts[own[0]] = p.Rel(*to)
		}
		return run(p, refactor.Split(f, parts))
	}
	return inTurn(cmd)
}
