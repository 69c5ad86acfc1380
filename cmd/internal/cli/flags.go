package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"declog/analysis"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value string
	valid []string
}

// choiceFlag adds a flag whose default is the first valid word. Put "" first for none.
func choiceFlag(cmd *cobra.Command, name, usage string, valid ...string) *choice {
	c := &choice{valid[0], valid}
	if c.value == "" {
		c.valid = valid[1:]
	}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.valid, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.valid, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.valid, c.value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.valid, ", "))
	}
	return nil
}

// A ruleList is a flag that names rules, and may repeat.
type ruleList []*analysis.Rule

func ruleFlag(cmd *cobra.Command, usage string) *ruleList {
	rules := new(ruleList)
	cmd.Flags().Var(rules, "rule", usage)
	_ = cmd.RegisterFlagCompletionFunc("rule", cobra.FixedCompletions(analysis.RuleNames(), cobra.ShellCompDirectiveNoFileComp))
	return rules
}

func (l *ruleList) String() string { return "" }
func (l *ruleList) Type() string   { return "NAME" }

func (l *ruleList) Set(value string) error {
	for name := range strings.SplitSeq(value, ",") {
		rule, err := analysis.FindRule(name)
		if err != nil {
			return err
		}
		*l = append(*l, rule)
	}
	return nil
}

func (l ruleList) has(f analysis.Finding) bool { return len(l) == 0 || slices.Contains(l, f.Rule) }

// A day is the --today flag, which open reads.
type day struct{ time.Time }

func todayFlag(cmd *cobra.Command) { cmd.Flags().Var(new(day), "today", "take this as today's date") }

func (d *day) String() string { return "" }
func (d *day) Type() string   { return "YYYY-MM-DD" }

func (d *day) Set(value string) (err error) {
	if d.Time, err = time.Parse(time.DateOnly, value); err != nil {
		return fmt.Errorf("write a day of the calendar as %s", d.Type())
	}
	return nil
}

// failFlag adds --fail-on, and returns the test that gives errFindings when findings reach it.
func failFlag(cmd *cobra.Command) func([]analysis.Finding) error {
	level := choiceFlag(cmd, "fail-on", "exit with 1 for findings this grave or graver", "warning", "error", "info", "never")
	return func(findings []analysis.Finding) error {
		threshold, _ := analysis.ParseSeverity(level.value)
		if slices.ContainsFunc(findings, func(f analysis.Finding) bool { return f.Severity <= threshold }) {
			return errFindings
		}
		return nil
	}
}

// needs checks a command's arguments, and answers a wrong count with its usage.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; quote an argument that has spaces", cmd.UseLine())
		}
		return nil
	}
}
