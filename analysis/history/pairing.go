// Package history compares a workspace with its past: it pairs the records of two snapshots, says
// how they changed, and tells the findings that a commit or a baseline knew from new ones.
package history

import (
	"cmp"
	"maps"

	"declog/index"
)

// A Pairing says what became of the files and records of an earlier snapshot.
type Pairing struct {
	then, now index.Snapshot
	files     map[string]string
	records   map[*index.Record]*index.Record
	shift     shift
}

// Pair follows files and records through renames, renumbering and splits. It needs no help from
// git, which sees no rename until it is staged, and would run the repository's filters to read the work tree.
func Pair(then, now index.Snapshot) *Pairing {
	p := &Pairing{then: then, now: now, files: map[string]string{}, records: map[*index.Record]*index.Record{}}
	var before, after []*version
	for _, f := range then.Files() {
		if later := now.File(f.Path); unchanged(f, f.Records, later) {
			for i, r := range f.Records {
				p.records[r] = later.Records[i]
			}
		} else if later == nil || !later.Garbled { // or its records would seem removed
			before = append(before, versions(then, f)...)
		}
	}
	for _, f := range now.Files() {
		if earlier := then.File(f.Path); earlier == nil || !unchanged(earlier, earlier.Records, f) {
			after = append(after, versions(now, f)...)
		}
	}
	p.shift = follow(before, after)
	for later, earlier := range p.shift.origin {
		p.records[earlier.Record] = later.Record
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

// Changes returns how the records changed, by log, series and number.
func (p *Pairing) Changes() []Change { return p.shift.changes() }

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
