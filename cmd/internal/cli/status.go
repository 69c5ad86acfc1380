package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"declog/analysis/refactor"
)

func statusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "status ID STATUS", Short: "Set a record's status", Args: needs(2, 2),
		Long: "Set a record's status, and update the indexes.\n" +
			"Accepting a record ends what it supersedes and resolves. Accepting or rejecting an RFC drafts its ADR.",
	}
	by := cmd.Flags().String("by", "", "with superseded or resolved, the `ID` of the record that does so")
	run := diffFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := openSound(cmd)
		if err != nil {
			return err
		}
		r, err := p.Find(args[0])
		if err != nil {
			return err
		}
		if *by == "" {
			return run(p, refactor.Status(r, args[1], p.Env.User))
		}
		other, err := p.Find(*by)
		if err != nil {
			return err
		}
		relation, ok := refactor.EndedBy(args[1])
		if !ok {
			return errors.New("--by goes only with superseded or resolved")
		}
		return run(p, refactor.Relate(other, relation, r))
	}
	return inTurn(cmd)
}
