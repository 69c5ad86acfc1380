package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/index"
	"declog/index/source"
)

func (s *server) addRecordTools() {
	addTool(s, "search_records", reads, "Find decision records by id, title or text. With no query, list them all. Those that match by id or title come first.", searchRecords)
	addTool(s, "show_record", reads, "Show one record: its text, its relations from either side, and the chain of records that superseded it.", showRecord)
	addTool(s, "why", reads, "List the records in force that govern a file or folder, and how each is tied to it.", why)
}

type searchInput struct {
	Query  string `json:"query,omitempty" jsonschema:"an id, or words that must all appear"`
	Kind   string `json:"kind,omitempty" jsonschema:"decision, question, rejected, adr or rfc"`
	Status string `json:"status,omitempty" jsonschema:"a status such as accepted, or a state: in-force, open or ended"`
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
	s, all := p.Snapshot(), p.Snapshot().Records()
	found, texts, listed := navigate.Search(s, in.Query, len(all)), report.NewLocator(s), map[*index.Record]bool{}
	for _, r := range found {
		listed[r] = true
	}
	for _, r := range all {
		if !listed[r] && hasAll(textOf(texts, r), in.Query) {
			found = append(found, r)
		}
	}
	found = slices.DeleteFunc(found, func(r *index.Record) bool {
		return !p.Selects(r.File.Path) || kind != "" && r.Kind() != kind || in.Status != "" && !hasStatus(r, in.Status)
	})
	out.Records, out.cut = page(report.NewList(s, found).Records, in.window)
	return out, nil
}

// textOf returns "" for a record whose file changed during the call.
func textOf(texts report.Locator, r *index.Record) string {
	if text := texts.Mapper(r.File.Path).Text(); r.Span.End <= len(text) {
		return r.Span.In(text)
	}
	return ""
}

func hasAll(text, words string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), func(word string) bool { return !strings.Contains(text, word) })
}

func hasStatus(r *index.Record, status string) bool {
	return slices.ContainsFunc([]string{r.Status.Word, string(r.Status.Meaning), string(r.State())}, func(own string) bool { return strings.EqualFold(own, status) })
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
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
}

func mentionOf(lines report.Locator, r *index.Record) mention {
	return mention{r.Label, r.Title, navigate.Standing(r), r.File.Path, lines.Line(r.Location())}
}

type relation struct {
	Type    string `json:"type"`
	Partial bool   `json:"partial,omitempty"`
	mention
}

func showRecord(_ context.Context, p *project.Project, in showInput) (out showResult, err error) {
	s, texts := p.Snapshot(), report.NewLocator(p.Snapshot())
	r, err := navigate.Find(s, in.ID)
	if err != nil {
		return out, err
	}
	out = showResult{Record: report.NewList(s, []*index.Record{r}).Records[0], Chain: []mention{}, Relations: []relation{}}
	chain, edges := s.Chain(r), s.Edges(r)
	for _, next := range chain[max(len(chain)-defaultLimit, 0):] {
		out.Chain = append(out.Chain, mentionOf(texts, next))
	}
	for _, edge := range edges[:min(len(edges), defaultLimit)] {
		out.Relations = append(out.Relations, relation{string(edge.Type), edge.Partial, mentionOf(texts, edge.To)})
	}
	out.Omitted = len(chain) + len(edges) - len(out.Chain) - len(out.Relations)
	out.Text, out.cut = pageOfText(strings.ReplaceAll(strings.TrimPrefix(textOf(texts, r), source.BOM), "\r\n", "\n"), in.Offset)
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
	for _, r := range navigate.Why(p.Snapshot(), file) {
		if more := len(r.How) - maxTies; more > 0 {
			r.How = append(r.How[:maxTies], fmt.Sprintf("and %d more", more))
		}
		out.Records = append(out.Records, reason{mentionOf(lines, r.Record), r.How})
	}
	out.Records, out.cut = page(out.Records, in.window)
	return out, nil
}
