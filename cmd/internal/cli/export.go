package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis/query"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/export"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "export [PATH...]", Short: "Write the records as one web page, or as a spreadsheet"}
	format := choiceFlag(cmd, "format", "output format; csv if FILE ends in .csv", "html", "csv")
	output := cmd.Flags().StringP("output", "o", "", "write to `FILE`, and not to standard output")
	filter := filterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		isCSV := format.value == "csv" || !cmd.Flags().Changed("format") && strings.EqualFold(filepath.Ext(*output), ".csv")
		switch info, err := os.Lstat(*output); {
		case *output == "" && !isCSV && term.IsTerminal(cmd.OutOrStdout()):
			return errors.New("name a file for the page, as in -o decisions.html")
		case record.IsMarkdown(*output) || err == nil && info.Mode().Type() == fs.ModeSymlink:
			return fmt.Errorf("%s is markdown or a symbolic link, which export does not write; name another file", *output)
		}
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		picked := filter()
		picked.Paths = p.Selects
		records, drafts, err := export.WithoutDrafts(p.Snapshot(), query.List(p.Snapshot(), picked))
		if err != nil {
			return err
		}
		for _, file := range drafts {
			note(cmd, "left out %s, whose front matter says that it is a draft", file)
		}
		if n := export.Withheld(p.Snapshot(), records); n > 0 {
			note(cmd, "left out all but the id of %s", report.Count(n, "related record"))
		}
		var text string
		switch {
		case !isCSV:
			text, err = exportPage(cmd, p, records)
		case *output != "": // without the mark, Excel takes a file for one in the system's own encoding
			text = source.BOM + export.CSV(p.Snapshot(), records)
		default:
			text = export.CSV(p.Snapshot(), records)
		}
		if err == nil && *output != "" {
			err = disk.WriteOutput(p.Root, *output, text)
		} else if err == nil {
			_, err = fmt.Fprint(cmd.OutOrStdout(), text)
		}
		return err
	}
	return cmd
}

func exportPage(cmd *cobra.Command, p *project.Project, records []*index.Record) (string, error) {
	ctx, about := cmd.Context(), export.About{Name: filepath.Base(p.Root), Stamp: "From no commit", Ignored: p.Ignored(cmd.Context())}
	if head, _ := p.Git.Head(ctx); head != "" {
		about.Stamp = fmt.Sprintf("Commit %.10s", cmp.Or(p.Commit, head))
		var files []string
		for _, r := range records {
			files = append(files, r.File.Path)
		}
		if changed, _ := p.Git.Uncommitted(ctx, files); p.Commit == "" && len(changed) > 0 {
			about.Stamp += ", with uncommitted changes"
		}
		progress := term.ShowProgress(cmd.ErrOrStderr(), "Reading history")
		p.Progress = progress.Count
		timeline, err := p.Timeline(ctx, "")
		progress.Stop()
		if about.Timeline, err = timeline, cmp.Or(err, p.HistoryError(ctx)); err != nil {
			note(cmd, "the page may lack history: %v", err)
		}
	}
	page, leftOut, err := export.HTML(p.Snapshot(), records, about)
	for _, file := range leftOut {
		note(cmd, "left out %s, which is missing, too large, ignored by git, outside the workspace or not an image", file)
	}
	return page, err
}
