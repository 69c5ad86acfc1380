package mcp

import (
	"context"
	"fmt"
	"strings"

	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
)

func (s *server) addRecordTools() {
	addTool(s, "search_records", reads, "Find decision records by id, title or text. With no query, list them all. Those that match by id or title come first.", searchRecords)
	addTool(s, "show_record", reads, "Show one record: its text, its relations from either side, and the chain of records that superseded it.", showRecord)
	addTool(s, "why", reads, "List the records in force that govern a file or folder, and how each is tied to it. One whose state is unknown is listed too, and may not be in force.", why)
}

type searchInput struct {
	Query  string `json:"query,omitempty" jsonschema:"an id, or words that must all appear"`
	Kind   string `json:"kind,omitempty" jsonschema:"decision, question, rejected, adr or rfc"`
	Status string `json:"status,omitempty" jsonschema:"a status such as accepted, or a state: in-force, open, ended or unknown"`
	scope
	window
}

type searchResult struct {
	Records []report.Record `json:"records"`
	cut
}

func searchRecords(_ context.Context, p *project.Project, in searchInput) (out searchResult, err error) {
	kind, err := parseKind(in.Kind)
	if err != nil {
		return out, err
	}
	found := query.Search(p.Snapshot(), in.Query, query.Filter{Kind: kind, Status: in.Status, Paths: p.Selects})
	out.Records, out.cut = page(report.NewList(p.Snapshot(), found).Records, in.window)
	return out, nil
}

type showInput struct {
	ID     string `json:"id" jsonschema:"an id such as ADR-12, or PATH or PATH:LINE where several records have the id"`
	Offset uint   `json:"offset,omitempty" jsonschema:"the byte of the text to start at; the nextOffset of the last result"`
}

type showResult struct {
	Record    report.Record `json:"record"`
	Chain     []mention     `json:"chain" jsonschema:"its successors in order; the last stands today"`
	Relations []relation    `json:"relations"`
	Omitted   int           `json:"omitted,omitempty" jsonschema:"how many relations and early successors were left out"`
	Text      string        `json:"text"`
	cut
}

// A mention is enough of a record to decide whether to show it.
type mention struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Status   string `json:"status"`
	State    string `json:"state"`
	Standing string `json:"standing,omitempty" jsonschema:"given if it has ended only in part, as in: in force, partly superseded"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
}

func mentionOf(lines report.Locator, r query.Record) mention {
	return mention{r.ID, r.Title, r.Standing, string(r.State), r.Qualified, r.Location.Path, lines.Line(r.Location)}
}

type relation struct {
	Type    string `json:"type"`
	Partial bool   `json:"partial,omitempty"`
	mention
}

func showRecord(_ context.Context, p *project.Project, in showInput) (out showResult, err error) {
	s, lines := p.Snapshot(), report.NewLocator(p.Snapshot())
	r, err := navigate.Find(s, in.ID)
	if err != nil {
		return out, err
	}
	d, err := query.Show(s, r)
	if err != nil {
		return out, err
	}
	out = showResult{Record: lines.Record(d.Record), Chain: []mention{}, Relations: []relation{}}
	for _, next := range d.Chain[max(len(d.Chain)-defaultLimit, 0):] {
		out.Chain = append(out.Chain, mentionOf(lines, next))
	}
	for _, other := range d.Related[:min(len(d.Related), defaultLimit)] {
		out.Relations = append(out.Relations, relation{string(other.Type), other.Partial, mentionOf(lines, other.Record)})
	}
	out.Omitted = len(d.Chain) + len(d.Related) - len(out.Chain) - len(out.Relations)
	out.Text, out.cut = pageOfText(strings.ReplaceAll(d.Text, "\r\n", "\n"), in.Offset)
	return out, nil
}

type whyInput struct {
	Path string `json:"path" jsonschema:"a file or folder from the workspace's root; it need not exist yet"`
	window
}

type whyResult struct {
	Records []reason `json:"records"`
	cut
}

type reason struct {
	mention
	How []string `json:"how"`
}

// maxTies is how many ties of one record are listed. A folder can cite a record from every file.
const maxTies = 10

func why(ctx context.Context, p *project.Project, in whyInput) (out whyResult, err error) {
	file, err := fromRoot(p.Root, in.Path)
	if err != nil {
		return out, err
	}
	p.LoadCode(ctx)
	lines := report.NewLocator(p.Snapshot())
	for _, r := range query.Why(p.Snapshot(), file) {
		if more := len(r.How) - maxTies; more > 0 {
			r.How = append(r.How[:maxTies], fmt.Sprintf("and %d more", more))
		}
		out.Records = append(out.Records, reason{mentionOf(lines, r.Record), r.How})
	}
	out.Records, out.cut = page(out.Records, in.window)
	return out, nil
}
