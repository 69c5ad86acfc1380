package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/query"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
)

func (s *server) addCheckTools() {
	addTool(s, "check", reads, "Report the faults in the decision logs, each with the titles of its fixes.", check)
	addTool(s, "list_doubts", reads, "List what declog cannot tell about how to read the files. Each answer has the text of .declog.yaml that settles it; ask the user which holds.", listDoubts)
	addTool(s, "preview_fix", reads, "Show as a diff, without writing, every safe fix, or one chosen fix of one finding.", previewFix)
}

// A selection is the findings that a call is about.
type selection struct {
	scope
	Rules []string `json:"rules,omitempty" jsonschema:"only these rules, such as broken-link"`
}

func (in selection) rules() (rules []*analysis.Rule, err error) {
	for _, name := range in.Rules {
		rule, err := analysis.FindRule(name)
		if err != nil {
			return nil, err
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

type checkInput struct {
	selection
	Code bool `json:"code,omitempty" jsonschema:"also search source files for citations of superseded records"`
	window
}

type checkResult struct {
	Findings []report.Finding `json:"findings"`
	Summary  report.Summary   `json:"summary"`
	Doubts   int              `json:"doubts,omitempty" jsonschema:"how many doubts are open; see list_doubts"`
	cut
}

func check(ctx context.Context, p *project.Project, in checkInput) (out checkResult, err error) {
	rules, err := in.rules()
	if err != nil {
		return out, err
	}
	if p.Env.Code = in.Code; in.Code {
		p.LoadCode(ctx)
	}
	result := report.NewCheck(p.Snapshot(), p.Files(), p.Check(rules...), report.WithHints)
	out.Summary, out.Doubts = result.Summary, query.CountDoubts(p.Snapshot(), p.Selects)
	out.Findings, out.cut = page(result.Findings, in.window)
	return out, nil
}

type doubtsResult struct {
	Doubts []report.Doubt `json:"doubts"`
	cut
}

func listDoubts(_ context.Context, p *project.Project, in window) (out doubtsResult, err error) {
	out.Doubts, out.cut = page(report.NewDoubts(p.Snapshot()), in)
	return out, nil
}

type fixInput struct {
	selection
	Finding string `json:"finding,omitempty" jsonschema:"only the finding with this id, from check"`
	Choice  string `json:"choice,omitempty" jsonschema:"with finding, the title of the fix to make in place of the safe one"`
	Answer  string `json:"answer,omitempty" jsonschema:"with choice, the text that it needs, such as a reason, a title or a ticket"`
}

// change works out the fixes that a call asks for.
func (in fixInput) change(p *project.Project) (edit.Change, error) {
	rules, err := in.rules()
	if err != nil {
		return edit.Change{}, err
	}
	chosen := analysis.OfRules(rules...)
	if in.Finding != "" {
		chosen = func(f analysis.Finding) bool {
			return f.ID == in.Finding && (rules == nil || slices.Contains(rules, f.Rule))
		}
	}
	if in.Finding != "" || in.Choice != "" {
		if plan, err := in.plan(p.Check(rules...)); err != nil {
			return edit.Change{}, err
		} else if plan != nil {
			return p.Build(plan, in.Answer)
		}
	}
	sweep := analysis.FixAll(p.Workspace, p.Env, p.Selects, chosen)
	for _, err := range sweep.Errors {
		sweep.Notes = append(sweep.Notes, "left unfixed: "+err.Error())
	}
	return sweep.Change, nil
}

// plan returns the chosen fix of the named finding, or nil where its safe fix is meant.
func (in fixInput) plan(findings []analysis.Finding) (edit.Plan, error) {
	findings = slices.DeleteFunc(findings, func(f analysis.Finding) bool { return f.ID != in.Finding })
	if len(findings) == 0 {
		return nil, fmt.Errorf("no finding has the id %q; check lists them", in.Finding)
	}
	// Two logs can each have a record with the id that a finding's starts with.
	if in.Choice != "" && slices.ContainsFunc(findings, func(f analysis.Finding) bool { return f.Path != findings[0].Path }) {
		return nil, errors.New("findings in several files have this id; name the file in paths")
	}
	var titles []string
	for _, f := range findings {
		for _, fix := range f.Fixes {
			switch {
			case in.Choice == "" && fix.Safe:
				return nil, nil
			case fix.Plan != nil && fix.Title == in.Choice:
				return fix.Plan, nil
			case fix.Plan != nil:
				titles = append(titles, fix.Title)
			}
		}
	}
	if titles == nil {
		return nil, errors.New("declog has no fix for this finding; edit the file")
	}
	return nil, fmt.Errorf("give one of these as the choice: %q", titles)
}

type previewInput struct {
	fixInput
	Offset uint `json:"offset,omitempty" jsonschema:"the byte of the diff to start at; the nextOffset of the last result"`
}

// A changeResult is a change, made or not.
type changeResult struct {
	Written bool     `json:"written"`
	Files   int      `json:"files" jsonschema:"how many files it touches"`
	Notes   []string `json:"notes" jsonschema:"what is left for a person to decide"`
	Diff    string   `json:"diff"`
	cut
}

func describe(change edit.Change, offset uint) changeResult {
	out := changeResult{Files: len(change.Files)}
	notes, rest := page(change.Notes, window{})
	if out.Notes = notes; rest.Truncated {
		out.Notes = append(notes, fmt.Sprintf("and %d more", rest.Total-len(notes)))
	}
	out.Diff, out.cut = pageOfText(change.Diff(), offset)
	return out
}

func previewFix(_ context.Context, p *project.Project, in previewInput) (changeResult, error) {
	change, err := in.change(p)
	return describe(change, in.Offset), err
}
