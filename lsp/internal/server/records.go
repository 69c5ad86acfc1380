package server

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis"
	"declog/analysis/graph"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
	"declog/lsp/internal/wire"
)

// A recordView is a record as a client's own views show it.
type recordView struct {
	Address      string                `json:"address"`
	ID           string                `json:"id"`
	Kind         record.Kind           `json:"kind"`
	Title        string                `json:"title"`
	Status       string                `json:"status"`
	Standing     string                `json:"standing,omitempty"`
	State        record.State          `json:"state"`
	Date         string                `json:"date"`
	Owner        string                `json:"owner"`
	Log          uri.URI               `json:"log"`
	URI          uri.URI               `json:"uri"`
	Range        protocol.Range        `json:"range"`
	Problems     []protocol.Diagnostic `json:"problems"`
	CanSupersede bool                  `json:"canSupersede"`
}

func (v *view) record(r *index.Record) recordView {
	d := query.Describe(v.Snapshot, r)
	out := recordView{
		Address: navigate.Handle(r), CanSupersede: analysis.CanSupersede(v.Snapshot, r), ID: d.ID, Kind: d.Kind, Title: d.Title, Status: d.Status, Standing: d.Standing, State: d.State,
		Date: d.Date, Owner: d.Owner, Log: v.uri(r.File.Log.Path), URI: v.uri(r.File.Path), Range: v.span(r.File.Path, r.Heading), Problems: []protocol.Diagnostic{},
	}
	if r.Form.OwnsFile() {
		delete(v.mappers, r.File.Path) // or a large log's whole text would be held at once
	}
	return out
}

// A placedProblem is a diagnostic that no listed record holds.
type placedProblem struct {
	URI     uri.URI             `json:"uri"`
	Problem protocol.Diagnostic `json:"problem"`
}

// listRecords gives every problem that declog/status counts, among the doubts, under its record or among the others.
func (s *server) listRecords(argument) wire.Answer {
	logs, doubts, others := []object{}, []placedProblem{}, []placedProblem{}
	return s.inFolders(func(v *view) {
		f := v.folder
		listed, problems := f.scope().logs(v.Snapshot), map[*index.Record][]protocol.Diagnostic{}
		diagnosed := v.Select(func(file string) bool { return f.holds(file) || f.document(file) != nil })
		for _, finding := range analysis.Check(v.Snapshot, f.env(), diagnosed...) {
			switch r := v.File(finding.Path).RecordAt(finding.Span.Start); {
			case finding.Severity == analysis.Hint:
			case finding.Rule.Name == "open-doubt":
				doubts = append(doubts, placedProblem{v.uri(finding.Path), v.diagnostic(finding)})
			case r != nil && slices.Contains(listed, r.File.Log):
				problems[r] = append(problems[r], v.diagnostic(finding))
			default:
				others = append(others, placedProblem{v.uri(finding.Path), v.diagnostic(finding)})
			}
		}
		for _, log := range listed {
			records, files := []recordView{}, map[record.Kind][]object{}
			for _, series := range log.Series {
				for _, file := range refactor.FilesOf(v.Snapshot, series) {
					files[series.Kind()] = append(files[series.Kind()], object{"path": file, "uri": v.uri(file)})
				}
				for _, r := range v.Members(series) {
					shown := v.record(r)
					shown.Problems = append(shown.Problems, problems[r]...)
					records = append(records, shown)
				}
			}
			logs = append(logs, object{"path": log.Path, "uri": v.uri(log.Path), "records": records, "files": files})
		}
	}, func() any { return object{"logs": logs, "doubts": doubts, "others": others} })
}

func (s *server) drawGraph(arg argument) wire.Answer {
	return s.inFolder(arg.URI, func(_ context.Context, f *folder, in scope) (any, error) {
		return f.inView(func(v *view) (_ any, err error) {
			var around *index.Record
			if arg.Record != "" {
				if around, err = navigate.Find(v.Snapshot, arg.Record); err != nil {
					return nil, err
				}
			}
			g := graph.Of(v.Snapshot, around)
			if logs := in.logs(v.Snapshot); around == nil {
				elsewhere := func(r *index.Record) bool { return !slices.Contains(logs, r.File.Log) }
				g.Nodes = slices.DeleteFunc(g.Nodes, elsewhere)
				g.Edges = slices.DeleteFunc(g.Edges, func(e index.Edge) bool { return elsewhere(e.From) || elsewhere(e.To) })
			}
			nodes, edges, addresses := []recordView{}, []object{}, map[*index.Record]string{}
			for _, r := range g.Nodes {
				nodes = append(nodes, v.record(r))
				addresses[r] = nodes[len(nodes)-1].Address
			}
			for _, e := range g.Edges {
				edges = append(edges, object{"from": addresses[e.From], "to": addresses[e.To], "type": e.Type, "partial": e.Partial})
			}
			return object{"nodes": nodes, "edges": edges}, nil
		})
	})
}
