package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"declog/analysis/review"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/cmd/internal/since"
	"declog/cmd/internal/term"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "diff BASE [REV]", Short: "Say what a branch does to the decisions, and which govern its files", Args: needs(1, 2),
		Long: "Compare REV, or else the working tree, with its merge base with BASE. Either may be a ref or a day.",
	}
	format := choiceFlag(cmd, "format", "output format", "text", "markdown", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		progress := term.ShowProgress(cmd.ErrOrStderr(), "Comparing")
		defer progress.Stop()
		var p *project.Project
		if commandPace.keep(); len(args) == 2 {
			p, err = project.OpenAt(cmd.Context(), args[1])
		} else {
			p, err = open(cmd)
		}
		if err != nil {
			return err
		}
		branch, baseID, err := since.Diff(cmd.Context(), p, args[0])
		if progress.Stop(); cmp.Or(p.Close(), err) != nil {
			return cmp.Or(p.Close(), err)
		}
		if len(branch.Changes) == 0 {
			noteIfNoLog(cmd, p)
		}
		switch out := cmd.OutOrStdout(); format.value {
		case "json":
			err = report.JSON(out, report.NewDiff(branch))
		case "markdown":
			head, _ := p.Git.Head(cmd.Context())
			branch.Root, branch.BaseRoot = rootOnGitHub(cmp.Or(p.Commit, head)), rootOnGitHub(baseID)
			_, err = fmt.Fprint(out, term.PlainLines(branch.Markdown()))
		default:
			err = report.DiffText(out, branch)
		}
		return cmp.Or(err, p.ConfigError())
	}
	return cmd
}

// rootOnGitHub returns where a commit's files are shown, in GitHub Actions, where a relative link would lead nowhere.
func rootOnGitHub(commit string) review.Root {
	server, repository := os.Getenv("GITHUB_SERVER_URL"), os.Getenv("GITHUB_REPOSITORY")
	if server == "" || repository == "" || commit == "" {
		return ""
	}
	return review.Root(fmt.Sprintf("%s/%s/blob/%s/", server, repository, commit))
}
