// Package cli is declog's command line. Each command is in a file of its own.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"declog/cmd/internal/term"
	"declog/index"
)

// errFindings makes a command exit with 1, having said all there is to say.
var errFindings = errors.New("findings remain")

// Main runs the command in os.Args, and returns the exit code: 0 when all is well, 1 for
// findings, and 2 when declog could not do its job. stamped is the version of a release build.
func Main(stamped string) int {
	go index.Warm()
	switch err := rootCommand(version(stamped)).Execute(); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return 1
	default:
		fmt.Fprintln(os.Stderr, "declog:", term.PlainLines(err.Error()))
		return 2
	}
}

func rootCommand(version string) *cobra.Command {
	root := &cobra.Command{
		Use:     "declog",
		Short:   "Check, mend and navigate logs of decision records",
		Version: version, SilenceErrors: true, SilenceUsage: true,
	}
	// Set no template: text/template makes the linker keep every method, 3 MB of the server's memory.
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Check", initCommand(), checkCommand(), fixCommand(), reviewCommand(), rulesCommand())
	group("Read", withAt(searchCommand()), logsCommand(), withAt(listCommand()), withAt(showCommand()), withAt(graphCommand()), withAt(whyCommand()), withAt(exportCommand()))
	group("History", diffCommand(), logCommand())
	group("Change", newCommand(), statusCommand(), linkCommand(), renumberCommand(), mergeCommand(), splitCommand(), indexCommand())
	group("Gate and audit", baselineCommand(), issuesCommand(), validateSchemaCommand(), auditCommand())
	group("Serve", serveCommand(version), mcpCommand(version))
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "declog", version) },
	})
	return root
}

func version(stamped string) string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
