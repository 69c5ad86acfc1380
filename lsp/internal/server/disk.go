package server

import (
	"context"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"declog/index"
	"declog/index/record"
	"declog/index/watch"
)

// A diskQueue holds the paths that changed on disk until they are read. They come from the server's own
// watcher, since some clients report only their own saves, and from the client, which may see more on a network drive.
type diskQueue struct {
	watcher *watch.Watcher
	wake    doorbell

	mu      sync.Mutex
	waiting *diskBatch // nil if nothing is queued
	reading *diskBatch // nil if nothing is being read
}

// A diskBatch is a burst of changes that are read together.
type diskBatch struct {
	paths map[string]bool
	large bool // it has a large file; guarded by the queue's lock
	read  milestone
	// readOrLarge is reached with read, or as soon as the batch turns out to be large.
	readOrLarge milestone
}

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
		f.changedOnDisk(paths...)
	}
}

// changedOnDisk queues paths to be read again. "." stands for all.
func (f *folder) changedOnDisk(paths ...string) {
	q := &f.disk
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, file := range paths {
		if strings.HasPrefix(file, ".git/") {
			continue
		}
		if q.waiting == nil {
			q.waiting = &diskBatch{paths: map[string]bool{}, read: make(milestone), readOrLarge: make(milestone)}
		}
		q.waiting.paths[file] = true
		f.changes.Add(1)
		q.wake.ring()
	}
}

// pending returns what to wait for to see the changes so far. Unless all is set, that stops short of a large file.
func (q *diskQueue) pending(all bool) (waits []milestone) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, b := range []*diskBatch{q.reading, q.waiting} {
		switch {
		case b == nil:
		case all:
			waits = append(waits, b.read)
		case b.large:
			return nil
		default:
			waits = append(waits, b.readOrLarge)
		}
	}
	return waits
}

func (q *diskQueue) idle() bool { return len(q.pending(true)) == 0 }

// followDisk takes in what changes on disk until the folder stops.
func (f *folder) followDisk() {
	for q := &f.disk; ; {
		select {
		case <-f.ctx.Done():
			return
		case <-q.wake:
		}
		q.mu.Lock()
		b := q.waiting
		q.waiting, q.reading = nil, b
		q.mu.Unlock()
		if b != nil {
			f.readBatch(b)
			f.recheck.ring()
		}
	}
}

func (f *folder) readBatch(b *diskBatch) {
	q, paths := &f.disk, slices.Collect(maps.Keys(b.paths))
	large := slices.ContainsFunc(paths, f.isLarge)
	if large {
		q.mu.Lock()
		b.large = true
		q.mu.Unlock()
		b.readOrLarge.reach()
	}
	guarded("reading changed files", func() {
		f.compareBuffers(paths)
		_ = f.workspace.Refresh(f.ctx, paths) // it fails only if the folder stops
	})
	q.mu.Lock()
	q.reading = nil
	q.mu.Unlock()
	if b.read.reach(); !large {
		b.readOrLarge.reach()
	}
}

// compareBuffers finds out which of the buffers at or under some paths are stale.
func (f *folder) compareBuffers(paths []string) {
	for _, file := range f.buffers.paths() {
		if doc := f.document(file); doc != nil && anyHolds(paths, file) {
			doc.overlay.compareWithDisk()
		}
	}
}

func (f *folder) isLarge(file string) bool {
	info, err := os.Stat(f.abs(file))
	return err == nil && !info.IsDir() && info.Size() >= largeFile
}

// catchUp looks at the logs on disk, and waits until the index has what is there. An edit must not
// rest on events alone: one that is late, or lost, would have a new record take a number in use.
func (f *folder) catchUp(ctx context.Context) error {
	f.disk.watcher.Poll()
	f.compareBuffers([]string{"."})
	f.workspace.ReadCode(ctx)
	var unseen []string
	f.workspace.View(func(s index.Snapshot) {
		dirs := map[string]bool{}
		for _, log := range s.Logs() {
			for _, series := range log.Series {
				dirs[series.Dir] = true
			}
		}
		for dir := range dirs {
			entries, _ := os.ReadDir(f.abs(dir)) // a folder that is gone has nothing new
			for _, entry := range entries {
				// A file that is one record keeps its number. Any other may have gained one.
				file := path.Join(dir, entry.Name())
				if known := s.File(file); record.IsMarkdown(file) && !s.IsOpen(file) && (known == nil || known.Whole() == nil) {
					unseen = append(unseen, file)
				}
			}
		}
	})
	f.changedOnDisk(unseen...)
	return f.await(ctx, f.disk.pending(true))
}
