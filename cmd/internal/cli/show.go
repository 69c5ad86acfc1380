package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index/source"
)

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show ID", Short: "Print a record with its relations", Args: needs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := open(cmd)
			if err != nil {
				return err
			}
			r, err := p.Find(args[0])
			if err != nil {
				return err
			}
			d, err := query.Show(p.Snapshot(), r)
			if err != nil {
				return err
			}
			locator := report.NewLocator(p.Snapshot())
			place := func(r query.Record) string { return fmt.Sprintf("%s:%d", r.Location.Path, locator.Line(r.Location)) }
			name := func(r query.Record) string {
				return term.Plain(fmt.Sprintf("%s: %s (%s, %s)", r.ID, r.Title, cmp.Or(r.Standing, r.StatusOrState), place(r)))
			}
			facts := slices.DeleteFunc([]string{cmp.Or(d.Standing, d.StatusOrState), d.Date, d.Owner, place(d.Record)}, func(fact string) bool { return fact == "" })
			lines := []string{
				term.PaletteFor(cmd.OutOrStdout()).Paint(term.Bold, term.Plain(d.ID+": "+d.Title)),
				term.Plain(strings.Join(facts, " · ")),
			}
			if d.Caveat != "" {
				lines = append(lines, term.Plain(d.Caveat))
			}
			progress := term.ShowProgress(cmd.ErrOrStderr(), "Reading history")
			p.Progress = progress.Count
			dates := p.Dates(r)
			if progress.Stop(); dates.String() != "" {
				lines = append(lines, "In git: "+dates.String())
			}
			if err := p.HistoryError(cmd.Context()); err != nil && dates.Added.ID == "" {
				note(cmd, "cannot tell when it was added: %v", err)
			}
			for _, other := range d.Related {
				lines = append(lines, other.Phrase+" "+name(other.Record))
			}
			if len(d.Chain) > 1 {
				lines = append(lines, "The chain ends at "+name(d.Chain[len(d.Chain)-1]))
			}
			lines = append(lines, "", term.PlainLines(source.Range(0, len(d.Text)).Trim(d.Text).In(d.Text)))
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
			return p.ConfigError()
		},
	}
}
