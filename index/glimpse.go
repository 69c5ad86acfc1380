package index

import (
	"os"
	"path"
	"slices"
	"sync"

	"declog/index/config"
	"declog/index/record"
	"declog/index/source"
)

const (
	glimpseFiles = 4
	glimpseNames = 64
)

// A Glimpse is a partial index of open buffers, a few of their neighbours and a few of the files
// they link to. That is enough to tell whether a buffer concerns a log, in a time that does not
// grow with the workspace. It does not follow the disk, so it serves only while a scan runs.
type Glimpse struct {
	mu      sync.Mutex
	options Options
	state   *state
}

// NewGlimpse returns a glimpse that has read nothing yet.
func NewGlimpse(options Options) *Glimpse { return &Glimpse{options: options} }

// View lays a buffer over a file, and calls read with the partial snapshot.
func (g *Glimpse) View(file, text string, read func(Snapshot)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.state == nil {
		g.state = newState(g.options, config.Load(g.options.Root, g.options.Rules))
		g.state.partial = true
		g.state.arrange()
	}
	s, discarded := g.state, newChanges()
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
func (g *Glimpse) Drop() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.state = nil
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
			add(l.File, 1)
		}
		return files
	}
	for i := range f.Links {
		add(f.Links[i].File, glimpseFiles)
	}
	if dir, err := os.Open(s.tree.Abs(path.Dir(f.Path))); err == nil {
		names, _ := dir.Readdirnames(glimpseNames)
		_ = dir.Close()
		for _, name := range names {
			add(path.Join(path.Dir(f.Path), name), 2*glimpseFiles)
		}
	}
	return files
}
