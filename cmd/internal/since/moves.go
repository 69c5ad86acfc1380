package since

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"declog/analysis"
	"declog/cmd/internal/baseline"
	"declog/index"
	"declog/index/source"
)

// moves are what became of the files and records of an earlier commit.
type moves struct {
	then, now index.Snapshot
	files     map[string]string
	records   map[*index.Record]*index.Record
	texts     map[string]string // of the files as they were
}

func newMoves(then, now index.Snapshot) *moves {
	return &moves{then: then, now: now, files: map[string]string{}, records: map[*index.Record]*index.Record{}, texts: map[string]string{}}
}

// findMoves needs no help from git, which sees no rename until it is staged, and would run the
// repository's filters to read the work tree.
func findMoves(then, now index.Snapshot) *moves {
	m := newMoves(then, now)
	for before, after := range counterparts(then, now) {
		m.followRecords(before, after)
	}
	gone, added := onlyIn(then, now), onlyIn(now, then)
	for before, after := range m.records {
		if from, to := before.File, after.File; from.Whole() != nil && to.Whole() != nil && gone[from.Path] && added[to.Path] {
			m.files[from.Path] = to.Path
			delete(gone, from.Path)
			delete(added, to.Path)
		}
	}
	if len(gone) > 0 && len(added) > 0 {
		maps.Copy(m.files, renames(texts(then, gone), texts(now, added)))
	}
	return m
}

// followRecords pairs the records of a series: by number and name, then by title, then by number.
func (m *moves) followRecords(before, after *index.Series) {
	taken, byTitle := map[*index.Record]bool{}, map[string][]*index.Record{}
	for _, r := range m.now.Members(after) {
		byTitle[title(r)] = append(byTitle[title(r)], r)
	}
	numbered := func(r *index.Record) []*index.Record { return m.now.Numbered(after, r.ID) }
	for _, candidates := range []func(*index.Record) []*index.Record{
		func(r *index.Record) []*index.Record {
			return slices.DeleteFunc(slices.Clone(numbered(r)), func(other *index.Record) bool { return !same(r, other) })
		},
		func(r *index.Record) []*index.Record { return byTitle[title(r)] },
		numbered,
	} {
		for _, r := range m.then.Members(before) {
			if m.records[r] != nil {
				continue
			}
			others := candidates(r)
			if i := slices.IndexFunc(others, func(other *index.Record) bool { return !taken[other] }); i >= 0 {
				m.records[r], taken[others[i]] = others[i], true
			}
		}
	}
}

func onlyIn(s, other index.Snapshot) map[string]bool {
	files := map[string]bool{}
	for _, f := range s.Files() {
		if other.File(f.Path) == nil {
			if exists, _ := other.Stat(f.Path); !exists {
				files[f.Path] = true
			}
		}
	}
	return files
}

func texts(s index.Snapshot, files map[string]bool) map[string]string {
	texts := make(map[string]string, len(files))
	for file := range files {
		texts[file], _ = s.Text(file) // one that cannot be read is like no other
	}
	return texts
}

// file returns today's name of a file.
func (m *moves) file(name string) string { return cmp.Or(m.files[name], name) }

// entry returns a finding of the earlier commit as it would read today.
func (m *moves) entry(f analysis.Finding) baseline.Entry {
	e, file := baseline.NewEntry(m.then, f), m.then.File(f.Path)
	if _, read := m.texts[f.Path]; !read {
		m.texts[f.Path], _ = m.then.Text(f.Path)
	}
	text := m.texts[f.Path]
	e.Text = source.Line(text, min(f.Span.Start, len(text))).In(text)

	if e.Path = m.file(e.Path); e.Path != f.Path {
		if log := m.now.LogAt(e.Path); log != nil {
			e.Log = log.Path
		}
	}
	if r := m.records[file.RecordAt(f.Span.Start)]; r != nil {
		e.Path, e.Log = r.File.Path, r.Series.Dir
	}
	e.ID = swap(e.ID, f.Path, e.Path)
	seen := map[string]bool{} // two records may have had one label, and the finding's own counts
	for _, at := range append([]analysis.Related{{Location: f.Location}}, f.Related...) {
		if holder := m.then.File(at.Path); holder != nil {
			if r := holder.RecordAt(at.Span.Start); m.records[r] != nil && !seen[r.Label] {
				e.ID, seen[r.Label] = swap(e.ID, r.Label, m.records[r].Label), true
			}
		}
	}
	// A link is rewritten when either end moves, but leads to the same place.
	for i := range file.Links {
		l := &file.Links[i]
		if !l.Dest.Meets(f.Span) {
			continue
		}
		if holder, isLink := strings.CutSuffix(e.ID, ":"+l.Target); isLink {
			e.Alias = holder + ":" + m.file(l.File) + "#" + l.Fragment
		}
	}
	return e
}

// swap replaces one of the parts of an id, which colons divide.
func swap(id, old, replacement string) string {
	padded := strings.Replace(":"+id+":", ":"+old+":", ":"+replacement+":", 1)
	return padded[1 : len(padded)-1]
}
