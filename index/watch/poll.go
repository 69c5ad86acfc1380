package watch

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"time"

	"declog/index/record"
)

// pollEvery is how often the folders that have no watch are read. Those with no markdown
// take turns, up to pollShare entries each time, so that a large tree of code costs little.
const (
	pollEvery = 2 * time.Second
	pollShare = 2000
)

// A listing is the entries of a folder, by name.
type listing map[string]stamp

type stamp struct {
	size     int64
	modified int64
}

func (l listing) hasPage() bool {
	for name := range l {
		if record.IsMarkdown(name) {
			return true
		}
	}
	return false
}

// Poll reports at once what has changed in the folders that have no watch, as far as it is their turn.
func (w *Watcher) Poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	var waiting, done []string
	share := pollShare
	for _, dir := range w.turns {
		before := w.polled[dir]
		if !before.hasPage() {
			if share <= 0 {
				waiting = append(waiting, dir)
				continue
			}
			share -= 1 + len(before)
		}
		now := w.read(dir)
		w.compare(dir, before, now)
		if w.polled[dir] = now; now == nil {
			delete(w.polled, dir)
		} else {
			done = append(done, dir)
		}
	}
	w.turns = slices.Concat(waiting, done)
}

func (w *Watcher) compare(dir string, before, now listing) {
	for name, is := range now {
		if was, existed := before[name]; !existed || was != is {
			w.changed(path.Join(dir, name))
		}
	}
	for name := range before {
		if _, exists := now[name]; !exists {
			w.changed(path.Join(dir, name))
		}
	}
	if now == nil { // if it comes back before its parent's turn, only a scan will add it again
		w.changed(".")
	}
}

// read returns nil for a folder that is gone.
func (w *Watcher) read(dir string) listing {
	entries, err := os.ReadDir(w.abs(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	stamps := make(listing, len(entries))
	for _, entry := range entries {
		if entry.IsDir() {
			stamps[entry.Name()] = stamp{} // a folder's own time moves with each entry
		} else if info, err := entry.Info(); err == nil {
			stamps[entry.Name()] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}
