package navigate

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/config"
	"declog/index/record"
	"declog/index/source"
)

// IsRejected reports whether a record is an option that was turned down.
func IsRejected(r *index.Record) bool {
	return r.Kind() == record.Rejected || r.Status.Meaning == record.Declined && r.State() == record.Ended && r.Kind() != record.Question
}

// A Tie is one way in which a record bears on a path.
type Tie struct {
	Path  string
	How   string
	Claim *record.Claim // if a claim makes the tie
	// Closeness is 0 for a wildcard that names no folder, and grows with each folder that is named.
	Closeness int
	Way       Way
}

// A Way is what kind of thing makes a tie.
type Way uint8

// The ways to tie a record to a path.
const (
	ByOther Way = iota // it cites the record, or the record names or links to a folder above it
	ByName             // the record names it or links to it
	ByGlob             // a claim, or a field such as affects, covers it
)

// How close a tie to the path itself is. One to a folder above it counts that folder's depth.
const (
	inside   = 100 + iota // it is to something in the folder that was asked about
	stemmed               // by a name in a code span, such as `Store` for Store.java
	named                 // in prose
	declared              // in a field
	cited
)

// Tied is a record with its ties, the closest first.
type Tied struct {
	Record *index.Record
	Ties   []Tie
}

// How returns the words of the ties, each once.
func (t Tied) How() (how []string) {
	said := map[string]bool{}
	for _, tie := range t.Ties {
		if !said[tie.How] {
			how, said[tie.How] = append(how, tie.How), true
		}
	}
	return how
}

// Ties returns the records that may bind, and the rejected options, that bear on any of some paths:
// by glob, by link, by naming them, or by being cited in them. The most specific come first.
// Source files count as citing only once the workspace has loaded its code.
func Ties(s index.Snapshot, paths []string) (all []Tied) {
	w := newTracer(s, paths)
	w.citations()
	for _, r := range s.Records() {
		if !r.MayBind() && !IsRejected(r) {
			continue
		}
		w.globs(r)
		w.links(r)
		w.names(r)
		if ties := w.ties[r]; ties != nil && len(s.Successors(r)) == 0 {
			slices.SortFunc(ties, func(a, b Tie) int { return cmp.Or(b.Closeness-a.Closeness, strings.Compare(a.How, b.How)) })
			all = append(all, Tied{r, ties})
		}
	}
	slices.SortStableFunc(all, func(a, b Tied) int {
		return cmp.Or(b.Ties[0].Closeness-a.Ties[0].Closeness, len(b.Ties)-len(a.Ties))
	})
	return all
}

// A tracer finds the ties of records to some paths.
type tracer struct {
	s     index.Snapshot
	paths []string
	asked map[string]bool
	files map[string][]string // in each of the paths that is a folder
	under map[string][]string // the paths, by each folder above them
	ends  map[string][]string // the paths, by each ending such as "cli/main.go" and "main.go"
	stems map[string]bool     // the names, less their extensions, of the paths and the files in them
	ties  map[*index.Record][]Tie
}

func newTracer(s index.Snapshot, paths []string) tracer {
	w := tracer{
		s: s, paths: slices.Compact(slices.Sorted(slices.Values(paths))), asked: map[string]bool{}, files: map[string][]string{},
		under: map[string][]string{}, ends: map[string][]string{}, stems: map[string]bool{}, ties: map[*index.Record][]Tie{},
	}
	for _, file := range w.paths {
		w.asked[file] = true
		if _, isDir := s.Stat(file); isDir {
			w.files[file] = s.PathsIn(file)
		}
		for i, c := range file {
			if c == '/' {
				w.under[file[:i]], w.ends[file[i+1:]] = append(w.under[file[:i]], file), append(w.ends[file[i+1:]], file)
			}
		}
		for _, one := range append([]string{file}, w.files[file]...) {
			w.stems[strings.TrimSuffix(path.Base(one), path.Ext(one))] = true
		}
	}
	return w
}

func (w tracer) add(r *index.Record, tie Tie) { w.ties[r] = append(w.ties[r], tie) }

// within makes a tie to a file for each of the paths that is that file, or a folder above it.
func (w tracer) within(r *index.Record, file string, tie Tie) {
	for tie.Path = file; ; tie.Path, tie.Closeness = path.Dir(tie.Path), inside {
		if w.asked[tie.Path] {
			w.add(r, tie)
		}
		if len(w.files) == 0 || tie.Path == path.Dir(tie.Path) {
			return
		}
	}
}

// citations ties the records that the files cite. A superseded one stands for its successor.
func (w tracer) citations() {
	folders := slices.Collect(maps.Keys(w.files))
	for _, f := range w.s.Files() {
		isInside := func(dir string) bool { return source.Holds(dir, f.Path) }
		if !w.asked[f.Path] && (f.Log != nil || !slices.ContainsFunc(folders, isInside)) || f.Log == nil && f.IsChangelog() {
			continue
		}
		for _, ref := range ReferencesIn(w.s, f) {
			r, how := ref.Record, "cited in "+f.Path
			if latest := w.s.Latest(r); latest != nil {
				r, how = latest, "succeeds "+r.Label+", which is "+how
			}
			w.within(r, f.Path, Tie{How: how, Closeness: cited})
		}
	}
}

func (w tracer) globs(r *index.Record) {
	matches := func(glob, file string) bool { return config.Glob(strings.TrimSuffix(glob, "/")).Match(file) }
	try := func(lead string, globs []string, claim *record.Claim, covers func(file string) bool) {
		for _, glob := range globs {
			reaches := func(file string) bool { return matches(glob, file) && covers(file) }
			for _, file := range w.paths {
				if reaches(file) || slices.ContainsFunc(w.files[file], reaches) {
					w.add(r, Tie{file, lead + glob, claim, closenessOf(glob, file), ByGlob})
				}
			}
		}
	}
	for i, claim := range r.Claims {
		lead, globs := string(claim.Key)+" "+claim.Pattern+" in ", r.Globs(claim)
		if claim.Key == record.AppliesToKey {
			lead = "applies to "
		} else if globs == nil {
			globs = []string{"**"}
		}
		try(lead, globs, &r.Claims[i], func(file string) bool { return r.Covers(claim, file) })
	}
	globs, except := r.Affected()
	try("affects ", globs, nil, func(file string) bool {
		return !slices.ContainsFunc(except, func(glob string) bool { return matches(glob, file) })
	})
}

// closenessOf counts the names in a glob that have no wildcard.
func closenessOf(glob, file string) (closeness int) {
	if glob = strings.TrimSuffix(glob, "/"); glob == file || glob == file+"/**" {
		return declared
	}
	for name := range strings.SplitSeq(glob, "/") {
		if !strings.ContainsAny(name, "*?[") {
			closeness++
		}
	}
	return closeness
}

func (w tracer) links(r *index.Record) {
	for _, l := range r.File.LinksIn(r.Span) {
		to := w.s.Follow(&l)
		if to == "" || to == r.File.Path || to == "." {
			continue
		}
		if w.asked[to] || len(w.files) > 0 && w.s.LogAt(to) == nil {
			w.within(r, to, Tie{How: "links to " + to, Closeness: named, Way: ByName})
		}
		w.below(r, to, "links to ")
	}
}

// below ties a record to the paths that are under a folder.
func (w tracer) below(r *index.Record, dir, verb string) {
	for _, file := range w.under[dir] {
		w.add(r, Tie{Path: file, How: verb + dir, Closeness: 1 + strings.Count(dir, "/")})
	}
}

// maxNamesakes is how many source files may share a stem before it names none of them.
const maxNamesakes = 3

func (w tracer) names(r *index.Record) {
	phrases := r.Paths
	if IsRejected(r) {
		if reading, err := w.s.Read(r.File); err == nil {
			phrases = r.PathsIn(reading.Doc)
		}
	}
	for _, phrase := range phrases {
		full := strings.TrimSuffix(strings.TrimPrefix(phrase.Text, "./"), "/")
		if full == r.File.Path {
			continue
		}
		tie := Tie{How: "names " + phrase.Text, Closeness: named, Way: ByName}
		w.within(r, full, tie)
		if tie.Path = path.Join(path.Dir(r.File.Path), full); tie.Path != full && w.asked[tie.Path] {
			w.add(r, tie)
		}
		for _, tie.Path = range w.ends[full] {
			if strings.Contains(full, "/") || path.Ext(full) != "" && len(w.s.Named(full)) <= 1 {
				w.add(r, tie)
			}
		}
		inDecision := decides(r, phrase.Span)
		if inDecision && strings.Contains(phrase.Text, "/") {
			w.below(r, full, "decides on ")
		}
		// A plain word, such as `status`, is too often something other than status.py to count outside the Decision.
		isPlain := full == strings.ToLower(full) && !strings.ContainsAny(full, "_-")
		if !w.stems[phrase.Text] || isPlain && !inDecision {
			continue
		}
		if namesakes := w.s.SourcesNamed(full); len(namesakes) <= maxNamesakes {
			tie.Closeness = stemmed
			for _, file := range namesakes {
				w.within(r, file, tie)
			}
		}
	}
}

// decides reports whether a span is in a record's Decision or, if it has none, in its opening.
func decides(r *index.Record, span source.Span) bool {
	if r.Decision.Binding == nil {
		return r.Summary.Covers(span)
	}
	return slices.ContainsFunc(r.Decision.Binding, func(part source.Span) bool { return part.Covers(span) })
}
