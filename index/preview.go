package index

import (
	"path"
	"slices"
	"sync"

	"declog/index/record"
	"declog/index/source"
)

const (
	previewFiles = 4
	previewNames = 64
)

// A Preview is a partial index of open buffers, a few of their neighbours and a few of the files
// they link to. That is enough to tell whether a buffer concerns a log, in a time that does not
// grow with the workspace. It does not follow the disk, so it serves only while a scan runs.
type Preview struct {
	mu      sync.Mutex
	options Options
	state   *state
}

// NewPreview returns a preview that has read nothing yet.
func NewPreview(options Options) *Preview { return &Preview{options: options} }

// View lays a buffer over a file, and calls read with the partial snapshot.
func (p *Preview) View(file, text string, read func(Snapshot)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.state == nil {
		p.state = newPartialState(p.options)
	}
	s, discarded := p.state, newChanges()
	old, seen := s.overlays[file]
	if !seen {
		s.tree.Approach(file)
	}
	if !seen || old.text != text {
		s.overlay(file, text, &discarded)
	}
	if f := s.files[file]; f != nil {
		batch := map[string]*File{}
		for _, other := range s.sample(f, seen, source.Difference(old.text, text).Span.Start) {
			batch[other] = s.load(other)
		}
		s.apply(batch, &discarded)
	}
	read(Snapshot{state: s})
}

// Drop frees what has been read.
func (p *Preview) Drop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = nil
}

// sample returns the files to read for a buffer: at first a few of its targets and neighbours,
// and from then on the target of the link that is being edited.
func (s *state) sample(f *File, seen bool, edited int) (files []string) {
	add := func(other string, limit int) {
		if len(files) < limit && record.IsMarkdown(other) && s.files[other] == nil && !slices.Contains(files, other) && !s.tree.Skips(other, false) {
			files = append(files, other)
		}
	}
	if seen {
		if l := f.LinkAt(edited); l != nil {
			add(l.Literal(), 1)
		}
		return files
	}
	for i := range f.Links {
		add(f.Links[i].Literal(), previewFiles)
	}
	neighbours, _ := s.options.Source.List(path.Dir(f.Path), previewNames)
	for _, entry := range neighbours {
		add(path.Join(path.Dir(f.Path), entry.Name()), 2*previewFiles)
	}
	return files
}
