package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/project"
	"declog/index"
	"declog/index/record"
)

func (s *server) addWritingTools() {
	addTool(s, "fix", writes, "Write what preview_fix shows for the same arguments.", applying(fixInput.change))
	addTool(s, "new_record", writes, "Write a record with the next number, in its log's own shape, with the text that you give and both sides of its relations. Its notes name close records that it may supersede, amend or resolve.", applying(s.newRecord))
	addTool(s, "set_status", writes, "Set a record's status and update the indexes. Accepting a record ends what it supersedes and resolves.", applying(statusInput.change))
}

// applying makes a tool that writes a change: all of it, or nothing.
func applying[In any](build func(In, *project.Project) (edit.Change, error)) func(context.Context, *project.Project, In) (changeResult, error) {
	return func(ctx context.Context, p *project.Project, in In) (out changeResult, err error) {
		change, err := build(in, p)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return out, err
		}
		out = describe(change, 0)
		out.Written, out.NextOffset = out.Files > 0, 0 // asking again would write again
		return out, disk.Apply(p.Root, change)
	}
}

type newInput struct {
	Title      string    `json:"title"`
	Kind       string    `json:"kind,omitempty" jsonschema:"decision, question, rejected, adr or rfc; by default, a decision"`
	Log        string    `json:"log,omitempty" jsonschema:"the log, or a folder or file in one, where there are several"`
	Status     string    `json:"status,omitempty"`
	Owner      string    `json:"owner,omitempty" jsonschema:"by default, git's user.name"`
	Supersedes []string  `json:"supersedes,omitempty" jsonschema:"the ids of the records that it supersedes"`
	Resolves   []string  `json:"resolves,omitempty" jsonschema:"the ids of the questions that it resolves"`
	Amends     []string  `json:"amends,omitempty" jsonschema:"the ids of the records that it amends, which stay in force"`
	Part       string    `json:"part,omitempty" jsonschema:"supersede or resolve only this, such as: the retry clause"`
	Sections   []section `json:"sections,omitempty" jsonschema:"its text; the sections that you leave out stay as the log's template has them"`
}

type section struct {
	Heading string `json:"heading" jsonschema:"such as Context, Decision or Consequences; it goes where the log keeps that"`
	Text    string `json:"text" jsonschema:"markdown"`
}

func (s *server) newRecord(in newInput, p *project.Project) (edit.Change, error) {
	spec := refactor.Spec{Title: in.Title, Status: in.Status, Owner: cmp.Or(in.Owner, p.Env.User()), Part: strings.TrimSpace(in.Part)}
	for _, one := range in.Sections {
		spec.Sections = append(spec.Sections, refactor.Section(one))
	}
	var errs [5]error
	spec.Kind, errs[0] = parseKind(in.Kind)
	spec.Supersedes, errs[1] = findAll(p, in.Supersedes)
	spec.Resolves, errs[2] = findAll(p, in.Resolves)
	spec.Amends, errs[3] = findAll(p, in.Amends)
	if in.Log != "" {
		spec.Log, errs[4] = fromRoot(p.Root, in.Log)
	}
	if err := errors.Join(errs[:]...); err != nil {
		return edit.Change{}, err
	}
	return p.Build(analysis.NewRecord(spec, &s.searcher), "")
}

func parseKind(written string) (record.Kind, error) {
	kind := record.Kind(strings.ToLower(written))
	if kind != "" && !slices.Contains(record.Kinds, kind) {
		return "", fmt.Errorf("there is no kind %q; choose one of %v", written, record.Kinds)
	}
	return kind, nil
}

func findAll(p *project.Project, ids []string) (records []*index.Record, err error) {
	for _, id := range ids {
		r, err := find(p, id)
		if err != nil {
			return nil, err
		}
		records = append(records, r)
	}
	return records, nil
}

type statusInput struct {
	ID     string `json:"id" jsonschema:"an id such as ADR-12, or PATH or PATH:LINE"`
	Status string `json:"status"`
	By     string `json:"by,omitempty" jsonschema:"with superseded or resolved, the id of the record that does so"`
}

func (in statusInput) change(p *project.Project) (edit.Change, error) {
	r, err := find(p, in.ID)
	if err != nil {
		return edit.Change{}, err
	}
	if in.By == "" {
		return p.Build(refactor.Status(r, in.Status, p.Env.User), "")
	}
	other, err := find(p, in.By)
	if err != nil {
		return edit.Change{}, err
	}
	relation, ok := refactor.EndedBy(in.Status)
	if !ok {
		return edit.Change{}, errors.New("by goes only with superseded or resolved")
	}
	return p.Build(refactor.Relate(other, relation, r), "")
}
