// Package sweep goes through a log's findings and doubts with a person, and remembers what they skip.
package sweep

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
)

// raiseAt is the number of sweeps running that may skip a finding before it is raised.
const raiseAt = 3

type sweep struct {
	prompter
	project *project.Project
	rules   []*analysis.Rule
	ledger  *ledger
	earlier map[key]int // skips before this sweep

	skipped         map[key]bool
	fixed, silenced int
	touched         map[string]bool
}

// Run asks once for each rule with safe fixes and once for each other finding, of the given rules
// or else of all. It returns the findings that are left.
func Run(ctx context.Context, p *project.Project, rules []*analysis.Rule, in io.Reader, out io.Writer) ([]analysis.Finding, error) {
	ledger, err := openLedger(p)
	if err != nil {
		return nil, err
	}
	s := &sweep{
		prompter: prompter{bufio.NewScanner(in), out, term.PaletteFor(out)},
		project:  p, rules: rules, ledger: ledger, earlier: ledger.skips(), skipped: map[key]bool{}, touched: map[string]bool{},
	}
	before := keysOf(s.findings())
	if err = s.mechanical(ctx); err == nil {
		err = s.judgments(ctx)
	}
	if errors.Is(err, errStop) {
		err = nil
	}
	left := s.findings()
	still, sawAll := keysOf(left), len(p.Paths) == 0 && len(rules) == 0
	ledger.forget(func(k key) bool { return !still[k] && (sawAll || before[k]) })
	err = cmp.Or(err, s.saveLedger())
	s.summarise(left)
	return left, err
}

func keysOf(findings []analysis.Finding) map[key]bool {
	keys := map[key]bool{}
	for _, f := range findings {
		keys[keyOf(f)] = true
	}
	return keys
}

// findings leaves hints out, unless their rule was asked for.
func (s *sweep) findings() []analysis.Finding {
	return slices.DeleteFunc(s.project.Check(s.rules...), func(f analysis.Finding) bool { return f.Severity == analysis.Hint && len(s.rules) == 0 })
}

func (s *sweep) mechanical(ctx context.Context) error {
	for _, rule := range analysis.Rules() {
		mendable := slices.DeleteFunc(s.findings(), func(f analysis.Finding) bool { return f.Rule != rule || f.SafeFix() == nil })
		if len(mendable) > 0 {
			if err := s.askRule(ctx, rule, mendable); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sweep) askRule(ctx context.Context, rule *analysis.Rule, mendable []analysis.Finding) error {
	fixes := analysis.FixAll(s.project.Workspace, s.project.Env, s.project.Selects, func(f analysis.Finding) bool { return f.Rule == rule })
	s.say("\n%s: %s\n%s can be fixed safely, in %s.", s.palette.Paint(term.Bold, rule.Name), rule.Summary,
		report.Count(len(mendable), "finding"), report.Count(len(fixes.Files), "file"))
	options := []option{apply, diff}
	raised := slices.DeleteFunc(slices.Clone(mendable), func(f analysis.Finding) bool { return s.earlier[keyOf(f)] < raiseAt })
	if len(raised) > 0 {
		s.say("%d of them skipped %d sweeps running.", len(raised), raiseAt)
		options = append(options, option{silence.key, "silence those for good"})
	}
	for {
		switch answer, err := s.choose(rule.Name, options...); {
		case err != nil:
			return err
		case answer == diff:
			s.say("%s", s.palette.Diff(fixes.Diff()))
		case answer == skip:
			return s.skip(mendable...)
		case answer == apply:
			if s.write(ctx, fixes.Change, nil) {
				s.fixed += fixes.Count()
				return nil
			}
		default:
			return s.silence(ctx, raised...)
		}
	}
}

// judgments checks afresh after each change, since one answer can settle or move other findings.
func (s *sweep) judgments(ctx context.Context) error {
	asked := map[key]bool{}
	for queue := s.findings(); len(queue) > 0; {
		f := queue[0]
		if queue = queue[1:]; f.SafeFix() != nil || asked[keyOf(f)] {
			continue
		}
		asked[keyOf(f)] = true
		changes := s.fixed + s.silenced
		if err := s.askFinding(ctx, f); err != nil {
			return err
		}
		if changes != s.fixed+s.silenced {
			queue = s.findings()
		}
	}
	return nil
}

func (s *sweep) askFinding(ctx context.Context, f analysis.Finding) error {
	entry := report.NewCheck(s.project.Snapshot(), nil, []analysis.Finding{f}, report.WithHints).Findings[0]
	entry.Fixes = nil
	s.say("\n%s", strings.TrimSuffix(entry.Entry(s.palette), "\n"))
	fixes := slices.DeleteFunc(slices.Clone(f.Fixes), func(fix analysis.Fix) bool { return fix.Plan == nil })
	var options []option
	for i, fix := range fixes {
		options = append(options, option{strconv.Itoa(i + 1), fix.Title})
	}
	if n := s.earlier[keyOf(f)]; n >= raiseAt {
		s.say("This was skipped %d sweeps running.", n)
		options = append(options, silence)
	}
	for {
		answer, err := s.choose(f.Rule.Name, options...)
		switch {
		case err != nil:
			return err
		case answer == skip:
			return s.skip(f)
		case answer == silence:
			return s.silence(ctx, f)
		}
		fix, reply := fixes[slices.Index(options, answer)], ""
		if fix.Prompt != "" {
			if reply, err = s.line(fix.Prompt + ":"); err != nil {
				return err
			}
		}
		if change, err := s.project.Build(fix.Plan, reply); s.write(ctx, change, err) {
			s.fixed++
			return nil
		}
	}
}

func (s *sweep) skip(findings ...analysis.Finding) error {
	for _, f := range findings {
		if k := keyOf(f); !s.skipped[k] {
			s.skipped[k] = true
			s.ledger.add(k)
		}
	}
	return s.saveLedger() // at once, so that an interrupt loses nothing
}

func (s *sweep) saveLedger() error {
	changed, err := s.ledger.save()
	if changed {
		s.touched[ledgerName] = true
	}
	return err
}

func (s *sweep) silence(ctx context.Context, findings ...analysis.Finding) error {
	reason, err := s.line("Why, for the next reader:")
	if err != nil {
		return err
	}
	reason = strings.ReplaceAll(cmp.Or(reason, "left as it is on purpose"), "--", "-")
	change, err := s.project.Build(func(d *edit.Draft) error {
		// From the end, so that each comment leaves the places of the rest as they were.
		for _, f := range slices.Backward(findings) {
			if err := analysis.Silence(f, reason)(d); err != nil {
				return err
			}
		}
		return nil
	}, "")
	if !s.write(ctx, change, err) {
		return s.skip(findings...)
	}
	s.silenced += len(findings)
	return nil
}

// write applies a change that was built without error, and otherwise says why it cannot.
func (s *sweep) write(ctx context.Context, change edit.Change, err error) bool {
	if err == nil {
		err = disk.Apply(s.project.Root, change)
	}
	var paths []string
	for _, f := range change.Files {
		paths = append(paths, f.Path, f.NewPath)
	}
	if err == nil {
		err = s.project.Refresh(ctx, paths)
	}
	if err != nil {
		s.say("%s %s", s.palette.Paint(term.Red, "Not done:"), term.PlainLines(err.Error()))
		return false
	}
	for _, f := range change.Files {
		delete(s.touched, f.Path)
		s.touched[f.NewPath] = true
	}
	for _, note := range change.Notes {
		s.say("note: %s", term.Plain(note))
	}
	return true
}

func (s *sweep) summarise(left []analysis.Finding) {
	s.say("\nFixed %d, silenced %d, skipped %d; %s left.", s.fixed, s.silenced, len(s.skipped), report.Count(len(left), "finding"))
	for _, f := range left {
		if k := keyOf(f); s.skipped[k] && s.earlier[k] == raiseAt-1 {
			s.say("Skipped %d sweeps running, so the next will offer to silence it: %s %s", raiseAt, k.rule, term.Plain(k.id))
		}
	}
	s.listTouched()
}

func (s *sweep) listTouched() {
	if len(s.touched) == 0 {
		s.say("No file was touched.")
		return
	}
	s.say("Files touched:")
	for _, file := range slices.Sorted(maps.Keys(s.touched)) {
		s.say("  %s", term.Plain(file))
	}
}
