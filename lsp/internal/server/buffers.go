package server

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// buffers are a folder's open files, and the changes to them that are on their way to the index.
type buffers struct {
	lastEdit atomic.Int64 // in Unix nanoseconds

	mu        sync.Mutex
	open      map[string]*document // the latest version of each
	indexing  map[string]milestone // reached when a file's latest version is in the index
	unchecked map[string]bool      // in the index, but not yet taken by the diagnoser
}

func (b *buffers) init() {
	b.open, b.indexing, b.unchecked = map[string]*document{}, map[string]milestone{}, map[string]bool{}
}

// setBuffer makes next the latest version of a file, or closes the file if next is nil. It returns at
// once. update runs later, after the earlier updates of the file and the requests about previous.
func (f *folder) setBuffer(file string, previous, next *document, update func()) {
	b := &f.buffers
	b.mu.Lock()
	defer b.mu.Unlock()
	if next == nil {
		delete(b.open, file)
	} else {
		b.open[file] = next
	}
	b.lastEdit.Store(time.Now().UnixNano())
	earlier, done := b.indexing[file], make(milestone)
	b.indexing[file] = done
	f.changes.Add(1)
	if previous != nil {
		previous.replaced.Store(true)
	}
	go func() {
		if earlier != nil {
			<-earlier
		}
		if previous != nil {
			previous.requests.Wait()
		}
		guarded("indexing "+file, update)
		b.mu.Lock()
		b.unchecked[file] = true
		if b.indexing[file] == done {
			delete(b.indexing, file)
		}
		b.mu.Unlock()
		done.reach()
		f.recheck.ring()
	}()
}

// document returns the latest version of an open file, or nil.
func (f *folder) document(file string) *document {
	f.buffers.mu.Lock()
	defer f.buffers.mu.Unlock()
	return f.buffers.open[file]
}

func (b *buffers) paths() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Keys(b.open))
}

func (b *buffers) markUnchecked(file string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unchecked[file] = true
}

func (b *buffers) takeUnchecked() map[string]bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.unchecked
	b.unchecked = map[string]bool{}
	return taken
}

func (b *buffers) idle() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.indexing)+len(b.unchecked) == 0
}

// largeFile is the size from which a file's parse holds up only the requests that need it.
const largeFile = 256 << 10

// pending returns the updates under way. Those of large files other than file are left out, unless all is set.
func (b *buffers) pending(file string, all bool) (waits []milestone) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for other, done := range b.indexing {
		if doc := b.open[other]; all || other == file || doc == nil || len(doc.text) < largeFile {
			waits = append(waits, done)
		}
	}
	return waits
}

// typingPause returns how much longer work on the whole workspace should leave the cores to the last keystroke.
func (b *buffers) typingPause() time.Duration {
	const keystrokeTime = 10 * time.Millisecond
	return time.Until(time.Unix(0, b.lastEdit.Load()).Add(keystrokeTime))
}
