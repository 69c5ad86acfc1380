package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"declog/analysis/history"
	"declog/analysis/query"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/export"
	"declog/cmd/internal/export/forge"
	"declog/cmd/internal/export/mermaid"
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
	sourceURL := cmd.Flags().String("source-url", "", "link files to this `URL`, which may hold {commit} and {path}, and not to origin")
	diagrams := cmd.Flags().Bool("diagrams", false, "draw Mermaid diagrams with the mmdc on the PATH")
	filter := filterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		isCSV := format.value == "csv" || !cmd.Flags().Changed("format") && strings.EqualFold(filepath.Ext(*output), ".csv")
		switch info, err := os.Lstat(*output); {
		case *output == "" && !isCSV && term.IsTerminal(cmd.OutOrStdout()):
			return errors.New("name a file for the page, as in -o decisions.html")
		case record.IsMarkdown(*output) || err == nil && info.Mode().Type() == fs.ModeSymlink:
			return fmt.Errorf("%s is markdown or a symbolic link, which export does not write; name another file", *output)
		}
		options, err := newPageOptions(*sourceURL, *diagrams && !isCSV)
		if err != nil {
			return err
		}
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		noteIfNoLog(cmd, p)
		picked := filter()
		picked.Paths = p.Selects
		if err := checkStatus(p.Snapshot(), picked.Status); err != nil {
			return err
		}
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
			text, err = exportPage(cmd, p, records, options)
		case *output != "": // without the mark, Excel takes a file for one in the system's own encoding
			text = source.BOM + export.CSV(p.Snapshot(), records, exportTimeline(cmd, p))
		default:
			text = export.CSV(p.Snapshot(), records, exportTimeline(cmd, p))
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

// pageOptions are the flags that only the page has. Either may be empty.
type pageOptions struct {
	files forge.Pattern
	mmdc  mermaid.Command
}

func newPageOptions(sourceURL string, diagrams bool) (options pageOptions, err error) {
	if sourceURL != "" {
		if options.files, err = forge.Parse(sourceURL); err != nil {
			return options, fmt.Errorf("--source-url: %w", err)
		}
	}
	if diagrams {
		options.mmdc, err = mermaid.Find()
	}
	return options, err
}

// maxDrawing bounds the time for all of a page's diagrams.
const maxDrawing = 15 * time.Minute

func exportPage(cmd *cobra.Command, p *project.Project, records []*index.Record, options pageOptions) (string, error) {
	ctx := cmd.Context()
	about := export.About{Name: filepath.Base(p.Root), Stamp: "From no commit", Ignored: p.Ignored(ctx), Timeline: exportTimeline(cmd, p)}
	isShared := func(file string) bool { return !about.Ignored(file) }
	head, _ := p.Git.Head(ctx)
	commit := cmp.Or(p.Commit, head)
	if commit != "" {
		about.Stamp = stamp(ctx, p, commit, records)
		origin, _ := p.Git.Origin(ctx)
		if options.files = cmp.Or(options.files, forge.FromRemote(origin)); options.files != "" {
			paths, err := p.Git.PathsAt(ctx, commit)
			if err != nil {
				note(cmd, "the page may lack links to files: %v", err)
			}
			isShared = func(file string) bool { return paths[file] }
		}
	}
	about.SourceURL = func(file string) string {
		if options.files == "" || !isShared(file) {
			return ""
		}
		return options.files.URL(commit, file)
	}
	if options.mmdc != "" {
		drawing, cancel := context.WithTimeout(ctx, maxDrawing)
		defer cancel()
		about.Draw = func(diagram string) (string, error) { return options.mmdc.Draw(drawing, diagram) }
	}
	page, gaps, err := export.HTML(p.Snapshot(), records, about)
	noteGaps(cmd, gaps, options.files != "")
	return page, err
}

func stamp(ctx context.Context, p *project.Project, commit string, records []*index.Record) string {
	var files []string
	for _, r := range records {
		files = append(files, r.File.Path)
	}
	if changed, _ := p.Git.Uncommitted(ctx, files); p.Commit == "" && len(changed) > 0 {
		return fmt.Sprintf("Commit %.10s, with uncommitted changes", commit)
	}
	return fmt.Sprintf("Commit %.10s", commit)
}

// exportTimeline returns the records' history, or nil without a commit.
func exportTimeline(cmd *cobra.Command, p *project.Project) *history.Timeline {
	ctx := cmd.Context()
	if head, _ := p.Git.Head(ctx); head == "" {
		return nil
	}
	progress := term.ShowProgress(cmd.ErrOrStderr(), "Reading history")
	p.Progress = progress.Count
	timeline, err := p.Timeline(ctx, "")
	progress.Stop()
	if err = cmp.Or(err, p.HistoryError(ctx)); err != nil {
		note(cmd, "the export may lack history: %v", err)
	}
	return timeline
}

func noteGaps(cmd *cobra.Command, gaps export.Gaps, hasHost bool) {
	for _, gap := range gaps.Notes {
		note(cmd, "%s", gap)
	}
	if gaps.WebImages > 0 {
		note(cmd, "linked to %s on the web, since the page loads nothing", report.Count(gaps.WebImages, "image"))
	}
	if gaps.Diagrams > 0 {
		note(cmd, "left %s as source; --diagrams draws them, with mmdc from @mermaid-js/mermaid-cli", report.Count(gaps.Diagrams, "Mermaid diagram"))
	}
	if links := report.Count(gaps.FileLinks, "link"); gaps.FileLinks > 0 && hasHost {
		note(cmd, "left %s as text, for files that are missing or not committed", links)
	} else if gaps.FileLinks > 0 {
		note(cmd, "left %s to files as text; --source-url says where the files are on the web", links)
	}
}
