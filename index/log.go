package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"declog/index/internal/naming"
	"declog/index/record"
)

// A Log is a folder of records, or a file of them.
type Log struct {
	Path   string
	Series []*Series // by folder and prefix
	Doubt  Doubt     // that it is a log at all

	strict  *bool
	garbled int // files whose records are not known
}

// Size returns how many records the log has.
func (l *Log) Size() (n int) {
	for _, series := range l.Series {
		n += series.tally[trait{kind: exists}]
	}
	return n
}

// A Series is the records of a log that share a prefix and a run of numbers.
type Series struct {
	Log    *Log
	Dir    string // the log's path, or a subfolder that counts afresh
	Prefix string

	kind    record.Kind
	byID    map[number][]*Record
	byField map[number][]*Record // those whose adr: or rfc: field gives another number than their name
	tally   map[trait]int

	// These views are made on first use, and kept in step from then on.
	mu      sync.Mutex
	sorted  []*Record
	vacated map[*Record]bool     // those in sorted that are gone
	byWord  map[string][]*Record // by the keywords of their titles and file names
}

// A number is an id without its prefix.
type number struct {
	n    int
	stem string
}

func numberOf(id record.ID) number { return number{id.Number, id.Stem} }

// Kind returns the kind of the series' records.
func (s *Series) Kind() record.Kind {
	if s.kind == "" { // it is about to start
		return record.KindOf(s.Prefix)
	}
	return s.kind
}

// names returns the prefixes that the series answers to: ODH-ADR-1 is also ADR-1.
func (s *Series) names() []string {
	if short := strings.ToUpper(string(s.Kind())); (short == "ADR" || short == "RFC") && short != s.Prefix {
		return []string{s.Prefix, short}
	}
	return []string{s.Prefix}
}

func (s *Series) add(r *Record) {
	key := numberOf(r.ID)
	s.byID[key] = insertSorted(s.byID[key], r)
	if n, ok := r.FieldNumber(); ok {
		s.byField[number{n: n}] = insertSorted(s.byField[number{n: n}], r)
	}
	if s.byWord != nil {
		s.addWords(r)
	}
	// An edit removes a file's records and adds them again, so most find their old place vacant.
	i, found := slices.BinarySearchFunc(s.sorted, r, byID)
	if found && s.vacated[s.sorted[i]] && len(s.byID[key]) == 1 {
		delete(s.vacated, s.sorted[i])
		s.sorted[i] = r
	} else {
		s.sorted, s.vacated = nil, nil
	}
}

func (s *Series) remove(r *Record) {
	removeFrom(s.byID, numberOf(r.ID), r)
	if n, ok := r.FieldNumber(); ok {
		removeFrom(s.byField, number{n: n}, r)
	}
	if s.byWord != nil {
		for _, word := range r.keywords() {
			removeFrom(s.byWord, word, r)
		}
	}
	if s.sorted != nil {
		s.vacated[r] = true
	}
}

func insertSorted(records []*Record, r *Record) []*Record {
	i, _ := slices.BinarySearchFunc(records, r, byPlace)
	return slices.Insert(records, i, r)
}

func byPlace(a, b *Record) int {
	return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.Span.Start-b.Span.Start)
}

func byID(a, b *Record) int {
	return cmp.Or(a.ID.Number-b.ID.Number, strings.Compare(a.ID.Stem, b.ID.Stem))
}

func removeFrom[K, V comparable](m map[K][]V, key K, value V) {
	if m[key] = slices.DeleteFunc(m[key], func(v V) bool { return v == value }); len(m[key]) == 0 {
		delete(m, key)
	}
}

func (s *Series) records() []*Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sorted == nil || len(s.vacated) > 0 {
		s.sorted, s.vacated = slices.Concat(slices.Collect(maps.Values(s.byID))...), map[*Record]bool{}
		slices.SortFunc(s.sorted, func(a, b *Record) int {
			if order := byID(a, b); order != 0 {
				return order
			}
			return byPlace(a, b)
		})
	}
	return s.sorted
}

func (s *Series) words() map[string][]*Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byWord == nil {
		s.byWord = map[string][]*Record{}
		for _, records := range s.byID {
			for _, r := range records {
				s.addWords(r)
			}
		}
	}
	return s.byWord
}

func (s *Series) addWords(r *Record) {
	for _, word := range r.keywords() {
		s.byWord[word] = append(s.byWord[word], r)
	}
}

var indexWords = []string{"index", "list", "overview", "summary", "toc"}

// narrowingWords make a name that of a selection, as in "Notes that led to ADRs".
var narrowingWords = []string{"to", "into", "from", "in", "on", "with", "behind", "that"}

// NamedForDecisions reports whether a heading or a file's name is one such as "Decision log" or "List of ADRs".
func NamedForDecisions(name string) bool {
	words := slices.DeleteFunc(record.Words(strings.ToLower(record.Stem(name))), func(word string) bool { return slices.Contains(indexWords, word) })
	if by := slices.Index(words, "by"); by >= 0 { // "Decisions by status"
		words = words[:by]
	}
	narrows := func(word string) bool { return slices.Contains(narrowingWords, word) }
	return len(words) > 0 && !slices.ContainsFunc(words, narrows) && naming.InLog(strings.Join(words, "-"))
}

// NamedAsFrontPage reports whether a page is named as the index of its folder.
func NamedAsFrontPage(file string) bool { return naming.IsFrontPage(file) }
