package index

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"declog/index/config"
	"declog/index/internal/files"
	"declog/index/internal/layout"
	"declog/index/internal/link"
	"declog/index/internal/site"
	"declog/index/internal/tree"
	"declog/index/record"
	"declog/index/source"
)

// state is everything known of a workspace. A Workspace's lock guards it.
type state struct {
	// What a scan fixes.
	options      Options
	config       *config.Config
	tree         *tree.Tree
	dirs         []string
	wikis        []string         // folders with a typed schema
	unread       map[string]error // folders
	dialects     link.Dialects
	sites        []*site.Site
	vaults       []string // of Obsidian or Foam
	isRepository bool     // the root is that of a git repository
	partial      bool     // most files are not yet read

	// What has been read. Only apply changes files after a scan.
	files    map[string]*File
	overlays map[string]buffer
	code     codeState

	// What follows from files.
	byContent contentMaps
	logs      logSet
	byRecord  recordMaps

	pageNames   func() map[string]bool          // as a wiki has them; nil once the scan has parsed
	wikiFolders atomic.Pointer[map[string]bool] // whether each uses wiki links; read outside the lock

	waiting atomic.Int32 // edits that wait for the lock

	memo     sync.Map                 // see Memo
	lastRead atomic.Pointer[fileText] // see Snapshot.Text

	// mu guards what readers fill in on demand: loose, and byContent.anchors.
	mu    sync.Mutex
	loose map[string]*File // link targets that are skipped
}

// newState reads the configuration, and nothing else yet.
func newState(options Options) *state {
	if options.Source == nil {
		options.Source = files.NewWorkTree(options.Root)
	}
	c := config.LoadFrom(options.Source, options.Root, options.Rules)
	for _, log := range options.Logs {
		if c.LogAt(log) == nil {
			c.Logs = append(c.Logs, config.Log{Path: config.Path(log)})
		}
	}
	return &state{
		options: options, config: c, tree: tree.New(options.Source, c, options.Named, options.Shallow),
		isRepository: isRepository(options.Source),
		overlays:     map[string]buffer{}, files: map[string]*File{}, loose: map[string]*File{},
	}
}

func newPartialState(options Options) *state {
	s := newState(options)
	s.partial = true
	s.arrange(nil)
	return s
}

// A logSet is the logs and their series. It is made afresh when a file's place among them may have changed.
type logSet struct {
	all      []*Log          // by path
	folders  map[string]*Log // those whose every file is in a log
	series   map[layout.Series]*Series
	byPrefix map[string][]*Series
	habits   map[*Series]Habits
	prompts  map[record.Digest]bool // the Decisions of templates
}

// arrange works out the logs, their series and their records afresh. all has each of s.files, in any order.
func (s *state) arrange(all []*File) {
	shapes := make([]*layout.File, 0, len(all))
	for _, f := range all {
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

	s.logs = logSet{folders: map[string]*Log{}, series: map[layout.Series]*Series{}, byPrefix: map[string][]*Series{}, habits: map[*Series]Habits{}}
	s.logs.prompts = map[record.Digest]bool{}
	for _, f := range all {
		s.logs.prompts[f.prompt] = f.prompt != 0
	}
	s.byRecord = recordMaps{stems: make(multimap[string, *Record], len(s.files))}
	logs := map[string]*Log{}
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
	for dir, log := range folders {
		s.logs.folders[dir] = logAt(log)
	}
	for _, f := range all {
		f.Log = logAt(f.layout.Log)
		if f.Log != nil && f.layout.Doubt >= layout.Weak {
			f.Log.Doubt = f.layout.Doubt
		}
		for i, key := range f.layout.Series {
			if key.Prefix != "" && s.logs.series[key] == nil {
				s.logs.series[key] = &Series{Log: f.Log, Dir: key.Dir, Prefix: key.Prefix, kind: kindOf(f.layout.Groups[i], key.Prefix), byID: map[number][]*Record{}, byField: map[number][]*Record{}, tally: map[trait]int{}}
			}
		}
		s.makeRecords(f)
	}
	var counted sync.WaitGroup // the rest of addRecords, on two processors
	counted.Go(func() {
		for _, f := range all {
			f.countTraits(1)
		}
	})
	for _, f := range all {
		s.enterRecords(f)
	}
	counted.Wait()
	s.logs.all = slices.SortedFunc(maps.Values(logs), func(a, b *Log) int { return strings.Compare(a.Path, b.Path) })
	for _, series := range slices.SortedFunc(maps.Values(s.logs.series), func(a, b *Series) int {
		return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.Prefix, b.Prefix), strings.Compare(a.Log.Path, b.Log.Path))
	}) {
		series.Log.Series = append(series.Log.Series, series)
		for _, name := range series.names() {
			s.logs.byPrefix[name] = append(s.logs.byPrefix[name], series)
		}
	}
	for _, series := range s.logs.series {
		s.logs.habits[series] = series.habits()
	}
}

// addRecords indexes those of f's parsed records that belong to a series.
func (s *state) addRecords(f *File) {
	s.makeRecords(f)
	s.enterRecords(f)
	f.countTraits(1)
}

// makeRecords sets f.Records, which nothing leads to yet.
func (s *state) makeRecords(f *File) {
	f.Records = nil
	if f.Log == nil {
		return
	}
	if f.Garbled {
		f.Log.garbled++
	}
	for i := range f.candidates {
		candidate := &f.candidates[i]
		series := s.logs.series[f.layout.Series[groupIndex(f.layout.Groups, candidate)]]
		if series == nil {
			continue
		}
		r := &Record{Record: candidate, File: f, Series: series}
		if r.Form.OwnsFile() {
			r.Record = candidate.Identified(f.Path, series.Prefix, f.layout.Unnumbered)
		}
		// A template is often made of a log's first record.
		if r.Prompted = s.logs.prompts[r.Decision.Digest] && (r.ID.Number > 1 || r.ID.Stem != ""); r.Prompted {
			blank := *r.Record
			blank.Summary, blank.Decision = source.At(r.Summary.Start), record.Verdict{Span: source.At(r.Decision.Start), Binding: []source.Span{}}
			r.Record = &blank
		}
		f.Records = append(f.Records, r)
	}
}

func (s *state) enterRecords(f *File) {
	for _, r := range f.Records {
		r.Series.add(r)
		s.byRecord.update(r, present)
	}
}

// removeRecords undoes addRecords.
func (s *state) removeRecords(f *File) {
	if f.Log != nil && f.Garbled {
		f.Log.garbled--
	}
	f.countTraits(-1)
	for _, r := range f.Records {
		r.Series.remove(r)
		s.byRecord.update(r, absent)
	}
}

// kindOf returns the kind that a group's records give themselves, unless that only follows from a prefix.
func kindOf(g layout.Group, prefix string) record.Kind {
	if g.Kind != record.KindOf(g.Prefix) {
		return g.Kind
	}
	return record.KindOf(prefix)
}
