package history

import (
	"context"
	"slices"
	"sync"

	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
)

// A Past visits the states of a workspace, oldest first. One with a zero revision is where it starts from.
// If added is not nil, the commit only added those files, and the snapshot may have some that later commits add.
type Past func(ctx context.Context, visit func(commit index.Revision, s index.Snapshot, added []string)) error

// An Event is a change, and the commit that made it.
type Event struct {
	Change
	Commit index.Revision
}

// A Timeline is how the records of a workspace came to be as they are.
type Timeline struct {
	// Events are newest first.
	Events []Event

	files   map[string]held
	current map[place]*lineage
}

// held is a file with records, as it last changed.
type held struct {
	file     *index.File
	records  []*index.Record
	versions []*version
}

// A lineage is one record, through all its names.
type lineage struct {
	Dates
	events []int // its places in Events
}

// Dates are the commits that added a record and last changed it. Either is zero if it is not known.
type Dates struct{ Added, Changed index.Revision }

// A place finds a record of the present again, after edits to its file.
type place struct {
	file string
	id   record.ID
	nth  int // among those that share the id
}

func placeOf(r *index.Record) place {
	p := place{file: r.File.Path, id: r.ID}
	for _, other := range r.File.Records {
		if other.ID == r.ID && other.Span.Start < r.Span.Start {
			p.nth++
		}
	}
	return p
}

// Trace reads a past. Call Reach before asking about a record.
func Trace(ctx context.Context, past Past) (*Timeline, error) {
	t := &Timeline{files: map[string]held{}}
	type step struct {
		commit index.Revision
		shift  shift
	}
	var commits [][]Event
	steps := make(chan step, 32)
	var comparer sync.WaitGroup // it works while the next commits are indexed
	comparer.Go(func() {
		for s := range steps {
			commits = append(commits, eventsOf(s.commit, s.shift))
		}
	})
	err := past(ctx, func(commit index.Revision, s index.Snapshot, added []string) {
		if shift := t.take(s, added); commit.ID != "" {
			steps <- step{commit, shift}
		}
	})
	close(steps)
	comparer.Wait()
	slices.Reverse(commits)
	t.Events = slices.Concat(commits...)
	for i, e := range t.Events {
		e.lineage.events = append(e.lineage.events, i)
	}
	return t, err
}

// TraceAdditions is Trace for a caller who needs only Dates.Added. It compares no words, and has no events.
func TraceAdditions(ctx context.Context, past Past) (*Timeline, error) {
	t := &Timeline{files: map[string]held{}}
	return t, past(ctx, func(commit index.Revision, s index.Snapshot, added []string) {
		shift := t.take(s, added)
		for _, v := range shift.after {
			if shift.origin[v] == nil {
				v.lineage.Added = commit
			}
		}
	})
}

// eventsOf returns what a commit changed, and notes its date with each record.
func eventsOf(commit index.Revision, s shift) (events []Event) {
	for _, c := range s.changes() {
		line := c.subject().lineage
		if line.Changed = commit; c.Type == Added {
			line.Added = commit
		}
		c.lineage, c.before, c.after = line, nil, nil // which hold every old text
		events = append(events, Event{c, commit})
	}
	return events
}

// Reach ties the timeline to the records of the present, which may have changes that are not committed.
func (t *Timeline) Reach(now index.Snapshot) {
	t.advance(now)
	t.current = map[place]*lineage{}
	for file, h := range t.files {
		seen := map[record.ID]int{}
		for _, v := range h.versions {
			t.current[place{file, v.ID, seen[v.ID]}] = v.lineage
			seen[v.ID]++
		}
	}
	t.files = nil
}

// take is advance, at the cost of the added files alone if a Past names them.
func (t *Timeline) take(s index.Snapshot, added []string) shift {
	if added == nil {
		return t.advance(s)
	}
	var after []*version
	for _, file := range added {
		if f := s.File(file); f != nil && len(f.Records) > 0 {
			t.files[file] = held{f, f.Records, versions(s, f)}
			after = append(after, t.files[file].versions...)
		}
	}
	hasCome := func(e index.Edge) bool { return t.files[e.To.File.Path].file != nil }
	for _, v := range after {
		v.lineage = new(lineage)
		// A successor that a later commit adds has not ended it yet.
		if successors := s.EdgesOfType(v.Record, record.SupersededBy); successors != nil && !v.Status.Partial && !slices.ContainsFunc(successors, hasCome) {
			v.described.State, v.described.Standing = v.State(), ""
		}
	}
	return follow(nil, after)
}

// advance takes in the next state, and returns what differs in it.
func (t *Timeline) advance(s index.Snapshot) shift {
	var before, after []*version
	for file, h := range t.files {
		// The records of a file that cannot be read are taken to be as they were.
		if f := s.File(file); !unchanged(h.file, h.records, f) && (f == nil || !f.Garbled) {
			before = append(before, h.versions...)
			delete(t.files, file)
		}
	}
	for file := range s.Indexed() {
		if _, known := t.files[file]; !known && len(s.File(file).Records) > 0 {
			f := s.File(file)
			t.files[file] = held{f, f.Records, versions(s, f)}
			after = append(after, t.files[file].versions...)
		}
	}
	shift := follow(before, after)
	for _, v := range after {
		if v.lineage = new(lineage); shift.origin[v] != nil {
			v.lineage = shift.origin[v].lineage
		}
	}
	return shift
}

// Of returns the events of a record of the present, newest first.
func (t *Timeline) Of(r *index.Record) []Event { return t.of(t.current[placeOf(r)]) }

// OfRemoved returns the events of the record that matches and was removed last.
func (t *Timeline) OfRemoved(matches func(query.Record) bool) []Event {
	if i := slices.IndexFunc(t.Events, func(e Event) bool { return e.Type == Removed && matches(e.Record) }); i >= 0 {
		return t.of(t.Events[i].lineage)
	}
	return nil
}

func (t *Timeline) of(line *lineage) (events []Event) {
	if line != nil {
		for _, i := range line.events {
			events = append(events, t.Events[i])
		}
	}
	return events
}

// Dates returns when a record of the present was added and last changed. t may be nil.
func (t *Timeline) Dates(r *index.Record) Dates {
	if t == nil || t.current[placeOf(r)] == nil {
		return Dates{}
	}
	return t.current[placeOf(r)].Dates
}

// String says the dates that are known, as in "added 2026-01-05, last changed 2026-03-01".
func (d Dates) String() string {
	added, changed := "added "+Day(d.Added), "last changed "+Day(d.Changed)
	switch {
	case d.Changed.ID == "":
		return ""
	case d.Added.ID == "":
		return changed
	case d.Added.ID == d.Changed.ID:
		return added
	}
	return added + ", " + changed
}

// Day returns the date of a commit as YYYY-MM-DD.
func Day(commit index.Revision) string { return commit.Date.Format("2006-01-02") }
