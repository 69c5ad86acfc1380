package server

import (
	"time"

	"declog/analysis"
	"declog/index"
	"declog/index/watch"
)

func (f *folder) env() analysis.Env {
	return analysis.Env{Today: analysis.Day(time.Now()), Owner: f.history.User, History: f.history.Facts()}
}

// gitInterval is how often git's own files are looked at. They are few, and
// in a linked worktree they lie outside every folder that is watched.
const gitInterval = 500 * time.Millisecond

// followHistory asks git afresh after each commit or checkout, until the folder stops. excludes is as the first scan saw it.
func (f *folder) followHistory(excludes string) {
	ticker := time.NewTicker(gitInterval)
	defer ticker.Stop()
	for head := ""; ; {
		now := watch.Git(f.options.Root)
		if now.Excludes != excludes {
			excludes = now.Excludes
			f.changedOnDisk(".")
		}
		if now.Head != head && f.hasLog() {
			head = now.Head
			f.history.Reload()
		}
		select {
		case <-f.ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (f *folder) hasLog() (found bool) {
	f.workspace.View(func(s index.Snapshot) { found = len(s.Logs()) > 0 })
	return found
}
