package server

import (
	"context"
	"hash/maphash"
	"time"

	"declog/analysis"
	"declog/analysis/history"
	"declog/index"
	"declog/index/git"
	"declog/index/record"
	"declog/index/watch"
)

func (f *folder) env() analysis.Env {
	facts := f.history.Facts()
	return analysis.Env{Today: analysis.Day(time.Now()), Owner: f.history.User, History: facts, Asks: true, Added: func(r *index.Record) (time.Time, bool) {
		added := f.dates(facts, r).Added
		return analysis.Day(added.Date), added.ID != ""
	}}
}

// dates returns what is known so far of when a record was added and changed. It does not wait for git.
func (f *folder) dates(facts *git.Facts, r *index.Record) history.Dates {
	t, _ := facts.Answer(&f.dating).(*history.Timeline)
	return t.Dates(r)
}

// timeline reads how the records came to be as they are.
func (f *folder) timeline(ctx context.Context) (*history.Timeline, error) {
	replay := git.Replay{Repo: git.Open(f.options.Root), Options: f.pastOptions()}
	f.workspace.View(replay.Follow)
	t, err := history.Trace(ctx, replay.Run)
	if err != nil {
		return nil, err
	}
	f.workspace.View(t.Reach)
	return t, nil
}

// pastOptions are those for the index of a commit, whose folders nobody watches.
func (f *folder) pastOptions() index.Options {
	options := f.options
	options.Visit = nil
	return options
}

// maxDatedAhead is the most records whose history is read before anyone asks, so that the first hover has it.
const maxDatedAhead = 200

// gitInterval is how often git's own files are looked at. They are few, and
// in a linked worktree they lie outside every folder that is watched.
const gitInterval = 500 * time.Millisecond

// followHistory asks git afresh after each commit or checkout, and after records move, until the folder stops. excludes is as the first scan saw it.
func (f *folder) followHistory(excludes string) {
	ticker := time.NewTicker(gitInterval)
	defer ticker.Stop()
	var places placeWatch
	for head := ""; ; {
		now := watch.Git(f.options.Root)
		if now.Excludes != excludes {
			excludes = now.Excludes
			f.changedOnDisk(".")
		}
		if now.Head != head && f.hasLog() {
			if head != "" {
				f.server.checkouts.Add(1)
				f.server.sendStatus()
			}
			head = now.Head
			f.history.Reload()
			f.workspace.View(func(s index.Snapshot) {
				if records := s.Records(); len(records) > 0 && len(records) <= maxDatedAhead {
					f.dates(f.history.Facts(), records[0])
				}
			})
		}
		if places.changed(f) {
			f.history.Reload()
		}
		select {
		case <-f.ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// A placeWatch notices that a record has another file or id, by which a timeline would not know it.
type placeWatch struct {
	seen, digested int64 // counts of the folder's changes
	digest         uint64
}

// changed waits for a pause in the changes, so that typing an id asks git once.
func (w *placeWatch) changed(f *folder) bool {
	last := w.seen
	if w.seen = f.changes.Load(); w.digest != 0 && (w.seen != last || w.seen == w.digested || !f.disk.idle() || !f.buffers.idle()) {
		return false
	}
	type place struct {
		file string
		id   record.ID
	}
	was := w.digest
	w.digest, w.digested = 1, w.seen
	f.workspace.View(func(s index.Snapshot) {
		for _, r := range s.Records() {
			w.digest += maphash.Comparable(seed, place{r.File.Path, r.ID})
		}
	})
	return was != 0 && was != w.digest
}

func (f *folder) hasLog() (found bool) {
	f.workspace.View(func(s index.Snapshot) { found = len(s.Logs()) > 0 })
	return found
}
