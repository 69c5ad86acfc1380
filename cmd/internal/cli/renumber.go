package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"declog/analysis/refactor"
	"declog/index/record"
)

func renumberCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "renumber ID|PATH [NUMBER]", Short: "Give a record another number, by default the next free one", Args: needs(1, 2),
		Long: "Give a record another number, in its file name, title and fields and wherever it is named, source files included.\n" +
			"Name one of two records with the same id by its PATH, or PATH:LINE.",
	}
	run := diffFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := openSound(cmd)
		if err != nil {
			return err
		}
		p.LoadCode(cmd.Context())
		r, err := p.Find(args[0])
		if err != nil {
			return err
		}
		if len(args) == 1 {
			return run(p, refactor.RenumberNext(r))
		}
		ref, ok := record.ParseRef(args[1])
		if !ok || ref.Stem != "" || ref.ID.Prefix != "" && ref.ID.Prefix != r.ID.Prefix {
			return fmt.Errorf("%q is not a number for %s", args[1], r.Label)
		}
		return run(p, refactor.Renumber(r, ref.ID.Number))
	}
	return inTurn(cmd)
}
