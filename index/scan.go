package index

import (
	"context"
	"maps"
	"path"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"declog/index/config"
	"declog/index/internal/files"
	"declog/index/internal/site"
	"declog/index/parallel"
	"declog/index/record"
)

// Scan reads the configuration and every file afresh. progress, if not nil, hears of each file.
func (w *Workspace) Scan(ctx context.Context, progress func(done, total int)) error {
	w.disk.Lock()
	defer w.disk.Unlock()
	return w.scan(ctx, progress)
}

func (w *Workspace) scan(ctx context.Context, progress func(done, total int)) error {
	old := w.current()
	old.rereadTracked()
	s := newState(old.options)
	found := s.tree.Scan(isWanted, s.options.Visit)
	s.dirs, s.unread, s.code.citations = found.Dirs, found.Unreadable, old.code.citations
	s.findDialects(found.Files)
	found.Files = slices.DeleteFunc(found.Files, func(file string) bool { return !record.IsMarkdown(file) && s.siteWithMenu(file) == nil })
	for _, dir := range s.dirs {
		if schema := path.Join(dir, path.Base(config.WikiSchema)); path.Base(dir) == path.Dir(config.WikiSchema) {
			if exists, _ := s.tree.Stat(schema); exists {
				s.wikis = append(s.wikis, path.Dir(dir))
			}
		}
	}
	paths := map[string]string{} // empty for a command, which is over too soon for sharing to pay
	for i := 0; s.options.live && i < len(found.Files); i++ {
		paths[found.Files[i]] = found.Files[i]
	}
	s.pageNames = sync.OnceValue(func() map[string]bool { return pageNames(found.Files) })
	var done atomic.Int64
	s.files = s.parseAll(ctx, found.Files, func(file string) *File {
		if progress != nil {
			progress(int(done.Add(1)), len(found.Files))
		}
		f := s.load(file)
		f.sharePaths(paths)
		return f
	})
	s.pageNames = nil
	if err := ctx.Err(); err != nil {
		return err
	}
	maps.DeleteFunc(s.files, func(_ string, f *File) bool { return f == nil })
	// They lie in memory in this order, in which a large log is gone through far faster than in the map's.
	all := make([]*File, 0, len(s.files))
	for _, file := range found.Files {
		if f := s.files[file]; f != nil {
			all = append(all, f)
		}
	}
	var linked sync.WaitGroup
	linked.Go(func() {
		for _, f := range all {
			s.byContent.update(f, present)
		}
	})
	s.arrange(all)
	linked.Wait()
	if len(s.wikis)+len(s.byRecord.checking) > 0 {
		s.code.claims++
	}
	discarded := newChanges()
	s.apply(s.rereadBrackets(), &discarded)
	s.readCodeNow(&discarded)

	w.mu.Lock()
	w.state, w.changes.All = s, true
	for file, b := range old.overlays {
		s.overlay(file, b.text, &w.changes)
	}
	w.mu.Unlock()
	w.readCode(ctx) // the buffers may claim more than the disk
	return nil
}

// sharePaths has all the links to one file hold one string, which saves a twentieth of the index.
func (f *File) sharePaths(paths map[string]string) {
	for i := 0; f != nil && i < len(f.Links); i++ {
		if shared, ok := paths[f.Links[i].File]; ok {
			f.Links[i].File = shared
		}
	}
}

// parseAll calls parse for each file, on every processor. If ctx ends first, the rest are nil.
func (s *state) parseAll(ctx context.Context, paths []string, parse func(string) *File) map[string]*File {
	parsed := make([]*File, len(paths))
	parallel.Each(ctx, len(paths), func(i int) {
		if parsed[i] = parse(paths[i]); s.options.live {
			runtime.Gosched() // a keystroke waits for one file, not for a time slice
		}
	})
	batch := make(map[string]*File, len(paths))
	for i, file := range paths {
		batch[file] = parsed[i]
	}
	return batch
}

// Refresh takes in files and folders that were created, changed or deleted on disk. "." stands for any.
func (w *Workspace) Refresh(ctx context.Context, paths []string) error {
	w.disk.Lock()
	defer w.disk.Unlock()
	s := w.current()
	s.rereadTracked()
	if slices.ContainsFunc(paths, s.reconfigures) {
		return w.scan(ctx, nil)
	}
	w.refresh(paths, false)
	w.readCode(ctx)
	return nil
}

// reconfigures reports whether a change to a path can alter how other files are found or read.
// A new folder may bring ignore files with it.
func (s *state) reconfigures(file string) bool {
	if file == "." || s.config.Reads(file) || site.Reads(file) || path.Base(file) == ".gitignore" || path.Base(file) == ".git" {
		return !s.tree.Skips(path.Dir(file), true)
	}
	mode, err := s.options.Source.Stat(file, files.NoFollow)
	return (err == nil && mode.IsDir() && !s.tree.Skips(file, true)) != slices.Contains(s.dirs, file)
}

func (w *Workspace) refresh(paths []string, release bool) {
	s := w.current()
	stale := false
	var wanted []string
	w.View(func(Snapshot) {
		for _, file := range paths {
			stale = s.tree.Forget(file) || stale
			if (record.IsMarkdown(file) || s.isChecked(file) || s.code.citations && isSource(file)) && !s.tree.Skips(file, false) {
				wanted = append(wanted, file)
			}
		}
	})
	batch := s.parseAll(context.Background(), wanted, s.load)

	w.mu.Lock()
	defer w.mu.Unlock()
	for _, file := range paths {
		if release {
			delete(s.overlays, file)
		}
		if _, open := s.overlays[file]; open {
			delete(batch, file)
			continue
		}
		if !s.keeps(batch[file]) {
			batch[file] = nil
		}
		_, wasLoose := s.loose[file]
		stale = stale || wasLoose
		delete(s.loose, file)
	}
	if stale {
		w.changes.Keys[keyOf(aboutDisk, "", "", 0)] = true
	}
	s.apply(batch, &w.changes)
}
