package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis"
	"declog/analysis/query"
	"declog/analysis/refactor"
	"declog/cmd/internal/project"
	"declog/index"
	"declog/index/record"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "new TITLE", Short: "Write a record with the next number, in the log's own shape", Args: needs(1, 1)}
	var spec refactor.Spec
	kind := kindFlag(cmd, "the kind of record; by default, a decision")
	cmd.Flags().StringVar(&spec.Log, "log", "", "the log, or the folder or file in one, to write to")
	cmd.Flags().StringVar(&spec.Status, "status", "", "its status")
	cmd.Flags().StringVar(&spec.Owner, "owner", "", "its owner, where the log names one; by default, git's user.name")
	supersedes := cmd.Flags().StringSlice("supersedes", nil, "the `ID` of a record that it supersedes; may repeat")
	resolves := cmd.Flags().StringSlice("resolves", nil, "the `ID` of a question that it resolves; may repeat")
	amends := cmd.Flags().StringSlice("amends", nil, "the `ID` of a record that it amends, which stays in force; may repeat")
	cmd.Flags().StringVar(&spec.Part, "part", "", "supersede or resolve only this `TEXT`, such as \"the retry clause\"")
	run := diffFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := openSound(cmd)
		if err != nil {
			return err
		}
		if spec.Title, spec.Kind = args[0], record.Kind(kind.value); spec.Log != "" {
			spec.Log = p.Rel(spec.Log)
		}
		if spec.Owner == "" {
			spec.Owner = p.Env.User()
		}
		if spec.Supersedes, err = findAll(p, *supersedes); err != nil {
			return err
		}
		if spec.Resolves, err = findAll(p, *resolves); err != nil {
			return err
		}
		if spec.Amends, err = findAll(p, *amends); err != nil {
			return err
		}
		if cmd.Flags().Changed("part") && strings.TrimSpace(spec.Part) == "" {
			return errors.New("--part needs the words that say which part")
		}
		return run(p, analysis.NewRecord(spec, new(query.Searcher)))
	}
	return inTurn(cmd)
}

func findAll(p *project.Project, ids []string) (records []*index.Record, err error) {
	for _, id := range ids {
		r, err := p.Find(id)
		if err != nil {
			return nil, err
		}
		records = append(records, r)
	}
	return records, nil
}
