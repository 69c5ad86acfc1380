package index

import (
	"fmt"
	"hash/maphash"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index/config"
	"declog/index/markdown"
	"declog/index/record"
)

// A Snapshot is a consistent view of a workspace. What it returns must not be changed,
// or kept past the next change.
type Snapshot struct {
	state  *state
	onRead func(Dependency)
	meter  Meter
	drafts func(file string) *markdown.Document
	brief  bool // it lasts for one command or leads to no edit, so a file that was just read need not be read again
}

// Showing returns a view from which no edit will be made. Text may then answer from memory.
func (s Snapshot) Showing() Snapshot {
	s.brief = true
	return s
}

// Recording returns a view that tells onRead the key of everything read through it.
// Of a record in another file, that covers its id, slug, status and relations; Watch covers the rest.
func (s Snapshot) Recording(onRead func(Dependency)) Snapshot {
	s.onRead = onRead
	return s
}

// A Meter hears of work as it is done, in steps that cost about one lookup each. It may panic to end that work.
type Meter interface{ Spend(steps int) }

// Metered returns a view that tells a meter of the work done through it.
func (s Snapshot) Metered(m Meter) Snapshot {
	s.meter = m
	return s
}

func (s Snapshot) spend(steps int) {
	if s.meter != nil {
		s.meter.Spend(steps)
	}
}

// Awaited reports whether an edit is waiting for the snapshot to be let go.
func (s Snapshot) Awaited() bool { return s.state.waiting.Load() > 0 }

func (s Snapshot) note(t topic, a, b string, n int) {
	s.spend(1)
	if s.onRead != nil {
		s.onRead(keyOf(t, a, b, n))
	}
}

// Watch records that every byte of a file matters to the reader.
func (s Snapshot) Watch(file string) { s.note(aboutText, file, "", 0) }

// Root returns the absolute path of the workspace.
func (s Snapshot) Root() string { return s.state.options.Root }

// Config returns the workspace's configuration.
func (s Snapshot) Config() *config.Config { return s.state.config }

// Partial reports whether most files are still unread, so that no record can be called missing.
func (s Snapshot) Partial() bool { return s.state.partial }

// Wikis returns the folders that have a typed schema.
func (s Snapshot) Wikis() []string { return s.state.wikis }

// UnreadableDirs returns the folders that could not be listed.
func (s Snapshot) UnreadableDirs() map[string]error { return s.state.unread }

// Logs returns the logs, by path.
func (s Snapshot) Logs() []*Log { return s.state.logs.all }

// LogAt returns the log that a path is in, or would be in if it existed, or nil.
func (s Snapshot) LogAt(file string) *Log {
	if f := s.File(file); f != nil && !f.Source {
		return f.Log
	}
	for dir := file; dir != "." && dir != ".." || path.Dir(file) == dir; dir = path.Dir(dir) {
		if log := s.state.logs.folders[dir]; log != nil || dir == "." {
			return log
		}
	}
	return nil
}

// Files returns the indexed files, by path.
func (s Snapshot) Files() []*File {
	type sorted struct{}
	return slices.Clone(Memo(s, sorted{}, func() (files []*File) {
		for _, file := range slices.Sorted(s.Indexed()) { // paths sort far faster than files, which lie all over the heap
			files = append(files, s.state.files[file])
		}
		return files
	}))
}

// Indexed yields the paths of the indexed files, in no order.
func (s Snapshot) Indexed() iter.Seq[string] { return maps.Keys(s.state.files) }

// Select returns the indexed files whose path is wanted, by path.
func (s Snapshot) Select(wanted func(path string) bool) []*File {
	return slices.DeleteFunc(s.Files(), func(f *File) bool { return !wanted(f.Path) })
}

// Listers returns the files that list records, by path.
func (s Snapshot) Listers() []*File {
	return slices.SortedFunc(maps.Keys(s.state.byContent.listers), byPath)
}

func byPath(a, b *File) int { return strings.Compare(a.Path, b.Path) }

// File returns an indexed file, or nil.
func (s Snapshot) File(file string) *File {
	s.note(aboutFile, file, "", 0)
	return s.state.files[file]
}

// IsOpen reports whether a buffer lies over a file.
func (s Snapshot) IsOpen(file string) bool {
	_, open := s.state.overlays[file]
	return open
}

// Page returns the markdown file that a link to a path shows, indexed or not: for a folder, its README.
func (s Snapshot) Page(file string) *File {
	if f := s.File(file); f != nil && !f.Source {
		return f
	}
	exists, isDir := s.Stat(file)
	if isDir {
		for _, name := range s.List(file) {
			if strings.EqualFold(record.Stem(name), "readme") && record.IsMarkdown(name) {
				return s.Page(path.Join(file, name))
			}
		}
	}
	if !exists || isDir || !record.IsMarkdown(file) {
		return nil
	}
	s.state.mu.Lock()
	defer s.state.mu.Unlock()
	if _, ok := s.state.loose[file]; !ok && !s.state.partial {
		s.state.loose[file] = s.state.load(file)
	}
	return s.state.loose[file]
}

// Stat reports whether a path exists, in exactly this letter case, and whether it is a folder.
func (s Snapshot) Stat(file string) (exists, isDir bool) {
	if s.File(file) != nil {
		return true, false
	}
	s.note(aboutDisk, "", "", 0)
	if s.IsOpen(file) {
		return true, false
	}
	return s.state.tree.Stat(file)
}

// List returns the names in a folder, sorted. A folder's name ends in a slash.
func (s Snapshot) List(dir string) []string {
	s.note(aboutDisk, "", "", 0)
	return slices.Clone(s.state.tree.List(dir))
}

// Respelled returns the names in a folder that differ from one only in letter case, zero padding or .md.
func (s Snapshot) Respelled(dir, name string) []string {
	s.note(aboutDisk, "", "", 0)
	return s.state.tree.Respelled(dir, name)
}

// Retitled returns the names in a folder that differ from one only in their record number.
func (s Snapshot) Retitled(dir, name string) []string {
	s.note(aboutDisk, "", "", 0)
	return s.state.tree.Retitled(dir, name)
}

// Paths returns every file on disk that is not skipped, sorted.
func (s Snapshot) Paths() []string {
	s.note(aboutDisk, "", "", 0)
	return s.state.tree.All()
}

// Named returns the files on disk with a base name, in any letter case.
func (s Snapshot) Named(base string) []string {
	s.note(aboutDisk, "", "", 0)
	return s.state.tree.Named(base)
}

// WithExtension returns the files on disk that have one of the extensions.
func (s Snapshot) WithExtension(extensions ...string) (files []string) {
	s.note(aboutDisk, "", "", 0)
	for _, extension := range extensions {
		files = append(files, s.state.tree.Named("*"+extension)...)
	}
	return files
}

// HeadingInLog returns the first file of a log with a heading outside its records whose slug has the words.
func (s Snapshot) HeadingInLog(log *Log, words string) (found *File, slug string) {
	s.note(aboutSections, log.Path, "", 0)
	for f := range s.state.byContent.sectioned {
		if f.Log != log || found != nil && f.Path > found.Path {
			continue
		}
		if i := slices.IndexFunc(f.Headings, func(h markdown.Heading) bool {
			return strings.Contains(h.Slug, words) && f.RecordAt(h.TextSpan.Start) == nil
		}); i >= 0 {
			found, slug = f, f.Headings[i].Slug
		}
	}
	return found, slug
}

// Anchor returns the offset in a file that a link's Fragment points at.
func (s Snapshot) Anchor(f *File, fragment string) (offset int, ok bool) {
	s.note(aboutAnchor, f.Path, fragment, 0)
	return f.Anchor(fragment)
}

// Headings returns a file's headings.
func (s Snapshot) Headings(f *File) []markdown.Heading {
	s.note(aboutAnchors, f.Path, "", 0)
	return f.Headings
}

// Text returns the text of any file. A closed one is read again, and must still be as it was indexed.
func (s Snapshot) Text(file string) (string, error) {
	s.Watch(file)
	if b, open := s.state.overlays[file]; open {
		return b.text, nil
	}
	f := s.state.files[file]
	if last := s.state.lastRead.Load(); s.brief && last != nil && last.file == f {
		return last.text, nil
	}
	text, _, err := s.state.read(file)
	switch {
	case f == nil:
		s.note(aboutDisk, "", "", 0)
	case err != nil:
	case maphash.String(seed, text) != f.hash:
		return "", fmt.Errorf("%s changed after it was read; try again", file)
	case s.brief:
		s.state.lastRead.Store(&fileText{f, text})
	}
	return text, err
}

type fileText struct {
	file *File
	text string
}

// Document returns a markdown file in full. The index keeps only the outline of a closed one, which is parsed again.
func (s Snapshot) Document(f *File) (*markdown.Document, error) {
	if f.Garbled && f.Conflicts == nil {
		return nil, fmt.Errorf("unreadable: %s", f.Unreadable)
	}
	text, err := s.Text(f.Path)
	if doc := s.state.overlays[f.Path].doc; doc != nil || err != nil {
		return doc, err
	}
	return s.Parse(f.Path, text)
}

// Citers returns the files with a bare mention of a number, under any prefix.
func (s Snapshot) Citers(number int) []*File {
	return slices.SortedFunc(slices.Values(s.state.byContent.citers[number]), byPath)
}

// Habits returns what a series usually does.
func (s Snapshot) Habits(series *Series) Habits {
	s.note(aboutHabits, "", "", 0)
	return s.state.logs.habits[series]
}

// Legible reports whether every file of a log could be read, so that an id not found is not there.
func (s Snapshot) Legible(log *Log) bool {
	s.note(aboutHabits, "", "", 0)
	return log.garbled == 0 && !s.state.partial
}

// Members returns the records of a series, by number.
func (s Snapshot) Members(series *Series) []*Record {
	s.note(aboutMembers, series.Log.Path, "", 0)
	return series.records()
}

// Records returns every record, by log, series and number.
func (s Snapshot) Records() (all []*Record) {
	for _, log := range s.state.logs.all {
		for _, series := range log.Series {
			all = append(all, s.Members(series)...)
		}
	}
	return all
}

// Checking returns the records in force that make claims on the code.
func (s Snapshot) Checking() []*Record { return s.state.byRecord.checking }

// Memo returns what compute gave for a key since the workspace last changed, and calls it if there is none.
// The reads of compute are recorded only when it runs, so a rule must read the same itself.
func Memo[T any](s Snapshot, key any, compute func() T) T {
	value, known := s.state.memo.Load(key)
	if !known {
		value, _ = s.state.memo.LoadOrStore(key, compute())
	}
	return value.(T)
}
