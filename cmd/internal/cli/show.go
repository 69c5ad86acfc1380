package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis/navigate"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index"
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
			s, palette := p.Snapshot(), term.PaletteFor(cmd.OutOrStdout())
			text, err := s.Text(r.File.Path)
			if err != nil {
				return err
			}
			locator := report.NewLocator(s)
			name := func(r *index.Record) string {
				return term.Plain(fmt.Sprintf("%s: %s (%s, %s:%d)", r.Label, r.Title, navigate.Standing(r), r.File.Path, locator.Line(r.Location())))
			}
			lines := []string{
				palette.Paint(term.Bold, term.Plain(r.Label+": "+r.Title)),
				term.Plain(fmt.Sprintf("%s · %s:%d", strings.Join(navigate.Facts(s, r), " · "), r.File.Path, locator.Line(r.Location()))),
			}
			for _, edge := range s.Edges(r) {
				lines = append(lines, navigate.Phrase(edge)+" "+name(edge.To))
			}
			if chain := s.Chain(r); len(chain) > 1 {
				lines = append(lines, "The chain ends at "+name(chain[len(chain)-1]))
			}
			lines = append(lines, "", term.PlainLines(strings.TrimPrefix(r.Span.Trim(text).In(text), "\uFEFF")))
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
			return p.ConfigError()
		},
	}
}
