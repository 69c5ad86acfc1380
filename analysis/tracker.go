package analysis

import (
	"context"
	"maps"
	"slices"

	"declog/analysis/internal/rules"
	"declog/index"
	"declog/index/parallel"
)

// A Tracker remembers what the check of each file read, so that a change rechecks only what
// it can affect. The zero value is ready. It is for one goroutine.
type Tracker struct {
	files   map[string]*tracked
	readers map[index.Dependency][]*tracked
	// The stale files wait in one or both of these, and a file that no longer is stale is passed over.
	affected []*tracked // by a change to something that they read
	backlog  []*tracked // by a change that may concern any file
}

type tracked struct {
	path     string
	trace    rules.Trace
	stale    rules.Parts
	affected bool
}

// A Result is all the findings of one file, with no fixes but the safe ones. A file that is gone has none.
type Result struct {
	Path     string
	Findings []Finding
}

// Note marks the files that changes may have affected. They stay dirty until they are checked.
func (t *Tracker) Note(s index.Snapshot, changes index.Changes) {
	if changes.All {
		for file := range s.Indexed() {
			t.track(file)
		}
		t.backlog = slices.Collect(maps.Values(t.files))
		for _, entry := range t.backlog {
			entry.stale = rules.AllParts
		}
	}
	for file := range changes.Files {
		t.Touch(file)
	}
	for key := range changes.Keys {
		for _, reader := range t.readers[key] {
			t.affect(reader, reader.trace.Readers(key))
		}
	}
}

// Touch marks all of one file dirty.
func (t *Tracker) Touch(file string) { t.affect(t.track(file), rules.AllParts) }

func (t *Tracker) track(file string) *tracked {
	if t.files == nil {
		t.files, t.readers = map[string]*tracked{}, map[index.Dependency][]*tracked{}
	}
	if t.files[file] == nil {
		t.files[file] = &tracked{path: file}
	}
	return t.files[file]
}

func (t *Tracker) affect(entry *tracked, parts rules.Parts) {
	if entry.stale |= parts; !entry.affected {
		entry.affected, t.affected = true, append(t.affected, entry)
	}
}

// Dirty reports whether any file awaits a check.
func (t *Tracker) Dirty() bool { return t.Urgent() || len(t.backlog) > 0 }

// Urgent reports whether a file awaits a check because something that it read has changed.
func (t *Tracker) Urgent() bool { return len(t.affected) > 0 }

// Next checks some dirty files: those among first if there are any, and otherwise as many as
// have about limit links and records to check between them, the urgent ones first.
func (t *Tracker) Next(s index.Snapshot, env Env, first []string, limit int) []Result {
	var chosen []*tracked
	for _, file := range first {
		if entry := t.files[file]; entry != nil && entry.stale != 0 && !slices.Contains(chosen, entry) {
			chosen = append(chosen, entry)
		}
	}
	if len(chosen) == 0 && t.Urgent() {
		chosen = take(s, t.affected, limit)
	} else if len(chosen) == 0 {
		chosen = take(s, t.backlog, limit)
	}
	type outcome struct {
		findings []Finding
		trace    rules.Trace
		done     bool
	}
	outcomes := make([]outcome, len(chosen))
	parallel.Each(context.Background(), len(chosen), func(i int) {
		o, f := &outcomes[i], s.File(chosen[i].path)
		if o.done = f == nil; f != nil {
			o.findings, o.trace, o.done = rules.Recheck(s, env, f, chosen[i].trace, chosen[i].stale)
		}
	})
	results := make([]Result, 0, len(chosen))
	for i, entry := range chosen {
		if !outcomes[i].done {
			continue
		}
		results = append(results, Result{entry.path, outcomes[i].findings})
		if t.remember(entry, outcomes[i].trace); s.File(entry.path) == nil {
			delete(t.files, entry.path)
		}
	}
	for t.Urgent() && t.affected[0].stale == 0 {
		t.affected[0].affected, t.affected = false, t.affected[1:]
	}
	for len(t.backlog) > 0 && t.backlog[0].stale == 0 {
		t.backlog = t.backlog[1:]
	}
	return results
}

// take returns the first stale files of a queue, up to a limit on what checking them costs.
func take(s index.Snapshot, queue []*tracked, limit int) (chosen []*tracked) {
	const perFile = 8 // as much as this many links
	for i := 0; i < len(queue) && limit > 0; i++ {
		if entry := queue[i]; entry.stale != 0 {
			chosen, limit = append(chosen, entry), limit-perFile
			if f := s.File(entry.path); f != nil && entry.stale == rules.AllParts {
				limit -= len(f.Links) + len(f.Records)
			}
		}
	}
	return chosen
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
	entry.trace, entry.stale = trace, 0
}
