package index

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"declog/index/record"
)

// A Log is a folder of records, or a file of them.
type Log struct {
	Path   string
	Series []*Series // by folder and prefix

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

	byID    map[number][]*Record
	byField map[number][]*Record // those whose adr: or rfc: field gives another number than their name
	tally   map[trait]int
	sorted  atomic.Pointer[[]*Record]
}

// A number is an id without its prefix.
type number struct {
	n    int
	stem string
}

func numberOf(id record.ID) number { return number{id.Number, id.Stem} }

// Kind returns the kind of the series' records.
func (s *Series) Kind() record.Kind { return record.KindOf(s.Prefix) }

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
	s.count(r, 1)
	s.sorted.Store(nil)
}

func (s *Series) remove(r *Record) {
	removeFrom(s.byID, numberOf(r.ID), r)
	if n, ok := r.FieldNumber(); ok {
		removeFrom(s.byField, number{n: n}, r)
	}
	s.count(r, -1)
	s.sorted.Store(nil)
}

func insertSorted(records []*Record, r *Record) []*Record {
	i, _ := slices.BinarySearchFunc(records, r, byPlace)
	return slices.Insert(records, i, r)
}

func byPlace(a, b *Record) int {
	return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.Span.Start-b.Span.Start)
}

func byNumber(a, b *Record) int {
	return cmp.Or(a.ID.Number-b.ID.Number, strings.Compare(a.ID.Stem, b.ID.Stem), byPlace(a, b))
}

func removeFrom[K, V comparable](m map[K][]V, key K, value V) {
	if m[key] = slices.DeleteFunc(m[key], func(v V) bool { return v == value }); len(m[key]) == 0 {
		delete(m, key)
	}
}

// Habits are what a series usually does, and so is held to.
type Habits struct {
	Strict bool
	// Required are the fields that most records have, or that a strict log needs.
	Required []record.Key
	// Words are the unknown status words, in lower case, that several records use.
	Words []string
	// Writes are the relations that some record states.
	Writes []record.RelationType
	Order  record.Order
	// Terse is set when ids are written as D3, which elsewhere could be anything.
	Terse bool
}

func (h Habits) equal(other Habits) bool {
	return h.Strict == other.Strict && h.Order == other.Order && h.Terse == other.Terse &&
		slices.Equal(h.Required, other.Required) && slices.Equal(h.Words, other.Words) && slices.Equal(h.Writes, other.Writes)
}

// A trait is something that a record does. A series counts them, so an edit need not recount.
type trait struct {
	kind traitKind
	word string
}

type traitKind uint8

const (
	exists traitKind = iota
	hasField
	exempt
	usesWord
	writes
	numbersItself
	dayFirst
	monthFirst
	terse
)

func (s *Series) count(r *Record, n int) {
	note := func(has bool, kind traitKind, word string) {
		if t := (trait{kind, word}); has {
			if s.tally[t] += n; s.tally[t] == 0 {
				delete(s.tally, t)
			}
		}
	}
	if r.File.Garbled {
		return
	}
	note(true, exists, "")
	// Where a record with no status stands, one that gained a status only by ending shows no habit.
	note(r.Status.Text != "" && (r.Form == record.WholeFile && !r.endedOnly() || r.State() != record.Ended), hasField, string(record.StatusKey))
	note(r.Status.Text != "" && r.State() == record.Ended && (r.Form != record.WholeFile || r.endedOnly()), exempt, string(record.StatusKey))
	// A date in prose or a changelog is not a field that others can be asked for.
	date := r.Field(record.DateKey)
	note(date != nil && date.Text != "" && date.Syntax != record.InProse, hasField, string(record.DateKey))
	note(r.Owner != "", hasField, string(record.OwnerKey))
	if r.Status.Meaning == "" && r.Status.Word != "" && !r.Status.Placeholder {
		note(true, usesWord, strings.ToLower(r.Status.Word))
	}
	note(r.SelfNumbered, numbersItself, "")
	note(r.Date.Shows == record.DayFirst, dayFirst, "")
	note(r.Date.Shows == record.MonthFirst, monthFirst, "")
	note(r.Form != record.WholeFile && len(r.Label) <= len(s.Prefix)+2 && !strings.ContainsAny(r.Label, "- "), terse, "")
	for _, claim := range r.Relations {
		note(claim.Target.Link != nil || claim.Target.HasID, writes, string(claim.Type))
	}
}

// endedOnly reports whether a record's status may be there only to name its successor.
func (r *Record) endedOnly() bool {
	return r.Status.Meaning == record.Superseded && r.Field(record.DateKey) == nil && r.Owner == "" && r.Field(record.StatusKey).Syntax != record.InSection
}

func (s *Series) habits() Habits {
	var h Habits
	most := func(t trait) bool { return 2*s.tally[t] > s.tally[trait{kind: exists}]-s.tally[trait{exempt, t.word}] }
	if h.Strict = most(trait{kind: numbersItself}); s.Log.strict != nil {
		h.Strict = *s.Log.strict
	}
	for _, key := range []record.Key{record.StatusKey, record.DateKey, record.OwnerKey} {
		if h.Strict || most(trait{hasField, string(key)}) {
			h.Required = append(h.Required, key)
		}
	}
	for t, n := range s.tally {
		if t.kind == usesWord && n > 1 {
			h.Words = append(h.Words, t.word)
		} else if t.kind == writes {
			h.Writes = append(h.Writes, record.RelationType(t.word))
		}
	}
	slices.Sort(h.Words)
	slices.Sort(h.Writes)
	h.Terse = s.tally[trait{kind: terse}] > 0

	days, months := 0, 0
	for _, sibling := range s.Log.Series {
		days, months = days+sibling.tally[trait{kind: dayFirst}], months+sibling.tally[trait{kind: monthFirst}]
	}
	if days > 0 && months == 0 {
		h.Order = record.DayFirst
	} else if months > 0 && days == 0 {
		h.Order = record.MonthFirst
	}
	return h
}

func (s *Series) records() []*Record {
	if sorted := s.sorted.Load(); sorted != nil {
		return *sorted
	}
	sorted := slices.Concat(slices.Collect(maps.Values(s.byID))...)
	slices.SortFunc(sorted, byNumber)
	s.sorted.Store(&sorted)
	return sorted
}
