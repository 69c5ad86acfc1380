// Package watch reports changes under a root.
package watch

import (
	"context"
	"log/slog"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// A Watcher watches the folders that it is given. It is safe for concurrent use.
type Watcher struct {
	root    string
	changed func(paths ...string)
	events  *fsnotify.Watcher // nil if the system has none to give

	mu      sync.Mutex
	budget  budget
	watched map[string]int // what each costs
	polled  map[string]listing
	turns   []string // the polled folders, with those that were read longest ago first
}

// Start returns a watcher that calls changed with paths from the root until ctx ends.
// The path "." means that events were lost, and anything may have changed.
func Start(ctx context.Context, root string, changed func(paths ...string)) *Watcher {
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		slog.Warn("cannot watch files, so polling instead", "cause", err)
	}
	return start(ctx, root, changed, events, budgetFor(runtime.GOOS))
}

func start(ctx context.Context, root string, changed func(paths ...string), events *fsnotify.Watcher, b budget) *Watcher {
	w := &Watcher{root: root, changed: changed, events: events, budget: b, watched: map[string]int{}, polled: map[string]listing{}}
	go w.run(ctx)
	return w
}

// Add watches one folder. Call it before reading the folder, so that no change falls between.
func (w *Watcher) Add(dir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.polled[dir] != nil {
		return
	}
	list := sync.OnceValue(func() listing { return w.read(dir) })
	if !w.watch(dir, list) && list() != nil {
		w.polled[dir], w.turns = list(), append(w.turns, dir)
	}
}

// watch reports whether the system watches a folder from now on.
func (w *Watcher) watch(dir string, list func() listing) bool {
	cost, paid := w.watched[dir]
	if !paid {
		cost = w.budget.cost(list)
	}
	if w.events == nil || !paid && cost > w.budget.left || w.events.Add(w.abs(dir)) != nil {
		return false
	}
	if !paid {
		w.watched[dir], w.budget.left = cost, w.budget.left-cost
	}
	return true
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
	if _, watched := w.watched[dir]; !watched {
		return false
	}
	for other, cost := range w.watched {
		if other == dir || strings.HasPrefix(other, dir+"/") {
			_ = w.events.Remove(w.abs(other)) // the system may have dropped it already
			delete(w.watched, other)
			w.budget.left += cost
		}
	}
	return true
}
