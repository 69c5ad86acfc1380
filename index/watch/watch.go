// Package watch reports changes under a root, for clients that send no file events.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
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

	mu     sync.Mutex
	polled map[string]map[string]stamp
}

type stamp struct {
	size     int64
	modified int64
}

// Start returns a watcher that calls changed with paths from the root until ctx ends.
// The path "." means that events were lost, and anything may have changed.
func Start(ctx context.Context, root string, changed func(paths ...string)) *Watcher {
	w := &Watcher{root: root, changed: changed, polled: map[string]map[string]stamp{}}
	var err error
	if w.events, err = fsnotify.NewBufferedWatcher(1024); err != nil {
		slog.Warn("cannot watch files, so polling instead", "cause", err)
	}
	go w.run(ctx)
	return w
}

// Add watches one folder. Call it before reading the folder, so that no change falls between.
func (w *Watcher) Add(dir string) {
	if w.events != nil {
		err := w.events.Add(filepath.Join(w.root, filepath.FromSlash(dir)))
		if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fsnotify.ErrClosed) {
			return
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.polled) == 0 && w.events != nil {
		slog.Warn("cannot watch every folder, so polling the rest", "first", dir)
	}
	if w.polled[dir] == nil {
		w.polled[dir] = w.read(dir)
	}
}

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
			if rel, err := filepath.Rel(w.root, event.Name); err == nil && (rel != "." || !event.Has(fsnotify.Chmod)) {
				w.changed(filepath.ToSlash(rel))
			}
		case err := <-failures:
			slog.Warn("lost file events, so reading everything again", "cause", err)
			w.changed(".")
		case <-ticker.C:
			w.poll()
		}
	}
}

func (w *Watcher) poll() {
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
	entries, _ := os.ReadDir(filepath.Join(w.root, filepath.FromSlash(dir))) // a folder that is gone is empty
	stamps := make(map[string]stamp, len(entries))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !info.IsDir() {
			stamps[entry.Name()] = stamp{info.Size(), info.ModTime().UnixNano()}
		} else if err == nil {
			stamps[entry.Name()] = stamp{}
		}
	}
	return stamps
}
