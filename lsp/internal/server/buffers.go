package server

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

// succeed makes next, or nil, the buffer at a path, and runs step once earlier changes and requests are through.
func (f *folder) succeed(previous *document, file string, next *document, step func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if next == nil {
		delete(f.open, file)
	} else {
		f.open[file] = next
	}
	f.lastEdit.Store(time.Now().UnixNano())
	before, done := f.steps[file], make(chan struct{})
	f.steps[file], f.settled = done, false
	if previous != nil {
		previous.outdated.Store(true)
	}
	go func() {
		if before != nil {
			<-before
		}
		if previous != nil {
			previous.readers.Wait()
		}
		guarded("indexing "+file, step)
		f.mu.Lock()
		f.touched[file] = true
		if f.steps[file] == done {
			delete(f.steps, file)
		}
		f.mu.Unlock()
		close(done)
		signal(f.recheck)
	}()
}

func (f *folder) openPaths() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Keys(f.open))
}

func (f *folder) document(file string) *document {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.open[file]
}

// slowParse is the size from which a file's parse holds up only the requests that need it.
const slowParse = 256 << 10

// pending returns what a request that arrives now must wait for. One that edits must see every buffer.
func (f *folder) pending(file string, edits bool) []chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	var waits []chan struct{}
	if edits {
		waits = append(waits, f.cited)
	}
	switch {
	case f.readDisk == nil:
	case edits || f.open[file] == nil: // a closed file may be the slow one
		waits = append(waits, f.readDisk)
	case !f.readingSlowly.Load():
		waits = append(waits, f.readSoon)
	}
	for other, step := range f.steps {
		if doc := f.open[other]; edits || other == file || doc == nil || len(doc.text) < slowParse {
			waits = append(waits, step)
		}
	}
	return waits
}

func (f *folder) await(ctx context.Context, waits ...chan struct{}) error {
	for _, wait := range waits {
		select {
		case <-wait:
		case <-ctx.Done():
			return ctx.Err()
		case <-f.ctx.Done():
			return fmt.Errorf("the folder %s was closed: %w", f.options.Root, context.Canceled)
		}
	}
	return ctx.Err()
}
