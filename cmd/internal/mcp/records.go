package mcp

import (
	"context"
	"strings"

	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/index"
)

func (s *server) addRecordTools() {
	addTool(s, "search_records", reads, "Find what was decided about something, from some words, a question or an id. The best come first, "+
		"each with the sentence that decides. With no query, list every record.", s.searchRecords)
	addTool(s, "show_record", reads, "Show one record: its text or one section of it, its relations from either side, and the chain of records that superseded it.", showRecord)
	addTool(s, "why", reads, "Give the paths that you are about to change, all in one call. Returns what binds them, the most specific first: "+
		"each record's state, deciding sentence and claims, and the options that were rejected. A record of unknown state may not be in force.", s.why)
}

type searchInput struct {
	Query  string `json:"query,omitempty" jsonschema:"some words, a question or an id"`
	Kind   string `json:"kind,omitempty" jsonschema:"decision, question, rejected, adr or rfc"`
	Status string `json:"status,omitempty" jsonschema:"a status such as accepted, or a state: in-force, open, ended or unknown"`
	Tag    string `json:"tag,omitempty"`
	Owner  string `json:"owner,omitempty"`
	scope
	window
}

type searchResult struct {
	Records []report.Hit `json:"records"`
	cut
}

// defaultHits is the length of a page of ranked results, whose tail is seldom worth reading.
const defaultHits = 10

func (s *server) searchRecords(_ context.Context, p *project.Project, in searchInput) (out searchResult, err error) {
	kind, err := parseKind(in.Kind)
	if err != nil {
		return out, err
	}
	if in.Query != "" && in.Limit == 0 {
		in.Limit = defaultHits
	}
	lines := report.NewLocator(p.Snapshot())
	found := s.searcher.Search(p.Snapshot(), in.Query, query.Filter{Kind: kind, Status: in.Status, Tag: in.Tag, Owner: in.Owner, Paths: p.Selects})
	out.Records, out.cut = pageOf(found.Records, in.window, func(r *index.Record) report.Hit { return lines.Hit(found.Hit(r)) })
	return out, nil
}

type showInput struct {
	ID      string `json:"id" jsonschema:"an id such as ADR-12, or PATH or PATH:LINE where several records have the id"`
	Section string `json:"section,omitempty" jsonschema:"return only the section with this heading, such as Decision"`
	Offset  uint   `json:"offset,omitempty" jsonschema:"the byte of the text to start at; the nextOffset of the last result"`
}

type showResult struct {
	Record    report.Record `json:"record"`
	Chain     []mention     `json:"chain" jsonschema:"its successors in order; the last stands today"`
	Relations []relation    `json:"relations"`
	Omitted   int           `json:"omitted,omitempty" jsonschema:"how many relations and early successors were left out"`
	Sections  []string      `json:"sections,omitempty" jsonschema:"its first headings, any of which can be asked for as section"`
	Text      string        `json:"text"`
	cut
}

// A mention is enough of a record to decide whether to show it.
type mention struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Status   string `json:"status"`
	State    string `json:"state"`
	Standing string `json:"standing,omitempty" jsonschema:"given if the status alone would mislead, as in: in force, partly superseded"`
	Caveat   string `json:"caveat,omitempty" jsonschema:"which part is superseded or amended, by what and when"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
}

func mentionOf(lines report.Locator, r query.Record) mention {
	return mention{r.ID, r.Title, r.StatusOrState, string(r.State), r.Standing, r.Caveat, r.Location.Path, lines.Line(r.Location)}
}

type relation struct {
	Type    string `json:"type"`
	Partial bool   `json:"partial,omitempty"`
	mention
}

func showRecord(_ context.Context, p *project.Project, in showInput) (out showResult, err error) {
	s, lines := p.Snapshot(), report.NewLocator(p.Snapshot())
	r, err := find(p, in.ID)
	if err != nil {
		return out, err
	}
	d, err := query.Show(s, r)
	if err != nil {
		return out, err
	}
	if in.Section != "" {
		if d.Text, err = query.Section(s, r, in.Section); err != nil {
			return out, err
		}
	}
	headings := query.Headings(r)
	out = showResult{Record: lines.Record(d.Record), Chain: []mention{}, Relations: []relation{}, Sections: headings[:min(len(headings), defaultLimit)]}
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

// find returns the one record that an id names.
func find(p *project.Project, id string) (*index.Record, error) {
	if len(p.Snapshot().Logs()) == 0 {
		return nil, errNoLog
	}
	return navigate.Find(p.Snapshot(), id)
}
