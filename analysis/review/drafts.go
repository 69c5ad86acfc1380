package review

import (
	"path"
	"slices"
	"strings"

	"declog/analysis/history"
	"declog/analysis/query"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

// awaitsNumber matches "nnnn-use-queues.md" and "ADR-XXX-queues.md". Some logs give a number only at the merge.
var awaitsNumber = lazy.Regexp(`^(?:[a-z]+-)?(?:n{3,}|x{3,})[-_]`)

// addedDrafts returns a change for each draft among the files of a branch. A draft is no record, so no pairing finds it.
func addedDrafts(then, now index.Snapshot, changed []string) (added []history.Change) {
	for _, file := range changed {
		f, name := now.File(file), strings.ToLower(path.Base(file))
		if f == nil || !f.Template || then.File(file) != nil || !awaitsNumber().MatchString(name) || strings.Contains(name, "template") {
			continue
		}
		i := slices.IndexFunc(now.Logs(), func(log *index.Log) bool { return source.Holds(log.Path, file) })
		if i < 0 {
			continue
		}
		draft := query.Record{
			ID: "Draft", Kind: record.Decision, State: record.Open, Title: path.Base(file), Log: now.Logs()[i].Path, Location: f.Location(source.Span{}),
		}
		if len(f.Headings) > 0 {
			draft.Title = f.Headings[0].Text
		}
		added = append(added, history.Change{Type: history.Added, Record: draft, Line: 1})
	}
	return added
}
