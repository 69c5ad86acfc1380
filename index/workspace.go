// Package index keeps the facts of a workspace current.
//
// A [Workspace] follows the disk and the editor's buffers, and lends out a [Snapshot], which holds still. In it
// each [File] may have [Record]s, which belong to a [Series] of a [Log]. An [Edge] is a relation between two of them.
//
// The files go by concept: workspace, scan, state and change keep the index current; snapshot, file, log, habits,
// resolve and relation answer for records; and those that start with "link" answer for links.
package index

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"declog/index/internal/files"
	"declog/index/markdown"
)

// Options say what a workspace holds.
type Options struct {
	Root    string           // absolute
	Named   []string         // paths from the root that are read even if they would be skipped
	Logs    []string         // paths that are logs, even if configuration does not say so
	Shallow bool             // subfolders are left out
	Visit   func(dir string) // if not nil, hears of each folder before a scan reads it
	Rules   []string         // the rule names that configuration may use
	Source  FileSource       // nil for the disk at Root
	// Repository, if not nil, answers the plans that must know of other branches.
	Repository Repository

	live bool // someone may be typing while files are parsed
}

// A FileSource holds the files of a workspace. The disk is one, and so is a commit's git.Tree.
type FileSource = files.Source

// A Workspace is the files under a root, with open buffers laid over them. It is safe for
// concurrent use. Files are read and parsed outside its lock, so a slow one holds up no reader.
type Workspace struct {
	disk sync.Mutex // orders those who read the disk

	mu      sync.RWMutex
	state   *state
	changes Changes
}

// FindRoot returns the git repository that encloses a folder.
func FindRoot(dir string) (root string, found bool) {
	for root = dir; ; root = filepath.Dir(root) {
		if files.Exists(files.Disk(root), ".git") {
			return root, true
		}
		if root == filepath.Dir(root) {
			return dir, false
		}
	}
}

// New returns a workspace that is partial until it is scanned.
func New(options Options) *Workspace {
	options.live = true
	return &Workspace{state: newPartialState(options), changes: newChanges()}
}

// Open returns a scanned workspace.
func Open(ctx context.Context, options Options) (*Workspace, error) {
	w := &Workspace{state: &state{options: options}, changes: newChanges()}
	return w, w.Scan(ctx, nil)
}

// View calls read with a snapshot that holds still until read returns.
func (w *Workspace) View(read func(Snapshot)) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	read(Snapshot{state: w.state})
}

// Snapshot returns a snapshot that is valid until the next change. It is for a single goroutine's workspace.
func (w *Workspace) Snapshot() Snapshot { return Snapshot{state: w.current(), brief: true} }

func (w *Workspace) current() *state {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.state
}

// Sync is View with the changes since the last Sync. Only one goroutine may call it at a time.
func (w *Workspace) Sync(read func(Snapshot, Changes)) {
	w.View(func(s Snapshot) {
		changes := w.changes
		w.changes = newChanges()
		read(s, changes)
	})
}

// A buffer is the text that lies over a file.
type buffer struct {
	text string
	doc  *markdown.Document // nil unless a parse of it is at hand
}

// Put lays a buffer's text over a file, and reads the source files that this makes wanted.
func (w *Workspace) Put(file, text string) {
	if w.Edit(file, text) {
		w.ReadCode(context.Background())
	}
}

// Edit is Put without the reading, which may be long: widening a glob can claim thousands of files.
// If it returns true, the caller must call ReadCode.
func (w *Workspace) Edit(file, text string) (wantsCode bool) {
	for {
		w.mu.RLock()
		s, old, b := w.state, w.state.overlays[file], buffer{text: text}
		w.mu.RUnlock()
		var f *File
		if !s.partial { // otherwise the scan will parse it
			f, b.doc = s.parse(file, text, old.doc)
		}
		s.waiting.Add(1)
		w.mu.Lock()
		if s.waiting.Add(-1); w.state == s { // otherwise a scan brought another vocabulary
			defer w.mu.Unlock()
			lacked := s.lacksCode() // then it is being read already
			if s.overlays[file] = b; f != nil {
				s.addBuffer(f, &w.changes)
			}
			return !lacked && s.lacksCode()
		}
		w.mu.Unlock()
	}
}

// overlay is like Edit, but the caller must have exclusive access to s.
func (s *state) overlay(file, text string, changes *Changes) {
	f, doc := s.parse(file, text, s.overlays[file].doc)
	s.overlays[file] = buffer{text, doc}
	s.addBuffer(f, changes)
}

// addBuffer indexes the summary of a buffer. That of a skipped file serves only as a link target.
func (s *state) addBuffer(f *File, changes *Changes) {
	if s.files[f.Path] != nil || !s.tree.Skips(f.Path, false) {
		s.apply(map[string]*File{f.Path: f}, changes)
		return
	}
	s.loose[f.Path] = f
	s.memo.Clear()
	changes.Keys[keyOf(aboutDisk, "", "", 0)] = true
}

// Release takes a buffer away, so that the file on disk counts again.
func (w *Workspace) Release(files ...string) {
	w.disk.Lock()
	defer w.disk.Unlock()
	w.refresh(files, true)
	w.readCode(context.Background())
}

// Try calls read with a snapshot in which files have other texts, and then puts them back.
// read may call its put argument to change more.
func (w *Workspace) Try(read func(s Snapshot, put func(texts map[string]string))) {
	w.disk.Lock()
	defer w.disk.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	s, before, discarded := w.state, map[string]*File{}, newChanges()
	overlays := maps.Clone(s.overlays)
	defer func() {
		s.overlays = overlays
		s.apply(before, &discarded)
		s.readCodeNow(&w.changes)
	}()
	read(Snapshot{state: s, brief: true}, func(texts map[string]string) {
		batch := s.parseAll(context.Background(), slices.Collect(maps.Keys(texts)), func(file string) *File {
			f, _ := s.parse(file, texts[file], nil)
			return f
		})
		for file, text := range texts {
			if _, saved := before[file]; !saved {
				before[file] = s.files[file]
			}
			s.overlays[file] = buffer{text: text}
		}
		s.apply(batch, &discarded)
		s.readCodeNow(&w.changes)
	})
}

// A Revision is a commit at which a workspace can be read. The zero value stands for none.
type Revision struct {
	ID      string
	Date    time.Time // when it was written, in its author's zone
	Author  string
	Subject string
}
