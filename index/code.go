package index

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index/config"
	"declog/index/internal/naming"
	"declog/index/record"
	"declog/index/source"
)

// LoadCode has source files searched for citations, now and from now on.
func (w *Workspace) LoadCode(ctx context.Context) {
	w.disk.Lock()
	defer w.disk.Unlock()
	w.mu.Lock()
	w.state.code.citations = true
	w.mu.Unlock()
	w.readCode(ctx)
}

// LoadCodeIn searches only the source files at or under some paths for citations, and only this once.
func (w *Workspace) LoadCodeIn(ctx context.Context, paths []string) {
	w.disk.Lock()
	defer w.disk.Unlock()
	s := w.current()
	var unread []string
	w.View(func(Snapshot) {
		for _, asked := range paths {
			if exists, isDir := s.tree.Stat(asked); isDir {
				unread = append(unread, Snapshot{state: s}.PathsIn(asked)...)
			} else if exists && !s.tree.Skips(asked, false) {
				unread = append(unread, asked)
			}
		}
		unread = slices.DeleteFunc(unread, func(file string) bool { return s.files[file] != nil || !isSource(file) })
	})
	batch := s.parseAll(ctx, unread, s.load)
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(batch, func(file string, f *File) bool { return s.files[file] != nil || f == nil || len(f.Mentions) == 0 })
	s.apply(batch, &w.changes)
}

// PathsIn returns those of Paths that are at any depth in a folder.
func (s Snapshot) PathsIn(dir string) []string {
	all := s.Paths()
	if dir == "." {
		return all
	}
	from, _ := slices.BinarySearch(all, dir+"/")
	to, _ := slices.BinarySearch(all, dir+"0") // the character after the slash
	return all[from:to]
}

// SourcesNamed returns the source files whose name, less its extension, is exactly a stem.
func (s Snapshot) SourcesNamed(stem string) (files []string) {
	for _, extension := range sourceExtensions {
		for _, file := range s.Named(stem + "." + extension) {
			if strings.HasPrefix(path.Base(file), stem) {
				files = append(files, file)
			}
		}
	}
	return files
}

// IsSource reports whether a file is code that may cite a record.
func IsSource(file string) bool { return isSource(file) }

// IsChangelog is File.IsChangelog for any path. Code is none, whatever it is called.
func IsChangelog(file string) bool { return !isSource(file) && naming.IsChangelog(file) }

// ReadCode reads the source files that an Edit made wanted.
func (w *Workspace) ReadCode(ctx context.Context) {
	w.disk.Lock()
	defer w.disk.Unlock()
	w.readCode(ctx)
}

// codeState says which files besides markdown are wanted, and whether they have been read.
type codeState struct {
	citations     bool // source files are searched for citations
	citationsRead bool
	claims        int // counts the changes to the claims on code
	claimsRead    int // that count when the claimed files were last read
}

// lacksCode reports whether wanted source files are still unread.
func (s *state) lacksCode() bool {
	return !s.partial && (s.code.claimsRead != s.code.claims || s.lacksCitations())
}

func (s *state) lacksCitations() bool {
	return s.code.citations && !s.code.citationsRead && len(s.logs.series) > 0
}

// readCode reads outside the lock, and again if the claims change meanwhile. w.disk must be held.
func (w *Workspace) readCode(ctx context.Context) {
	for s, lacks := w.current(), false; ; {
		if w.View(func(Snapshot) { lacks = s.lacksCode() }); !lacks {
			return
		}
		var unread []string
		var after codeState
		all := s.tree.All()
		w.View(func(Snapshot) { unread, after = s.unreadCode(all) })
		batch := s.parseAll(ctx, unread, s.load)
		if ctx.Err() != nil {
			return
		}
		w.mu.Lock()
		s.addCode(batch, after, &w.changes)
		w.mu.Unlock()
	}
}

// readCodeNow is like readCode, but the caller must have exclusive access to s.
func (s *state) readCodeNow(changes *Changes) {
	if s.lacksCode() {
		unread, after := s.unreadCode(s.tree.All())
		s.addCode(s.parseAll(context.Background(), unread, s.load), after, changes)
	}
}

// unreadCode returns the files to read, and what s.code will be once they are.
func (s *state) unreadCode(all []string) (unread []string, after codeState) {
	citations := s.lacksCitations()
	for _, file := range all {
		if !record.IsMarkdown(file) && s.files[file] == nil && (citations && isSource(file) || s.isChecked(file)) {
			unread = append(unread, file)
		}
	}
	after = s.code
	after.citationsRead, after.claimsRead = after.citationsRead || citations, after.claims
	return unread, after
}

func (s *state) addCode(batch map[string]*File, after codeState, changes *Changes) {
	s.code.citationsRead, s.code.claimsRead = after.citationsRead, after.claimsRead
	maps.DeleteFunc(batch, func(file string, f *File) bool { return s.files[file] != nil || !s.keeps(f) })
	s.apply(batch, changes)
}

// dropCode forgets the closed source files that no longer concern a log.
func (s *state) dropCode() {
	for file, f := range s.files {
		if _, open := s.overlays[file]; f.Source && !open && !s.keeps(f) {
			s.byContent.update(f, absent)
			delete(s.files, file)
		}
	}
}

// keeps reports whether a file that was read from disk has a place in the index.
func (s *state) keeps(f *File) bool {
	return f != nil && (record.IsMarkdown(f.Path) || s.isChecked(f.Path) || s.code.citations && isSource(f.Path) && len(f.Mentions) > 0)
}

// isChecked reports whether a rule checks the whole text of a file that is not markdown.
func (s *state) isChecked(file string) bool {
	inWiki := func(wiki string) bool {
		return file == path.Join(wiki, config.WikiSchema) || strings.HasSuffix(file, "/history/events.jsonl") && path.Dir(path.Dir(path.Dir(file))) == wiki
	}
	return s.siteWithMenu(file) != nil || slices.ContainsFunc(s.wikis, inWiki) || slices.ContainsFunc(s.byRecord.checking, func(r *Record) bool {
		return slices.ContainsFunc(r.Claims, func(c record.Claim) bool { return c.Pattern != "" && r.Covers(c, file) })
	})
}

// sourceExtensions are the languages whose files may cite a record.
var sourceExtensions = strings.Fields(`c cc cpp cs css cue dart ex exs erl fs go gradle graphql groovy h hcl hpp hs java js jsx kt kts lua
	m mjs cjs ml nix php pl proto ps1 py r rb rs scala scss sh sql svelte swift tf toml ts tsx vue yaml yml zig`)

func isSource(file string) bool {
	base := path.Base(file)
	return slices.Contains(sourceExtensions, strings.TrimPrefix(path.Ext(base), ".")) && !strings.Contains(base, ".min.") && !strings.Contains(base, "-lock.") ||
		base == "Dockerfile" || base == "Makefile"
}

// Covers reports whether one of the record's claims applies to a path. A pattern with no glob
// of its own applies where the record does, or else everywhere.
func (r *Record) Covers(claim record.Claim, file string) bool {
	if r.isExempt(claim, file) || claim.Unclear != "" || matchesAny(claim.Except, file) {
		return false
	}
	if claim.Globs != nil || claim.Key == record.AppliesToKey {
		return claim.Globs == nil || matchesAny(claim.Globs, file)
	}
	scoped, inScope := false, false
	for _, scope := range r.Claims {
		if scope.Key != record.AppliesToKey {
			continue
		}
		if matchesAny(scope.Except, file) {
			return false
		}
		scoped, inScope = scoped || scope.Globs != nil, inScope || matchesAny(scope.Globs, file)
	}
	return inScope || !scoped
}

// isExempt reports whether a claim skips a file that may quote its pattern: the record, its log, and declog's own files.
func (r *Record) isExempt(claim record.Claim, file string) bool {
	log := r.File.Log.Path
	return file == r.File.Path || claim.Key != record.AppliesToKey && (log != "." && source.Holds(log, file) || config.IsOwnFile(file))
}

// Globs returns the globs of a claim, or those of the record if it has none.
func (r *Record) Globs(claim record.Claim) []string {
	if len(claim.Globs) > 0 {
		return claim.Globs
	}
	var globs []string
	for _, scope := range r.Claims {
		if scope.Key == record.AppliesToKey {
			globs = append(globs, scope.Globs...)
		}
	}
	return globs
}

// Reaches reports whether a glob of a claim matches any file that the claim could cover.
func (s Snapshot) Reaches(r *Record, claim record.Claim, glob string) bool {
	s.note(aboutDisk, "", "", 0)
	question := strings.Join([]string{r.File.Path, r.File.Log.Path, string(claim.Key), glob}, "\n")
	return s.state.tree.Any(question, func(file string) bool { return !r.isExempt(claim, file) && matchesAny([]string{glob}, file) })
}

func matchesAny(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return config.Glob(strings.TrimSuffix(glob, "/")).Match(file) })
}
