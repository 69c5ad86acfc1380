package server

import (
	"cmp"
	"slices"

	"declog/analysis/query"
	"declog/index"
	"declog/lsp/internal/wire"
)

// A hitView is a record that a search found.
type hitView struct {
	recordView
	Summary string `json:"summary"`
	Caveat  string `json:"caveat,omitempty"`
	Snippet string `json:"snippet"`
	Via     string `json:"via,omitempty"`

	rank int
}

const defaultHits = 10

// search asks every workspace. Their scores cannot be compared, so they take turns in the result.
func (s *server) search(arg argument) wire.Answer {
	hits, total, limit := []hitView{}, 0, cmp.Or(max(arg.Limit, 0), defaultHits)
	return s.inFolders(func(v *view) {
		logs := v.folder.scope().logs(v.Snapshot)
		results := v.folder.searcher.Search(v.Snapshot, arg.Query, query.Filter{Logs: func(log *index.Log) bool { return slices.Contains(logs, log) }})
		total += len(results.Records)
		for rank, r := range results.Records[:min(len(results.Records), limit)] {
			hit := results.Hit(r)
			hits = append(hits, hitView{v.record(r), hit.Summary, hit.Caveat, hit.Snippet, hit.Via, rank})
		}
	}, func() any {
		slices.SortStableFunc(hits, func(a, b hitView) int { return a.rank - b.rank })
		return object{"records": hits[:min(len(hits), limit)], "total": total}
	})
}
