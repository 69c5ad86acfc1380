package server

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"declog/index/markdown"
)

// An overlay decides whether the index has an open file's buffer or what is on disk. The buffer
// counts, unless it is stale: it holds nothing unsaved, and the file has since changed or gone,
// as after git switch. Editors keep such buffers, and LSP does not say which are unmodified.
//
// All versions of a buffer share one overlay, from didOpen to didClose.
type overlay struct {
	saved atomic.Uint64 // the fingerprint of the file as the editor last read or wrote it; 0 if there is none
	stale atomic.Bool

	mu      sync.Mutex
	current *document // the last version to reach the index; nil once closed
}

var seed = maphash.MakeSeed()

// fingerprint is equal for two texts that differ only as a buffer may from its file: in a BOM and line ends.
func fingerprint(text string) uint64 {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	return maphash.String(seed, strings.TrimSuffix(text, "\n")) | 1
}

// savedFingerprint returns 0 for a missing file, and false for one that cannot be compared with a buffer.
func (f *folder) savedFingerprint(file string) (uint64, bool) {
	info, err := os.Stat(f.abs(file))
	if err != nil || !info.Mode().IsRegular() || info.Size() > markdown.MaxSize {
		return 0, errors.Is(err, fs.ErrNotExist)
	}
	data, err := os.ReadFile(f.abs(file))
	return fingerprint(string(data)), err == nil && utf8.Valid(data)
}

// noteSaved takes the file on disk for what the editor has read or written. After
// a save that need not be the buffer's text, since the user may have typed on.
func (o *overlay) noteSaved(doc *document) {
	saved, _ := doc.folder.savedFingerprint(doc.path)
	o.saved.Store(saved)
}

// put has a new version of the buffer count.
func (o *overlay) put(doc *document) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.stale.Swap(false) || o.current == nil {
		o.noteSaved(doc)
	}
	o.current = doc
	doc.index()
}

// index lays a buffer over its file. The source files that it newly claims are read in the background.
func (doc *document) index() {
	if f := doc.folder; f.workspace.Edit(doc.path, doc.text) {
		go guarded("reading source files", func() {
			f.workspace.ReadCode(f.ctx)
			f.recheck.ring()
		})
	}
}

// close has the file on disk count from now on.
func (o *overlay) close(doc *document) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.current = nil
	doc.folder.workspace.Release(doc.path)
}

// compareWithDisk decides afresh, after the file may have changed on disk.
func (o *overlay) compareWithDisk() {
	o.mu.Lock()
	defer o.mu.Unlock()
	doc := o.current
	if doc == nil {
		return
	}
	f := doc.folder
	now, comparable := f.savedFingerprint(doc.path)
	if !comparable {
		return
	}
	buffer := fingerprint(doc.text)
	stale := o.saved.Load() == buffer && now != buffer
	if !stale {
		o.saved.Store(now)
	}
	if o.stale.Swap(stale) == stale {
		return
	}
	if stale {
		f.workspace.Release(doc.path)
	} else {
		doc.index()
	}
	f.buffers.markUnchecked(doc.path)
	f.recheck.ring()
}

// staleMessage is what the user hears of a stale buffer.
func staleMessage(file string) string {
	return file + " changed on disk after the editor read it; reload it, or close it"
}
