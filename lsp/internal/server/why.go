package server

import (
	"context"
	"errors"
	"slices"
	"strings"

	"declog/analysis/query"
	"declog/lsp/internal/wire"
)

// A reasonView is a record that bears on a file.
type reasonView struct {
	recordView
	Summary string `json:"summary"`
	Caveat  string `json:"caveat,omitempty"`
	Reason  string `json:"reason"`
}

// why tells what was decided about a file.
func (s *server) why(arg argument) wire.Answer {
	abs, isFile := diskPath(arg.URI)
	if !isFile {
		return wire.Reply(nil, errors.New("open the file that you mean, and try again"))
	}
	return s.inFolder(arg.URI, func(_ context.Context, f *folder, _ scope) (any, error) {
		file, _ := relative(f.options.Root, abs)
		return f.inView(func(v *view) (any, error) {
			answer, records := f.searcher.Why(v.Snapshot, file), []reasonView{}
			add := func(r query.Record, summary, reason string) {
				records = append(records, reasonView{v.record(v.File(r.Location.Path).RecordAt(r.Location.Span.Start)), summary, r.Caveat, reason})
			}
			for _, r := range slices.Concat(answer.Governing, answer.Rejected) {
				add(r.Record, r.Summary, strings.Join(r.How, "; "))
			}
			for _, hit := range answer.Guesses[file] {
				add(hit.Record, hit.Summary, "only a search hit for the path")
			}
			return object{"records": records, "untied": len(answer.Untied) > 0}, nil
		})
	})
}
