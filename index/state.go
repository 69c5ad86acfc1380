package index

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"declog/index/config"
	"declog/index/internal/layout"
	"declog/index/internal/tree"
	"declog/index/record"
)

// state is everything known of a workspace. A Workspace's lock guards it.
type state struct {
	options  Options
	config   *config.Config
	tree     *tree.Tree
	overlays map[string]buffer
	dirs     []string
	wikis    []string         // folders with a typed schema
	unread   map[string]error // folders
	partial  bool             // most files are not yet read
	code     bool             // source files are searched for citations

	files map[string]*File

	logs     []*Log
	folders  map[string]*Log // those whose every file is in a log
	series   map[layout.Series]*Series
	byPrefix map[string][]*Series
	habits   map[*Series]Habits
	byStem   map[string][]*Record // whole-file records, by name in lower case
	claims   map[Key][]*Record    // by what their relations name
	checking []*Record            // those in force with claims on the code
	linkers  map[string][]*File   // by the path linked to
	citers   map[int][]*File      // by the number mentioned

	byWikiName map[wikiName][]*File

	listers   map[*File]bool // those with lists of records
	sectioned map[*File]bool // those with headings below their title and outside any record

	waiting atomic.Int32 // edits that wait for the lock

	mu    sync.Mutex
	loose map[string]*File // link targets that are skipped, parsed on demand
	// byAnchor is made when a dead link first needs it, and kept in step from then on.
	byAnchor map[folderAnchor][]*File
}

func newState(options Options, c *config.Config) *state {
	return &state{
		options: options, config: c, tree: tree.New(options.Root, c, options.Named, options.Shallow),
		overlays: map[string]buffer{}, files: map[string]*File{}, loose: map[string]*File{},
		listers: map[*File]bool{}, sectioned: map[*File]bool{}, linkers: map[string][]*File{}, citers: map[int][]*File{}, byWikiName: map[wikiName][]*File{},
	}
}

// arrange works out the logs and their series afresh.
func (s *state) arrange() {
	var shapes []*layout.File
	for _, f := range s.files {
		if !f.Source && !f.Template {
			shapes = append(shapes, &f.layout)
		}
	}
	folders := layout.Arrange(shapes, filepath.Base(s.options.Root), func(file string) string {
		if log := s.config.LogAt(file); log != nil {
			return string(log.Path)
		}
		return ""
	})

	logs := map[string]*Log{}
	s.series, s.byPrefix, s.habits = map[layout.Series]*Series{}, map[string][]*Series{}, map[*Series]Habits{}
	s.byStem, s.claims, s.checking = make(map[string][]*Record, len(s.files)), map[Key][]*Record{}, nil
	logAt := func(at string) *Log {
		if at != "" && logs[at] == nil {
			logs[at] = &Log{Path: at, strict: s.config.Strict}
			if named := s.config.LogAt(at); named != nil {
				logs[at].strict = cmp.Or(named.Strict, s.config.Strict)
			}
		}
		return logs[at]
	}
	for _, named := range s.config.Logs {
		if exists, _ := s.tree.Stat(string(named.Path)); exists {
			logAt(string(named.Path))
		}
	}
	s.folders = map[string]*Log{}
	for dir, log := range folders {
		s.folders[dir] = logAt(log)
	}
	for _, f := range s.files {
		f.Log = logAt(f.layout.Log)
		for _, key := range f.layout.Series {
			if key.Prefix != "" && s.series[key] == nil {
				s.series[key] = &Series{Log: f.Log, Dir: key.Dir, Prefix: key.Prefix, byID: map[number][]*Record{}, byField: map[number][]*Record{}, tally: map[trait]int{}}
			}
		}
		s.enrol(f)
	}
	s.logs = slices.SortedFunc(maps.Values(logs), func(a, b *Log) int { return strings.Compare(a.Path, b.Path) })
	for _, series := range slices.SortedFunc(maps.Values(s.series), func(a, b *Series) int {
		return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.Prefix, b.Prefix), strings.Compare(a.Log.Path, b.Log.Path))
	}) {
		series.Log.Series = append(series.Log.Series, series)
		for _, name := range series.names() {
			s.byPrefix[name] = append(s.byPrefix[name], series)
		}
	}
	for _, series := range s.series {
		s.habits[series] = series.habits()
	}
}

// enrol makes records of the candidates that the layout accepted.
func (s *state) enrol(f *File) {
	f.Records = nil
	if f.Log == nil {
		return
	}
	if f.Garbled {
		f.Log.garbled++
	}
	for i := range f.candidates {
		candidate := &f.candidates[i]
		series := s.series[f.layout.Series[groupIndex(f.layout.Groups, candidate)]]
		if series == nil {
			continue
		}
		r := &Record{Record: candidate, File: f, Series: series}
		if r.Form == record.WholeFile {
			if r.ID.Prefix != series.Prefix {
				name, _ := record.ParseName(path.Base(f.Path))
				r.SetPrefix(series.Prefix, name)
			}
			s.byStem[stemOf(f.Path)] = insertSorted(s.byStem[stemOf(f.Path)], r)
		}
		f.Records = append(f.Records, r)
		series.add(r)
		for _, claim := range r.Relations {
			if key := claimKey(claim.Target); !slices.Contains(s.claims[key], r) {
				s.claims[key] = append(s.claims[key], r)
			}
		}
		if len(r.Claims) > 0 && r.Binds() {
			s.checking = insertSorted(s.checking, r)
		}
	}
}

func (s *state) withdraw(f *File) {
	if f.Log != nil && f.Garbled {
		f.Log.garbled--
	}
	for _, r := range f.Records {
		r.Series.remove(r)
		removeFrom(s.byStem, stemOf(f.Path), r)
		for _, claim := range r.Relations {
			removeFrom(s.claims, claimKey(claim.Target), r)
		}
		if len(r.Claims) > 0 {
			s.checking = slices.DeleteFunc(s.checking, func(other *Record) bool { return other == r })
		}
	}
}

func stemOf(file string) string { return strings.ToLower(record.Stem(path.Base(file))) }

// link enters a file in the reverse maps. Its entries there are adjacent, so a repeat is the last.
func (s *state) link(f *File) {
	s.addAnchors(f)
	if len(f.Listings) > 0 {
		s.listers[f] = true
	}
	if f.hasOwnSections() {
		s.sectioned[f] = true
	}
	if f.wikiName != nil {
		s.byWikiName[*f.wikiName] = append(s.byWikiName[*f.wikiName], f)
	}
	for i := range f.Links {
		if to := f.Links[i].File; to != "" {
			s.linkers[to] = appendOnce(s.linkers[to], f)
		}
	}
	for _, m := range f.Mentions {
		s.citers[m.ID.Number] = appendOnce(s.citers[m.ID.Number], f)
	}
}

func appendOnce(files []*File, f *File) []*File {
	if n := len(files); n > 0 && files[n-1] == f {
		return files
	}
	return append(files, f)
}

func (s *state) unlink(f *File) {
	s.removeAnchors(f)
	delete(s.listers, f)
	delete(s.sectioned, f)
	if f.wikiName != nil {
		removeFrom(s.byWikiName, *f.wikiName, f)
	}
	for i := range f.Links {
		removeFrom(s.linkers, f.Links[i].File, f)
	}
	for _, m := range f.Mentions {
		removeFrom(s.citers, m.ID.Number, f)
	}
}
