package server

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"declog/index"
	"declog/index/git"
	"declog/index/watch"
)

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	for _, f := range s.allFolders() {
		var paths []string
		for _, event := range params.Changes {
			abs, isFile := diskPath(event.URI)
			rel, inside := relative(f.options.Root, abs)
			// These two change with any entry of theirs, and naming either has everything read again.
			onlyTouched := event.Type == protocol.FileChangeTypeChanged && (rel == "." || rel == ".git")
			if isFile && inside && !onlyTouched {
				paths = append(paths, rel)
			}
		}
		f.changed(paths...)
	}
}

// takeOverWatching has every folder, present and future, watch the disk by itself.
func (s *server) takeOverWatching() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clientWatches = false
	for _, f := range s.folders {
		f.watchDisk()
		f.changed(".")
	}
}

func (f *folder) watchDisk() {
	if f.watcher.Load() == nil {
		f.watcher.Store(watch.Start(f.ctx, f.options.Root, f.changed))
	}
}

// changed queues paths that changed on disk. A burst of them is read as one batch.
func (f *folder) changed(paths ...string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, file := range paths {
		if strings.HasPrefix(file, ".git/") {
			continue
		}
		if f.events == nil {
			f.events, f.readDisk, f.readSoon = map[string]bool{}, make(chan struct{}), make(chan struct{})
		}
		f.events[file], f.settled = true, false
	}
	signal(f.reread)
}

// followDisk builds the index, and then takes in what changes on disk until the folder stops.
func (f *folder) followDisk() {
	guarded("the first scan", f.scan)
	close(f.ready)
	signal(f.recheck)
	var head time.Time
	guarded("reading source files", func() { f.workspace.LoadCode(f.ctx) })
	close(f.cited)
	f.early.Drop()
	signal(f.recheck)
	for {
		head = f.readHistory(head)
		select {
		case <-f.ctx.Done():
			return
		case <-f.reread:
		}
		f.readChanges()
	}
}

// readChanges takes in the queued paths. Only requests that edit wait for a large file among them.
func (f *folder) readChanges() {
	f.mu.Lock()
	paths, done, soon := slices.Collect(maps.Keys(f.events)), f.readDisk, f.readSoon
	f.events = nil
	f.mu.Unlock()
	if paths == nil {
		return
	}
	defer close(done)
	if slices.ContainsFunc(paths, f.isSlowToParse) {
		f.readingSlowly.Store(true)
		defer f.readingSlowly.Store(false)
		close(soon)
	} else {
		defer close(soon)
	}
	guarded("reading changed files", func() { _ = f.workspace.Refresh(f.ctx, paths) }) // it fails only by ending
	signal(f.recheck)
}

func (f *folder) isSlowToParse(file string) bool {
	info, err := os.Stat(filepath.Join(f.options.Root, filepath.FromSlash(file)))
	return err == nil && !info.IsDir() && info.Size() >= slowParse
}

// readHistory has git asked afresh, in the background, if there was a commit or a checkout since last.
func (f *folder) readHistory(last time.Time) time.Time {
	repo := git.Open(f.options.Root)
	moved := time.Unix(1, 0)
	if info, err := os.Stat(filepath.Join(f.options.Root, ".git", "logs", "HEAD")); err == nil {
		moved = info.ModTime()
	}
	hasLog := false
	f.workspace.View(func(s index.Snapshot) { hasLog = len(s.Logs()) > 0 })
	if repo == nil || !hasLog || moved.Equal(last) {
		return last
	}
	go func() {
		repo.Fate("") // or the first dead link that is typed would wait for it
		f.history.Store(repo)
		signal(f.recheck)
	}()
	return moved
}
