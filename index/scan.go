package index

import (
	"context"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"declog/index/config"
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
	s := newState(old.options, config.Load(old.options.Root, old.options.Rules))
	found := s.tree.Scan(record.IsMarkdown, s.options.Visit)
	s.dirs, s.unread, s.code = found.Dirs, found.Unreadable, old.code
	for _, dir := range s.dirs {
		if schema := path.Join(dir, path.Base(config.WikiSchema)); path.Base(dir) == path.Dir(config.WikiSchema) {
			if exists, _ := s.tree.Stat(schema); exists {
				s.wikis = append(s.wikis, path.Dir(dir))
			}
		}
	}
	paths := make(map[string]string, len(found.Files))
	for _, file := range found.Files {
		paths[file] = file
	}
	var done atomic.Int64
	s.files = parseAll(ctx, found.Files, func(file string) *File {
		if progress != nil {
			progress(int(done.Add(1)), len(found.Files))
		}
		f := s.load(file)
		f.sharePaths(paths)
		return f
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	maps.DeleteFunc(s.files, func(_ string, f *File) bool { return f == nil })
	var linked sync.WaitGroup
	linked.Go(func() {
		for _, f := range s.files {
			s.link(f)
		}
	})
	s.arrange()
	linked.Wait()
	s.loadSources()

	w.mu.Lock()
	defer w.mu.Unlock()
	w.state, w.changes.All = s, true
	for file, b := range old.overlays {
		s.overlay(file, b.text, &w.changes)
	}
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

// parseAll calls parse for each file, on every processor.
func parseAll(ctx context.Context, files []string, parse func(string) *File) map[string]*File {
	parsed := make([]*File, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; int(i) < len(files) && ctx.Err() == nil; i = next.Add(1) - 1 {
				parsed[i] = parse(files[i])
				runtime.Gosched() // a keystroke waits for one file, not for a time slice
			}
		})
	}
	workers.Wait()
	batch := make(map[string]*File, len(files))
	for i, file := range files {
		batch[file] = parsed[i]
	}
	return batch
}

// Refresh takes in files and folders that were created, changed or deleted on disk. "." stands for any.
func (w *Workspace) Refresh(ctx context.Context, paths []string) error {
	w.disk.Lock()
	defer w.disk.Unlock()
	s := w.current()
	if slices.ContainsFunc(paths, s.reconfigures) {
		return w.scan(ctx, nil)
	}
	w.refresh(paths, false)
	return nil
}

// reconfigures reports whether a change to a path can alter how other files are found or read.
// A new folder may bring ignore files with it.
func (s *state) reconfigures(file string) bool {
	if file == "." || s.config.Reads(file) || path.Base(file) == ".gitignore" || path.Base(file) == ".git" {
		return !s.tree.Skips(path.Dir(file), true)
	}
	info, err := os.Lstat(s.tree.Abs(file))
	return (err == nil && info.IsDir() && !s.tree.Skips(file, true)) != slices.Contains(s.dirs, file)
}

func (w *Workspace) refresh(paths []string, release bool) {
	s := w.current()
	stale := false
	var wanted []string
	w.View(func(Snapshot) {
		for _, file := range paths {
			stale = s.tree.Forget(file) || stale
			if (record.IsMarkdown(file) || s.isWanted(file) || s.code && isSource(file)) && !s.tree.Skips(file, false) {
				wanted = append(wanted, file)
			}
		}
	})
	batch := parseAll(context.Background(), wanted, s.load)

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

// isWanted reports whether a rule checks the whole text of a file that is not markdown.
func (s *state) isWanted(file string) bool {
	inWiki := func(wiki string) bool {
		return file == path.Join(wiki, config.WikiSchema) || strings.HasSuffix(file, "/history/events.jsonl") && path.Dir(path.Dir(path.Dir(file))) == wiki
	}
	return slices.ContainsFunc(s.wikis, inWiki) || slices.ContainsFunc(s.checking, func(r *Record) bool {
		return slices.ContainsFunc(r.Claims, func(c record.Claim) bool { return c.Pattern != "" && r.Covers(c, file) })
	})
}

// loadSources brings the index's source files in line with what the records claim.
func (s *state) loadSources() {
	for file, f := range s.files {
		if _, open := s.overlays[file]; f.Source && !open && !s.keeps(f) {
			s.unlink(f)
			delete(s.files, file)
		}
	}
	if s.partial || len(s.checking)+len(s.wikis) == 0 && (!s.code || len(s.series) == 0) {
		return
	}
	files := slices.DeleteFunc(slices.Clone(s.tree.All()), func(file string) bool {
		return record.IsMarkdown(file) || s.files[file] != nil || !s.isWanted(file) && (!s.code || !isSource(file))
	})
	for file, f := range parseAll(context.Background(), files, s.load) {
		if s.keeps(f) {
			s.files[file] = f
			s.link(f)
		}
	}
}
