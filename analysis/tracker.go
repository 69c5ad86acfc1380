package analysis

import (
	"maps"
	"slices"

	"declog/analysis/internal/rules"
	"declog/index"
)

// A Tracker remembers what the check of each file read, so that a change rechecks only the
// files it can affect. The zero value is ready. It is for one goroutine.
type Tracker struct {
	files   map[string]*tracked
	readers map[index.Key][]*tracked
	dirty   map[string]bool
	grown   bool // dirty has held many files
}

type tracked struct {
	path  string
	reads []index.Key // sorted
}

// A Result is all the findings of one file. A file that is gone has none.
type Result struct {
	Path     string
	Findings []Finding
}

// Note marks the files that changes may have affected. They stay dirty until they are checked.
func (t *Tracker) Note(s index.Snapshot, changes index.Changes) {
	if t.files == nil {
		t.files, t.readers, t.dirty = map[string]*tracked{}, map[index.Key][]*tracked{}, map[string]bool{}
	}
	maps.Copy(t.dirty, changes.Files)
	for key := range changes.Keys {
		for _, reader := range t.readers[key] {
			t.dirty[reader.path] = true
		}
	}
	if changes.All {
		for file := range t.files {
			t.dirty[file] = true
		}
		for _, f := range s.Files() {
			t.dirty[f.Path] = true
		}
	}
}

// Touch marks one file dirty.
func (t *Tracker) Touch(file string) {
	if t.dirty != nil {
		t.dirty[file] = true
	}
}

// Dirty reports whether any file awaits a check.
func (t *Tracker) Dirty() bool { return len(t.dirty) > 0 }

// Next checks up to limit dirty files. If any of first is dirty, it checks only those.
func (t *Tracker) Next(s index.Snapshot, env Env, first []string, limit int) []Result {
	var results []Result
	t.grown = t.grown || len(t.dirty) > 8
	for _, file := range first {
		if t.dirty[file] {
			results = append(results, Result{Path: file})
		}
	}
	if len(results) == 0 {
		for file := range t.dirty {
			if results = append(results, Result{Path: file}); len(results) == limit {
				break
			}
		}
	}
	reads := make([][]index.Key, len(results))
	inParallel(len(results), func(i int) {
		var keys []index.Key
		if f := s.File(results[i].Path); f != nil {
			results[i].Findings = rules.Check(s.Recording(&keys), env, f)
		}
		slices.Sort(keys)
		reads[i] = slices.Clone(slices.Compact(keys))
	})
	for i, result := range results {
		delete(t.dirty, result.Path)
		t.remember(result.Path, reads[i], s.File(result.Path) != nil)
	}
	if len(t.dirty) == 0 && t.grown {
		t.grown = false
		t.dirty = map[string]bool{} // a map never shrinks, and ranging over a large empty one is slow
	}
	return results
}

// remember updates only the keys that differ, since a few are read by every file.
func (t *Tracker) remember(file string, reads []index.Key, exists bool) {
	entry := t.files[file]
	if entry == nil {
		entry = &tracked{path: file}
		t.files[file] = entry
	}
	for _, key := range entry.reads {
		if _, kept := slices.BinarySearch(reads, key); !kept {
			if t.readers[key] = slices.DeleteFunc(t.readers[key], func(other *tracked) bool { return other == entry }); len(t.readers[key]) == 0 {
				delete(t.readers, key)
			}
		}
	}
	for _, key := range reads {
		if _, had := slices.BinarySearch(entry.reads, key); !had {
			t.readers[key] = append(t.readers[key], entry)
		}
	}
	if entry.reads = reads; !exists {
		delete(t.files, file)
	}
}
