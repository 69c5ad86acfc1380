package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"declog/analysis"
	"declog/cmd/internal/github"
	"declog/cmd/internal/report"
)

const issuesModeVariable = "DECLOG_ISSUES_MODE"

func issuesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "issues [PATH...]", Short: "File judgment findings as GitHub issues, through gh",
		Long: "File judgment findings, or the candidates in a JSON file, as GitHub issues through gh.\n" +
			"It leaves out those already filed, and asks first, unless --auto or " + issuesModeVariable + "=auto is given.",
	}
	rules := ruleFlag(cmd, "file only this rule's findings, hints included; may repeat")
	from := cmd.Flags().String("from", "", "file the candidates in this JSON `FILE`, or - for standard input")
	labels := cmd.Flags().StringSlice("label", []string{"chore", "planned", "afk"}, "label each issue with these `NAMES`")
	cmd.Flags().Bool("auto", false, "file without asking")
	cmd.Flags().Bool("ask", false, "ask first, whatever "+issuesModeVariable+" says")
	dryRun := cmd.Flags().Bool("dry-run", false, "print the issues, and file nothing")
	loadCode := codeFlag(cmd)
	todayFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("auto", "ask")
	cmd.MarkFlagsMutuallyExclusive("rule", "from")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		asks, err := asksBeforeFiling(cmd)
		switch {
		case err != nil:
			return err
		case *from == "-" && asks && !*dryRun:
			return errors.New("standard input cannot hold both the candidates and an answer; add --auto or --dry-run")
		case cmd.Flags().Changed("from") && len(paths) > 0:
			return errors.New("give either paths or --from")
		}
		p, err := openSound(cmd, paths...)
		if err != nil {
			return err
		}
		loadCode(p)
		var candidates []github.Candidate
		if !cmd.Flags().Changed("from") {
			noteIfNoLog(cmd, p)
			findings := p.Check(*rules...)
			noteIfNoHistory(cmd, p, findings)
			candidates = github.FromFindings(p.Snapshot(), forJudgment(findings, *rules))
		} else if candidates, err = readCandidates(cmd, *from); err != nil {
			return err
		}
		p.LoadCode(cmd.Context()) // a file that cites a record is governed by it
		batch, tracker := github.NewBatch(p.Snapshot(), candidates, *labels), &github.Tracker{Dir: p.Root}

		var filed []github.Issue
		if len(batch.Pending()) > 0 {
			if filed, err = tracker.Issues(cmd.Context()); err != nil {
				err = fmt.Errorf("cannot look for duplicates: %w", err)
			}
		}
		batch.MarkDuplicates(filed)
		switch {
		case *dryRun:
			if err != nil {
				note(cmd, "%v", err)
			}
			for _, d := range batch.Pending() {
				fmt.Fprintf(cmd.OutOrStdout(), "Title: %s\nLabels: %s\n\n%s\n", d.Title, strings.Join(d.Labels, ", "), d.Body)
			}
			batch.Skip("dry run")
			err = nil
		case err != nil:
			batch.Skip(err.Error())
		default:
			if asks {
				confirmDrafts(cmd, batch.Pending())
			}
			err = fileDrafts(cmd, tracker, batch.Pending())
		}
		return errors.Join(err, writeIssueSummary(cmd, batch))
	}
	return cmd
}

// asksBeforeFiling reads the mode from the flags, and else from the environment.
func asksBeforeFiling(cmd *cobra.Command) (bool, error) {
	if cmd.Flags().Changed("ask") {
		return cmd.Flags().GetBool("ask")
	}
	if cmd.Flags().Changed("auto") {
		auto, err := cmd.Flags().GetBool("auto")
		return !auto, err
	}
	mode := strings.ToLower(cmp.Or(os.Getenv(issuesModeVariable), "ask"))
	if mode != "ask" && mode != "auto" {
		return false, fmt.Errorf("%s is %q; set it to ask or auto", issuesModeVariable, mode)
	}
	return mode == "ask", nil
}

// forJudgment returns what is left for a person: of the named rules, else of the judgment rules.
func forJudgment(findings []analysis.Finding, rules ruleList) []analysis.Finding {
	return slices.DeleteFunc(findings, func(f analysis.Finding) bool {
		return f.SafeFix() != nil || len(rules) == 0 && (f.Rule.Category != analysis.Judgment || f.Severity == analysis.Hint)
	})
}

func readCandidates(cmd *cobra.Command, file string) ([]github.Candidate, error) {
	var data []byte
	var err error
	if file == "-" {
		data, err = io.ReadAll(cmd.InOrStdin())
	} else {
		data, err = os.ReadFile(file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the candidates: %w", err)
	}
	candidates, err := github.Decode(string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return candidates, nil
}

// confirmDrafts lists the drafts, and skips those that the user does not choose.
func confirmDrafts(cmd *cobra.Command, drafts github.Batch) {
	if len(drafts) == 0 {
		return
	}
	out, answers := cmd.ErrOrStderr(), bufio.NewScanner(cmd.InOrStdin())
	for i, d := range drafts {
		fmt.Fprintf(out, "%3d. %s\n", i+1, d.Title)
	}
	for {
		fmt.Fprintf(out, "File %s? [y]es, [N]o, or the numbers to file: ", report.Count(len(drafts), "issue"))
		if !answers.Scan() {
			fmt.Fprintln(out)
			drafts.Skip("no answer; --auto files without asking")
			return
		}
		if chosen, ok := parseSelection(answers.Text(), len(drafts)); ok {
			for i, d := range drafts {
				if !chosen[i] {
					d.Skip("declined")
				}
			}
			return
		}
	}
}

// parseSelection reads yes, no, or a list of numbers from 1 to n.
func parseSelection(answer string, n int) (chosen []bool, ok bool) {
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "y", "yes", "all":
		return slices.Repeat([]bool{true}, n), true
	case "n", "no", "none":
		return make([]bool, n), true
	}
	chosen = make([]bool, n)
	for word := range strings.FieldsSeq(strings.ReplaceAll(answer, ",", " ")) {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > n {
			return nil, false
		}
		chosen[number-1] = true
	}
	return chosen, true
}

func fileDrafts(cmd *cobra.Command, tracker *github.Tracker, drafts github.Batch) error {
	var failures []error
	for _, d := range drafts {
		if err := tracker.File(cmd.Context(), d); errors.Is(err, github.ErrRateLimit) {
			drafts.Skip("not tried, after the rate limit")
			failures = append(failures, err)
			break
		} else if err != nil {
			failures = append(failures, fmt.Errorf("cannot file %q: %w", d.Title, err))
		}
	}
	for _, label := range tracker.Lacking {
		note(cmd, "left off the label %q, which the repository lacks; `gh label create` adds one", label)
	}
	return errors.Join(failures...)
}

// writeIssueSummary appends the table to the job's summary in GitHub Actions, and else prints it.
func writeIssueSummary(cmd *cobra.Command, batch github.Batch) error {
	text := batch.Summary()
	if name := os.Getenv("GITHUB_STEP_SUMMARY"); name != "" {
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
		if err == nil {
			_, err = f.WriteString("\n" + text)
			err = errors.Join(err, f.Close())
		}
		if err == nil {
			text = batch.Totals() + "\n"
		} else {
			note(cmd, "cannot write the step summary: %v", err)
		}
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}
