// Package history compares a workspace with its past: it pairs the records of two snapshots,
// and tells the findings that a commit or a baseline knew from new ones.
package history

import (
	"cmp"
	"maps"
	"slices"

	"declog/index"
)

// A Pairing says what became of the files and records of an earlier snapshot.
type Pairing struct {
	then, now index.Snapshot
	files     map[string]string
	records   map[*index.Record]*index.Record
}

// Pair follows files and records through renames, renumbering and splits. It needs no help from
// git, which sees no rename until it is staged, and would run the repository's filters to read the work tree.
func Pair(then, now index.Snapshot) *Pairing {
	p := &Pairing{then: then, now: now, files: map[string]string{}, records: map[*index.Record]*index.Record{}}
	for before, after := range counterparts(then, now) {
		p.followRecords(before, after)
	}
	gone, added := onlyIn(then, now), onlyIn(now, then)
	for before, after := range p.records {
		if from, to := before.File, after.File; from.Whole() != nil && to.Whole() != nil && gone[from.Path] && added[to.Path] {
			p.files[from.Path] = to.Path
			delete(gone, from.Path)
			delete(added, to.Path)
		}
	}
	if len(gone) > 0 && len(added) > 0 {
		maps.Copy(p.files, renames(texts(then, gone), texts(now, added)))
	}
	return p
}

// followRecords pairs the records of a series: by number and name, then by title, then by number.
func (p *Pairing) followRecords(before, after *index.Series) {
	taken, byTitle := map[*index.Record]bool{}, map[string][]*index.Record{}
	for _, r := range p.now.Members(after) {
		byTitle[title(r)] = append(byTitle[title(r)], r)
	}
	numbered := func(r *index.Record) []*index.Record { return p.now.Numbered(after, r.ID) }
	for _, candidates := range []func(*index.Record) []*index.Record{
		func(r *index.Record) []*index.Record {
			return slices.DeleteFunc(slices.Clone(numbered(r)), func(other *index.Record) bool { return !same(r, other) })
		},
		func(r *index.Record) []*index.Record { return byTitle[title(r)] },
		numbered,
	} {
		for _, r := range p.then.Members(before) {
			if p.records[r] != nil {
				continue
			}
			others := candidates(r)
			if i := slices.IndexFunc(others, func(other *index.Record) bool { return !taken[other] }); i >= 0 {
				p.records[r], taken[others[i]] = others[i], true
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

// File returns today's name of an earlier file: its own, unless it was moved.
func (p *Pairing) File(name string) string { return cmp.Or(p.files[name], name) }

// Record returns what an earlier record is today, or nil if it is gone.
func (p *Pairing) Record(earlier *index.Record) *index.Record { return p.records[earlier] }
