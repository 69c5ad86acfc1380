// Package watch reports changes under a root.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// pollEvery is how often the folders are read that the system has no watch left for.
const pollEvery = 2 * time.Second

// A Watcher watches the folders that it is given. It is safe for concurrent use.
type Watcher struct {
	root    string
	changed func(paths ...string)
	events  *fsnotify.Watcher // nil if the system has none to give

	mu      sync.Mutex
	watched map[string]bool
	polled  map[string]map[string]stamp
}

type stamp struct {
	size     int64
	modified int64
}

// Start returns a watcher that calls changed with paths from the root until ctx ends.
// The path "." means that events were lost, and anything may have changed.
func Start(ctx context.Context, root string, changed func(paths ...string)) *Watcher {
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		slog.Warn("cannot watch files, so polling instead", "cause", err)
	}
	return start(ctx, root, changed, events)
}

func start(ctx context.Context, root string, changed func(paths ...string), events *fsnotify.Watcher) *Watcher {
	w := &Watcher{root: root, changed: changed, events: events, watched: map[string]bool{}, polled: map[string]map[string]stamp{}}
	go w.run(ctx)
	return w
}

// Add watches one folder. Call it before reading the folder, so that no change falls between.
func (w *Watcher) Add(dir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.events != nil {
		err := w.events.Add(w.abs(dir))
		if err == nil {
			w.watched[dir] = true
			return
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fsnotify.ErrClosed) {
			return
		}
	}
	if len(w.polled) == 0 && w.events != nil {
		slog.Warn("cannot watch every folder, so polling the rest", "first", dir)
	}
	if w.polled[dir] == nil {
		w.polled[dir] = w.read(dir)
	}
}

func (w *Watcher) abs(dir string) string { return filepath.Join(w.root, filepath.FromSlash(dir)) }

func (w *Watcher) run(ctx context.Context) {
	var events chan fsnotify.Event
	var failures chan error
	if w.events != nil {
		events, failures = w.events.Events, w.events.Errors
		defer func() { _ = w.events.Close() }()
	}
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-events:
			w.handle(event)
		case err := <-failures:
			slog.Warn("lost file events, so reading everything again", "cause", err)
			w.changed(".")
		case <-ticker.C:
			w.Poll()
		}
	}
}

func (w *Watcher) handle(event fsnotify.Event) {
	rel, err := filepath.Rel(w.root, event.Name)
	if err != nil {
		return
	}
	file := filepath.ToSlash(rel)
	switch gone := event.Has(fsnotify.Rename | fsnotify.Remove); {
	case gone && w.forget(file):
		w.changed(".") // so that the folder is added again, wherever it now is
	case gone || event.Has(fsnotify.Create) || file != "." && file != ".git":
		w.changed(file)
	}
}

// forget stops watching a folder and those inside it, and reports whether it was watched.
// A watch follows a folder that moves, but would go on reporting the old path.
func (w *Watcher) forget(dir string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.watched[dir] {
		return false
	}
	for other := range w.watched {
		if other == dir || strings.HasPrefix(other, dir+"/") {
			_ = w.events.Remove(w.abs(other)) // the system may have dropped it already
			delete(w.watched, other)
		}
	}
	return true
}

// Poll reports at once what has changed in the folders that have no watch.
func (w *Watcher) Poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for dir, before := range w.polled {
		now := w.read(dir)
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
		w.polled[dir] = now
	}
}

func (w *Watcher) read(dir string) map[string]stamp {
	entries, _ := os.ReadDir(w.abs(dir)) // a folder that is gone is empty
	stamps := make(map[string]stamp, len(entries))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !info.IsDir() {
			stamps[entry.Name()] = stamp{info.Size(), info.ModTime().UnixNano()}
		} else if err == nil {
			stamps[entry.Name()] = stamp{} // a folder's own time moves with each entry
		}
	}
	return stamps
}
