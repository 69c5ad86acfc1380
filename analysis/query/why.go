package query

import (
	"path"
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
)

// A Reason is a record that bears on some paths.
type Reason struct {
	Record
	// Summary is the sentence that decides.
	Summary string
	// How has an entry for each tie, such as "applies to services/**", the closest first.
	How []string
	// Paths are those of the paths that it bears on, and HowFor has the ties to each.
	Paths  []string
	HowFor map[string][]string
	// Claims are what it forbids or requires there.
	Claims []string
	// Broad is set if only a wildcard that names no folder, such as **/*.go, ties it.
	Broad bool
}

// An Answer says what was decided about some paths. It has each record once, the most specific first.
type Answer struct {
	// Governing are in force, or of unknown state.
	Governing []Reason
	// Rejected are the options that were turned down for the paths, or by a record that governs them.
	Rejected []Reason
	// Order has, for each path, the indexes in Governing of its records, the most specific first.
	Order map[string][]int
	// Untied are the paths that no record names, cites or covers, unless by a Broad wildcard.
	Untied []string
	// Guesses are the best search hits for the words of each of those. Only a Searcher gives them.
	Guesses map[string][]Hit
}

const (
	maxGuesses = 3
	// Nobody reads guesses for more paths than these, and the search reads every record.
	maxGuessed = 20
)

// Why is the function Why, with Guesses.
func (x *Searcher) Why(s index.Snapshot, paths ...string) Answer {
	answer := Why(s, paths...)
	if len(paths) > maxGuessed {
		return answer
	}
	answer.Guesses = map[string][]Hit{}
	for _, file := range answer.Untied {
		// Only the name and its two nearest folders tell what "src/main/java/mail/queue/Spool.java" is about.
		names := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
		words := strings.Join(names[max(len(names)-3, 0):], " ")
		if len(record.Words(words)) == 0 {
			continue
		}
		found := x.Search(s, words, Filter{})
		for _, r := range found.Records {
			if len(answer.Guesses[file]) < maxGuesses && r.MayBind() && r.File.Path != file && len(s.Successors(r)) == 0 {
				answer.Guesses[file] = append(answer.Guesses[file], found.Hit(r))
			}
		}
	}
	return answer
}

// Why answers for paths from the root, which need not exist.
// Source files count as citing a record only once the workspace has loaded its code.
func Why(s index.Snapshot, paths ...string) Answer {
	var governing, rejected []navigate.Tied
	var records []*index.Record
	for _, tied := range navigate.Ties(s, paths) {
		if navigate.IsRejected(tied.Record) {
			rejected = append(rejected, tied)
		} else {
			governing, records = append(governing, tied), append(records, tied.Record)
		}
	}
	reader, answer := NewReader(s), Answer{Order: map[string][]int{}}
	reader.prepare(records)
	for i, tied := range governing {
		answer.Governing = append(answer.Governing, reader.Reason(tied))
		for _, file := range answer.Governing[i].Paths {
			answer.Order[file] = append(answer.Order[file], i)
		}
	}
	for _, file := range paths {
		closeness := func(i int) int {
			ties := governing[i].Ties
			return ties[slices.IndexFunc(ties, func(t navigate.Tie) bool { return t.Path == file })].Closeness
		}
		order := answer.Order[file]
		slices.SortStableFunc(order, func(a, b int) int { return closeness(b) - closeness(a) })
		if (order == nil || closeness(order[0]) == 0) && !slices.Contains(answer.Untied, file) {
			answer.Untied = append(answer.Untied, file)
		}
	}
	for _, tied := range weighedIn(s, governing, rejected) {
		reason := reader.Reason(tied)
		reason.Claims = nil // a rejected record binds nothing
		answer.Rejected = append(answer.Rejected, reason)
	}
	return answer
}

// Reason describes a record with its ties.
func (rd *Reader) Reason(tied navigate.Tied) Reason {
	reason := Reason{
		Record: InFull(rd.snapshot, tied.Record), Summary: rd.Summary(tied.Record), How: tied.How(),
		HowFor: map[string][]string{}, Broad: tied.Ties[0].Closeness == 0,
	}
	for _, tie := range tied.Ties {
		if reason.HowFor[tie.Path] == nil {
			reason.Paths = append(reason.Paths, tie.Path)
		}
		if !slices.Contains(reason.HowFor[tie.Path], tie.How) {
			reason.HowFor[tie.Path] = append(reason.HowFor[tie.Path], tie.How)
		}
		if tie.Claim != nil && tie.Claim.Key != record.AppliesToKey && !slices.Contains(reason.Claims, tie.How) {
			reason.Claims = append(reason.Claims, tie.How)
		}
	}
	slices.Sort(reason.Paths)
	return reason
}

// weighedIn adds to some rejected options those that a governing record refers to, or that refer to one.
func weighedIn(s index.Snapshot, governing, rejected []navigate.Tied) []navigate.Tied {
	ties, files := map[*index.Record][]navigate.Tie{}, map[*index.File]bool{}
	for _, tied := range governing {
		if tied.Ties[0].Closeness > 0 {
			ties[tied.Record], files[tied.Record.File] = tied.Ties, true
		}
	}
	options := slices.DeleteFunc(s.Records(), func(r *index.Record) bool { return !navigate.IsRejected(r) || len(s.Successors(r)) > 0 })
	if len(options) == 0 || len(ties) == 0 {
		return rejected
	}
	for _, r := range options {
		files[r.File] = true
	}
	rivals := map[*index.Record][]*index.Record{}
	for f := range files {
		for _, ref := range navigate.ReferencesIn(s, f) {
			from := f.RecordAt(ref.Span.Start)
			rivals[from], rivals[ref.Record] = append(rivals[from], ref.Record), append(rivals[ref.Record], from)
		}
	}
	for _, r := range options {
		if slices.ContainsFunc(rejected, func(t navigate.Tied) bool { return t.Record == r }) {
			continue
		}
		option := navigate.Tied{Record: r}
		for _, tied := range governing {
			if slices.Contains(rivals[r], tied.Record) {
				for _, tie := range ties[tied.Record] {
					option.Ties = append(option.Ties, navigate.Tie{Path: tie.Path, How: "weighed with " + tied.Record.Label, Closeness: 1})
				}
			}
		}
		if option.Ties != nil {
			rejected = append(rejected, option)
		}
	}
	return rejected
}
