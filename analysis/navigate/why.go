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

// A Reason is why a record governs a path.
type Reason struct {
	Record *index.Record
	// How has an entry for each tie, such as "applies to services/**", the closest first.
	How []string
}

// Why returns the records, in force or of unknown state, that govern a path from the root, the most specific first.
// Source files count as citing only once the workspace has loaded its code.
func Why(s index.Snapshot, file string) (reasons []Reason) {
	for _, tied := range Ties(s, []string{file}) {
		if !IsRejected(tied.Record) {
			reasons = append(reasons, Reason{tied.Record, tied.How()})
		}
	}
	return reasons
}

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
}

// How close a tie to the path itself is. One to a folder above it counts that folder's depth.
const (
	inside   = 100 + iota // it is to something in the folder that was asked about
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
func Ties(s index.Snapshot, paths []string) (all []Tied) {
	w := tracer{s: s, paths: slices.Compact(slices.Sorted(slices.Values(paths))), asked: map[string]bool{}, files: map[string][]string{}, ties: map[*index.Record][]Tie{}}
	for _, file := range w.paths {
		if _, isDir := s.Stat(file); isDir {
			w.files[file] = slices.DeleteFunc(slices.Clone(s.Paths()), func(other string) bool { return !source.Holds(file, other) })
		}
		w.asked[file] = true
	}
	w.citations()
	var file *index.File
	var text string
	for _, r := range s.Records() {
		if !r.MayBind() && !IsRejected(r) || len(s.Successors(r)) > 0 {
			continue
		}
		if r.File != file {
			file = r.File
			text, _ = s.Text(file.Path) // one that changed meanwhile names nothing
		}
		w.globs(r)
		w.links(r)
		w.names(r, text)
		if ties := w.ties[r]; ties != nil {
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
	ties  map[*index.Record][]Tie
}

func (w tracer) add(r *index.Record, tie Tie) { w.ties[r] = append(w.ties[r], tie) }

// within ties a record to each of the paths that is a file, or a folder above it.
func (w tracer) within(r *index.Record, file, how string, closeness int) {
	for at := file; ; at, closeness = path.Dir(at), inside {
		if w.asked[at] {
			w.add(r, Tie{Path: at, How: how, Closeness: closeness})
		}
		if at == path.Dir(at) {
			return
		}
	}
}

// citations ties the records that the files cite. A superseded one stands for its successor.
func (w tracer) citations() {
	folders := slices.Collect(maps.Keys(w.files))
	for _, f := range w.s.Files() {
		if !w.asked[f.Path] && (f.Log != nil || !slices.ContainsFunc(folders, func(dir string) bool { return source.Holds(dir, f.Path) })) {
			continue
		}
		for _, ref := range ReferencesIn(w.s, f) {
			if latest := w.s.Latest(ref.Record); latest != nil {
				w.within(latest, f.Path, "succeeds "+ref.Record.Label+", which is cited in "+f.Path, cited)
			} else {
				w.within(ref.Record, f.Path, "cited in "+f.Path, cited)
			}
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
					w.add(r, Tie{file, lead + glob, claim, closenessOf(glob, file)})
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
		if w.asked[to] || w.s.LogAt(to) == nil {
			w.within(r, to, "links to "+to, named)
		}
		for _, file := range w.paths {
			if file != to && source.Holds(to, file) {
				w.add(r, Tie{Path: file, How: "links to " + to, Closeness: 1 + strings.Count(to, "/")})
			}
		}
	}
}

func (w tracer) names(r *index.Record, text string) {
	for _, phrase := range r.Paths {
		full, how := strings.TrimPrefix(phrase.Text, "./"), "names "+phrase.Text
		w.within(r, full, how, named)
		beside := path.Join(path.Dir(r.File.Path), full)
		for _, file := range w.paths {
			if file == beside || strings.HasSuffix(file, "/"+full) && (strings.Contains(full, "/") || len(w.s.Named(full)) <= 1) {
				w.add(r, Tie{Path: file, How: how, Closeness: named})
			}
		}
	}
	if r.Span.End > len(text) {
		return
	}
	// The index keeps only the paths with a few extensions, so look for the others in the text.
	body := r.Span.In(text)
	for start := 0; start < len(body); {
		end := start
		for end < len(body) && !endsPath(body[end]) {
			end++
		}
		word := strings.TrimSuffix(strings.TrimSuffix(body[start:end], "."), "/")
		isPath := strings.ContainsAny(word, "/.") || start > 0 && body[start-1] == '`'
		if isPath && w.asked[word] && word != r.File.Path && !slices.ContainsFunc(w.ties[r], func(t Tie) bool { return t.Path == word && t.Closeness >= named }) {
			w.add(r, Tie{Path: word, How: "names " + word, Closeness: named})
		}
		start = end + 1
	}
}

func endsPath(c byte) bool {
	return c <= ' ' || c == '`' || c < 'A' && strings.IndexByte("()\"',;:", c) >= 0
}
