package sweep

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/query"
	"declog/analysis/refactor"
	"declog/cmd/internal/baseline"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index/record"
)

// This file is a first meeting with a repository: it asks about doubts, and then about safe fixes and a baseline.

// Init asks the doubts of a project one at a time and saves each answer. It then offers the safe fixes,
// and a baseline for what is left. With no log it offers to start one.
func Init(ctx context.Context, p *project.Project, in io.Reader, out io.Writer) error {
	s := &sweep{prompter: prompter{bufio.NewScanner(in), out, term.PaletteFor(out)}, project: p, touched: map[string]bool{}}
	for _, step := range []func(context.Context) error{s.settle, s.offerLog, s.offerFixes, s.offerBaseline} {
		if err := step(ctx); errors.Is(err, errStop) {
			break
		} else if err != nil {
			return err
		}
	}
	s.say("")
	s.listTouched()
	if len(p.Snapshot().Logs()) > 0 {
		s.say("Next: `declog check` shows what is broken. In CI, run `declog check --require-log`.")
	}
	return nil
}

// settle looks afresh after each answer, since one can settle or raise other doubts.
func (s *sweep) settle(ctx context.Context) error {
	asked := map[[2]string]bool{}
	for queue := query.Doubts(s.project.Snapshot()); len(queue) > 0; {
		d := queue[0]
		if queue = queue[1:]; asked[[2]string{d.Path, d.Question}] {
			continue
		}
		asked[[2]string{d.Path, d.Question}] = true
		s.say("\n%s: %s", s.palette.Paint(term.Bold, term.Plain(d.Path)), term.Plain(d.Question))
		for _, line := range d.Sample {
			s.say("    %s", term.Plain(line))
		}
		var options []option
		for i, answer := range d.Answers {
			options = append(options, option{strconv.Itoa(i + 1), answer.Title})
		}
		switch answer, err := s.choose("Which", options...); {
		case err != nil:
			return err
		case answer != skip && s.run(ctx, d.Answers[slices.Index(options, answer)].Plan):
			queue = query.Doubts(s.project.Snapshot())
		}
	}
	return nil
}

func (s *sweep) run(ctx context.Context, plan edit.Plan) bool {
	change, err := s.project.Build(plan, "")
	return s.write(ctx, change, err)
}

func (s *sweep) offerLog(ctx context.Context) error {
	if len(s.project.Snapshot().Logs()) > 0 {
		return nil
	}
	s.say("\nThere is no log yet.")
	answer, err := s.choose("Start one", option{"y", "yes, with a first record that says so"})
	if err == nil && answer != skip {
		s.run(ctx, refactor.New(refactor.Spec{
			Title: "Record our decisions", Status: string(record.Accepted), Owner: s.project.Env.User(),
			Sections: []refactor.Section{
				{Heading: "Context", Text: "We lose the reasons for our choices."},
				{Heading: "Decision", Text: "We write each decision that is hard to undo in this folder, one to a file."},
				{Heading: "Consequences", Text: "A change of mind takes a new record, which supersedes the old one."},
			},
		}))
	}
	return err
}

func (s *sweep) offerFixes(ctx context.Context) error {
	p := s.project
	fixes := analysis.FixAll(p.Workspace, p.Env, p.Selects, analysis.OfRules())
	if len(fixes.Files) == 0 {
		return nil
	}
	s.say("\n%s can be fixed safely, in %s.", report.Count(fixes.Count(), "finding"), report.Count(len(fixes.Files), "file"))
	for {
		answer, err := s.choose("Safe fixes", apply, diff)
		if answer == diff {
			s.say("%s", s.palette.Diff(fixes.Diff()))
		} else if answer != apply || s.write(ctx, fixes.Change, nil) {
			return err
		}
	}
}

func (s *sweep) offerBaseline(context.Context) error {
	p := s.project
	file, err := baseline.Load(p.Root)
	if err != nil || file.Exists() {
		return err
	}
	faults := slices.DeleteFunc(p.Check(), func(f analysis.Finding) bool { return f.Severity > analysis.Warning })
	if len(faults) == 0 {
		return nil
	}
	s.say("\nErrors and warnings that are left: %d. With a baseline, `declog check` fails only on new ones.", len(faults))
	if answer, err := s.choose("Baseline", option{"y", "yes, write " + baseline.Name}); err != nil || answer == skip {
		return err
	}
	entries, _, _ := file.Entries.Update(p.Snapshot(), p.Scope(nil), faults, true)
	s.touched[baseline.Name] = true
	return file.Save(entries)
}
