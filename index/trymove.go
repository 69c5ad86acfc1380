package index

import (
	"context"
	"maps"
	"slices"

	"declog/index/record"
)

// Displaced returns the files whose records would no longer be in their log if each file were at moved(file).
// A log that moves as a whole is still that log.
func (w *Workspace) Displaced(moved func(file string) string) (displaced []string) {
	w.disk.Lock()
	defer w.disk.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	s, logs := w.state, map[*File]string{}
	before, after, buffers := map[string]*File{}, map[string]*File{}, map[string]buffer{}
	for file, f := range s.files {
		to := moved(file)
		if to == file || f.Source {
			continue
		}
		before[file], before[to], after[file] = f, s.files[to], nil
		if len(f.Records) > 0 {
			logs[f] = f.Log.Path
		}
		if record.IsMarkdown(to) && !s.tree.Skips(to, false) {
			text, _ := Snapshot{state: s}.Text(file) // a file that cannot be read has no records
			buffers[to] = buffer{text: text}
		}
	}
	if len(logs) == 0 {
		return nil
	}
	maps.Copy(after, s.parseAll(context.Background(), slices.Collect(maps.Keys(buffers)), func(to string) *File {
		f, _ := s.parse(to, buffers[to].text, nil)
		return f
	}))
	overlays := maps.Clone(s.overlays)
	defer func() {
		s.overlays = overlays
		s.apply(before, &w.changes)
	}()
	maps.Copy(s.overlays, buffers)
	s.apply(after, &w.changes)
	for f, log := range logs {
		if now := s.files[moved(f.Path)]; now == nil || len(now.Records) == 0 || now.Log.Path != log && now.Log.Path != moved(log) {
			displaced = append(displaced, f.Path)
		}
	}
	slices.Sort(displaced)
	return displaced
}
