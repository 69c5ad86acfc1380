package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/project"
	"declog/cmd/internal/term"
	"declog/index/config"
)

// open indexes the workspace for a command, honouring its --today and --at flags if it has them.
// It leaves mistakes in the configuration for the command to return once it has done what it can.
func open(cmd *cobra.Command, paths ...string) (*project.Project, error) {
	commandPace.keep()
	p, err := openProject(cmd, paths)
	if err != nil {
		return nil, err
	}
	if flag := cmd.Flags().Lookup("today"); flag != nil && flag.Changed {
		p.Env.Today = flag.Value.(*day).Time
	}
	unread := p.Snapshot().UnreadableDirs()
	for _, dir := range slices.Sorted(maps.Keys(unread)) {
		if p.Selects(dir) {
			note(cmd, "skipped a folder: %v", unread[dir])
		}
	}
	return p, nil
}

func openProject(cmd *cobra.Command, paths []string) (*project.Project, error) {
	if flag := cmd.Flags().Lookup("at"); flag != nil && flag.Changed {
		return project.OpenAt(cmd.Context(), flag.Value.String(), paths...) // git ends with this process
	}
	return project.Open(cmd.Context(), paths...)
}

// withAt gives a command the --at flag, which open reads.
func withAt(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String("at", "", "answer for a commit, or for the end of a day: `REF|DATE`")
	return cmd
}

// openSound is open for a command that must not act on a configuration with mistakes.
func openSound(cmd *cobra.Command, paths ...string) (*project.Project, error) {
	p, err := open(cmd, paths...)
	if err != nil {
		return nil, err
	}
	return p, p.ConfigError()
}

// note writes a remark to standard error.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "declog:", term.PlainLines(fmt.Sprintf(format, args...)))
}

// noteIfNoLog says where declog looked, if it found nothing to check there.
func noteIfNoLog(cmd *cobra.Command, p *project.Project) {
	if len(p.Snapshot().Logs()) == 0 {
		note(cmd, "found no decision log in %s. Name one in %s, as in \"logs: [docs/decisions]\", or start one with `declog init`.", p.Root, config.Name)
	}
}

// noteIfNoHistory says why dead paths may lack the names that they were moved to, and undated records an age.
func noteIfNoHistory(cmd *cobra.Command, p *project.Project, findings []analysis.Finding) {
	namesDeadPath := func(f analysis.Finding) bool {
		return f.Rule.Name == "broken-link" || f.Rule.Name == "dead-file-reference"
	}
	var unknown []string
	if slices.ContainsFunc(findings, namesDeadPath) {
		unknown = append(unknown, "whether missing files were moved or deleted")
	}
	if p.LackedDates() {
		unknown = append(unknown, "how old the records without a date are")
	}
	if unknown != nil {
		if err := p.HistoryError(cmd.Context()); err != nil {
			note(cmd, "cannot tell %s: %v", strings.Join(unknown, ", or "), err)
		}
	}
}

// inTurn has a command read the workspace only once no other is changing it. With --diff it
// takes no turn, since a pager may hold it open for hours.
func inTurn(cmd *cobra.Command) *cobra.Command {
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if diff, _ := cmd.Flags().GetBool("diff"); diff { // an error means that it has no such flag
			return run(cmd, args)
		}
		root, err := project.Root()
		if err != nil {
			return err
		}
		defer disk.Lock(root)()
		return run(cmd, args)
	}
	return cmd
}

// diffFlag adds the flags of a command that writes, and returns what runs its plan.
func diffFlag(cmd *cobra.Command) func(*project.Project, edit.Plan) error {
	diff := cmd.Flags().Bool("diff", false, "print a patch, and write nothing")
	todayFlag(cmd)
	return func(p *project.Project, plan edit.Plan) error {
		change, err := p.Build(plan, "")
		if err != nil {
			return err
		}
		if *diff {
			printDiff(cmd, change)
		} else if err := disk.Apply(p.Root, change); err != nil {
			return err
		} else {
			printTouched(cmd, change)
		}
		for _, remark := range change.Notes {
			if *diff {
				note(cmd, "%s", remark)
			} else {
				fmt.Fprintln(cmd.OutOrStdout(), "note:", term.Plain(remark))
			}
		}
		return nil
	}
}

// printDiff keeps a patch exact, except on a terminal.
func printDiff(cmd *cobra.Command, change edit.Change) {
	patch := change.Diff()
	if term.IsTerminal(cmd.OutOrStdout()) {
		patch = term.PaletteFor(cmd.OutOrStdout()).Diff(patch)
	}
	fmt.Fprint(cmd.OutOrStdout(), patch)
}

func printTouched(cmd *cobra.Command, change edit.Change) {
	if len(change.Files) == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), "Nothing to change.")
	}
	for _, f := range change.Files {
		line := "changed " + f.Path
		if f.Created {
			line = "created " + f.Path
		} else if f.NewPath != f.Path {
			line = "renamed " + f.Path + " to " + f.NewPath
		}
		fmt.Fprintln(cmd.OutOrStdout(), term.Plain(line))
	}
}
