package review

import (
	"slices"

	"declog/analysis/history"
	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
)

// A Branch is what a branch does to the decisions.
type Branch struct {
	Base      string // as the user named it
	Changes   []history.Change
	Governing []Governing
	// Root leads to the branch's files, and BaseRoot to those of the records that it removes.
	Root, BaseRoot Root
}

// NewBranch compares a branch with its base, from which it differs in some files.
// Source files count as citing a record only once the branch's workspace has loaded them.
func NewBranch(base string, then, now index.Snapshot, changed []string) Branch {
	pairing := history.Pair(then, now)
	b := Branch{Base: base, Changes: pairing.Changes()}
	b.introduce(now)
	b.Changes = append(b.Changes, addedDrafts(then, now, changed)...)
	// A record that links to another, an index that lists it, or a changelog that tells of it, is not governed by it.
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return isInLog(then, file) || isInLog(now, file) || index.IsChangelog(file) })
	if len(changed) > 0 {
		b.Governing = governing(then, now, pairing, changed)
	}
	return b
}

// introduce gives the first records that are added their deciding sentences, and the old records that are close to them.
func (b Branch) introduce(now index.Snapshot) {
	var changes []*history.Change
	var added []*index.Record
	for i, c := range b.Changes {
		if at := c.Record.Location; c.Type == history.Added {
			changes, added = append(changes, &b.Changes[i]), append(added, now.File(at.Path).RecordAt(at.Span.Start))
		}
	}
	reader, searcher := query.NewReader(now), new(query.Searcher)
	for i, r := range added[:min(len(added), maxChanged)] {
		known := slices.Clone(added)
		for _, edge := range now.Edges(r) {
			known = append(known, edge.To)
		}
		if changes[i].Summary = reader.Summary(r); r.Kind() != record.Question && now.StateOf(r) != record.Ended {
			changes[i].Close = searcher.Close(now, r.Title, known...)
		}
	}
}

// IsQuiet reports whether a reviewer needs to hear nothing: no record changes, and none bears on the changed lines.
func (b Branch) IsQuiet() bool {
	return len(b.Changes) == 0 && !slices.ContainsFunc(b.Governing, func(g Governing) bool { return g.Shown })
}

func isInLog(s index.Snapshot, file string) bool {
	f := s.File(file)
	return f != nil && f.Log != nil && !f.Source
}
