package review

import (
	"slices"

	"declog/analysis/history"
	"declog/analysis/query"
	"declog/index"
	"declog/index/source"
)

// A Branch is what a branch does to the decisions.
type Branch struct {
	Base      string // as the user named it
	Changes   []history.Change
	Governing []Governing
	// Root leads to the branch's files, and BaseRoot to those of the records that it removes.
	Root, BaseRoot Root
}

// Governing is a record in force, and the changed files that it governs.
type Governing struct {
	query.Reason
	Line int
}

// NewBranch compares a branch with its base, from which it differs in some files.
// Source files count as citing a record only once the branch's workspace has loaded its code.
func NewBranch(base string, then, now index.Snapshot, changed []string) Branch {
	b := Branch{Base: base, Changes: history.Pair(then, now).Changes()}
	// A record that links to another, or an index that lists it, is not governed by it.
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return isInLog(then, file) || isInLog(now, file) })
	if len(changed) == 0 {
		return b
	}
	lines := newLines(now)
	for _, reason := range query.Governing(now, changed) {
		b.Governing = append(b.Governing, Governing{reason, lines.of(reason.Location)})
	}
	return b
}

func isInLog(s index.Snapshot, file string) bool {
	f := s.File(file)
	return f != nil && f.Log != nil && !f.Source
}

// lines turns offsets into lines, and reads each file once.
type lines struct {
	snapshot index.Snapshot
	mappers  map[string]*source.Mapper
}

func newLines(s index.Snapshot) lines { return lines{s, map[string]*source.Mapper{}} }

func (l lines) of(at source.Location) int {
	if l.mappers[at.Path] == nil {
		text, _ := l.snapshot.Text(at.Path)
		l.mappers[at.Path] = source.NewMapper(text, source.Bytes)
	}
	return l.mappers[at.Path].Position(at.Span.Start).Line + 1
}
