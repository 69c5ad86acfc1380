package analysis

import (
	"slices"

	"declog/analysis/internal/rules"
	"declog/index"
)

// A Tracker remembers what the check of each file read, so that a change rechecks only what
// it can affect. The zero value is ready. It is for one goroutine.
type Tracker struct {
	files   map[string]*tracked
	readers map[index.Key][]*tracked
	dirty   map[string]rules.Parts
	grown   bool // dirty has held many files
}

type tracked struct {
	path  string
	trace rules.Trace
}

// A Result is all the findings of one file, with no fixes but the safe ones. A file that is gone has none.
type Result struct {
	Path     string
	Findings []Finding
}

// Note marks the files that changes may have affected. They stay dirty until they are checked.
func (t *Tracker) Note(s index.Snapshot, changes index.Changes) {
	if t.files == nil {
		t.files, t.readers, t.dirty = map[string]*tracked{}, map[index.Key][]*tracked{}, map[string]rules.Parts{}
	}
	for file := range changes.Files {
		t.Touch(file)
	}
	for key := range changes.Keys {
		for _, reader := range t.readers[key] {
			t.dirty[reader.path] |= reader.trace.Readers(key)
		}
	}
	if changes.All {
		for file := range t.files {
			t.Touch(file)
		}
		for file := range s.Indexed() {
			t.Touch(file)
		}
	}
}

// Touch marks all of one file dirty.
func (t *Tracker) Touch(file string) {
	if t.dirty != nil {
		t.dirty[file] = rules.AllParts
	}
}

// Dirty reports whether any file awaits a check.
func (t *Tracker) Dirty() bool { return len(t.dirty) > 0 }

// Next checks some dirty files: those among first if there are any, and otherwise as many as
// have about limit links and records to check between them.
func (t *Tracker) Next(s index.Snapshot, env Env, first []string, limit int) []Result {
	t.grown = t.grown || len(t.dirty) > 8
	files := t.choose(s, first, limit)
	results, traces := make([]Result, len(files)), make([]rules.Trace, len(files))
	for _, file := range files {
		if t.files[file] == nil {
			t.files[file] = &tracked{path: file}
		}
	}
	inParallel(len(files), func(i int) {
		results[i].Path = files[i]
		if f := s.File(files[i]); f != nil {
			results[i].Findings, traces[i] = rules.Recheck(s, env, f, t.files[f.Path].trace, t.dirty[f.Path])
		}
	})
	for i, file := range files {
		t.remember(t.files[file], traces[i])
		if delete(t.dirty, file); s.File(file) == nil {
			delete(t.files, file)
		}
	}
	if len(t.dirty) == 0 && t.grown {
		t.grown = false
		t.dirty = map[string]rules.Parts{} // a map never shrinks, and ranging over a large empty one is slow
	}
	return results
}

func (t *Tracker) choose(s index.Snapshot, first []string, limit int) (files []string) {
	for _, file := range first {
		if t.dirty[file] != 0 && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	if len(files) > 0 {
		return files
	}
	const perFile = 8 // what checking a file costs apart from those
	for file, stale := range t.dirty {
		files, limit = append(files, file), limit-perFile
		if f := s.File(file); f != nil && stale == rules.AllParts {
			limit -= len(f.Links) + len(f.Records)
		}
		if limit <= 0 {
			break
		}
	}
	return files
}

// remember updates only the keys that differ, since a few are read by every file.
func (t *Tracker) remember(entry *tracked, trace rules.Trace) {
	for key := range entry.trace.KeysNotIn(trace) {
		if t.readers[key] = slices.DeleteFunc(t.readers[key], func(other *tracked) bool { return other == entry }); len(t.readers[key]) == 0 {
			delete(t.readers, key)
		}
	}
	for key := range trace.KeysNotIn(entry.trace) {
		t.readers[key] = append(t.readers[key], entry)
	}
	entry.trace = trace
}
