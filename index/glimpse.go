package index

import (
	"os"
	"path"
	"slices"

	"declog/index/config"
	"declog/index/record"
)

const (
	glimpseFiles = 8
	glimpseNames = 64
)

// Glimpse returns a partial snapshot of one buffer, a few of its neighbours and a few of the
// files it links to. That is enough to tell whether it concerns a log, in a time that does
// not grow with the workspace.
func Glimpse(options Options, file, text string) Snapshot {
	s := newState(options, config.Load(options.Root, options.Rules))
	s.partial = true
	s.tree.Approach(file)
	if s.tree.Skips(file, false) {
		s.arrange()
		return Snapshot{state: s}
	}
	f := s.parse(file, text)
	s.files[file], s.overlays[file] = f, text

	var sample []string
	add := func(other string, limit int) {
		if len(sample) < limit && record.IsMarkdown(other) && other != file && !slices.Contains(sample, other) && !s.tree.Skips(other, false) {
			sample = append(sample, other)
		}
	}
	for i := range f.Links {
		add(f.Links[i].File, glimpseFiles/2)
	}
	if dir, err := os.Open(s.tree.Abs(path.Dir(file))); err == nil {
		names, _ := dir.Readdirnames(glimpseNames)
		_ = dir.Close()
		for _, name := range names {
			add(path.Join(path.Dir(file), name), glimpseFiles)
		}
	}
	for _, other := range sample {
		if loaded := s.load(other); loaded != nil {
			s.files[other] = loaded
		}
	}
	s.arrange()
	return Snapshot{state: s}
}
