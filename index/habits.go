package index

import (
	"slices"
	"strings"
	"time"

	"declog/index/record"
)

// Habits are what a series usually does, and so is held to.
type Habits struct {
	Strict bool
	// Required are the fields that about four records in five have, or that a strict log needs.
	Required []record.Key
	// Usual are those, and the others that more than half have. A new record gets them.
	Usual []record.Key
	// Words are the unknown status words, in lower case, that several records of the log use.
	Words []string
	// Writes are the relations that some record states.
	Writes []record.RelationType
	Order  record.Order
	// Decides is set when nearly all of its records have a Decision, and Closes when some give comments_close.
	Decides, Closes bool
	// Terse is set when ids are written as D3, which elsewhere could be anything.
	Terse bool
	// Untidy is set when several files have stray white space, so that nobody can be minding it.
	Untidy bool

	numbered bool // some record has a number, and not only a name or a date
}

func (h Habits) equal(other Habits) bool {
	return h.Strict == other.Strict && h.Decides == other.Decides && h.Closes == other.Closes && h.Order == other.Order && h.Terse == other.Terse && h.Untidy == other.Untidy && h.numbered == other.numbered &&
		slices.Equal(h.Usual, other.Usual) && slices.Equal(h.Required, other.Required) && slices.Equal(h.Words, other.Words) && slices.Equal(h.Writes, other.Writes)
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
	isRow
	hasCell
	exemptRow
	usesWord
	writes
	numbersItself
	keepsConvention
	untidy
	hasNumber
	dayFirst
	monthFirst
	terse
	decides
	closes
)

// countTraits adds n to the tally of each trait of each of the file's records.
func (f *File) countTraits(n int) {
	for _, r := range f.Records {
		r.Series.count(r, n)
	}
}

func (s *Series) count(r *Record, n int) {
	note := func(has bool, kind traitKind, word string) {
		if t := (trait{kind, word}); has {
			if s.tally[t] += n; n < 0 && s.tally[t] == 0 {
				delete(s.tally, t)
			}
		}
	}
	if r.File.Garbled {
		return
	}
	note(true, exists, "")
	note(r.ID.Stem == "", hasNumber, "")
	note(r.Decision.Binding != nil, decides, "")
	note(r.Field(record.CommentsCloseKey) != nil, closes, "")
	field, excused := hasField, exempt
	if r.Form.HasColumns() {
		field, excused = hasCell, exemptRow
		note(true, isRow, "")
	}
	// Only a Status field counts toward requiring one. Folders, banners and change logs do not,
	// nor does a status that was added only to retire its record.
	status := r.Field(record.StatusKey)
	incidental := status == nil || status.Syntax >= record.InProse || r.State() == record.Ended && (!r.Form.OwnsFile() || r.endedOnly())
	note(r.Status.Text != "" && !incidental, field, string(record.StatusKey))
	note(r.Status.Text != "" && incidental, excused, string(record.StatusKey))
	// A date in prose or a changelog is not a field that others can be asked for.
	date := r.Field(record.DateKey)
	note(date != nil && date.Text != "" && date.Syntax != record.InProse, field, string(record.DateKey))
	note(r.Owner != "", field, string(record.OwnerKey))
	if r.Status.Meaning == "" && r.Status.Word != "" && !r.Status.Placeholder {
		note(true, usesWord, strings.ToLower(r.Status.Word))
	}
	if r.SelfNumbered {
		note(true, numbersItself, "")
		for _, key := range basicKeys {
			note(r.writesStrictly(key), keepsConvention, string(key))
		}
	}
	note(r.Form.OwnsFile() && r.File.Untidy != nil, untidy, "")
	note(r.Date.Shows == record.DayFirst, dayFirst, "")
	note(r.Date.Shows == record.MonthFirst, monthFirst, "")
	note(!r.Form.OwnsFile() && (len(r.Label) <= len(s.Prefix)+2 || len(s.Prefix) == 1) && !strings.ContainsAny(r.Label, "- "), terse, "")
	for _, rel := range r.Relations {
		note(rel.Target.Link != nil || rel.Target.HasID, writes, string(rel.Type))
	}
}

// basicKeys are the fields that a log can require.
var basicKeys = []record.Key{record.StatusKey, record.DateKey, record.OwnerKey}

// writesStrictly reports whether a record has a field as a strict log would.
func (r *Record) writesStrictly(key record.Key) bool {
	switch f := r.Field(key); {
	case f == nil || f.Syntax != record.InHeader:
		return false
	case key == record.StatusKey:
		return strings.EqualFold(r.Status.Word, string(r.Status.Meaning))
	}
	return key != record.DateKey || r.Date.ISO
}

// endedOnly reports whether a record's status may be there only to name its successor.
func (r *Record) endedOnly() bool {
	return r.Status.Meaning == record.Superseded && r.Field(record.DateKey) == nil && r.Owner == "" && r.Field(record.StatusKey).Syntax != record.InSection
}

// isStrict reports whether configuration says so, or else whether the series follows the whole convention.
func (s *Series) isStrict() bool {
	if s.Log.strict != nil {
		return *s.Log.strict
	}
	all := s.tally[trait{kind: exists}]
	isRare := func(key record.Key) bool { return 2*s.tally[trait{keepsConvention, string(key)}] < all }
	return 2*s.tally[trait{kind: numbersItself}] > all && !slices.ContainsFunc(basicKeys, isRare)
}

// share returns how many records have a field, and how many could be expected to.
func (s *Series) share(key record.Key) (have, of int) {
	all, rows := s.tally[trait{kind: exists}], s.tally[trait{kind: isRow}]
	// A table's columns say nothing of what the other records of its series should have.
	if rows == all {
		return s.tally[trait{hasCell, string(key)}], rows - s.tally[trait{exemptRow, string(key)}]
	}
	return s.tally[trait{hasField, string(key)}], all - rows - s.tally[trait{exempt, string(key)}]
}

func (s *Series) habits() Habits {
	h := Habits{Strict: s.isStrict(), Terse: s.tally[trait{kind: terse}] > 0, Untidy: s.tally[trait{kind: untidy}] >= 3}
	decided := s.tally[trait{kind: decides}]
	h.Decides, h.Closes = decided >= 4 && 10*(decided+1) > 9*s.tally[trait{kind: exists}], s.tally[trait{kind: closes}] > 0
	h.numbered = s.tally[trait{kind: hasNumber}] > 0
	for _, key := range basicKeys {
		have, of := s.share(key)
		if h.Strict || 2*have > of {
			h.Usual = append(h.Usual, key)
		}
		if h.Strict || have > 0 && 5*have+1 >= 4*of { // three of four will do
			h.Required = append(h.Required, key)
		}
	}
	inLog := func(t trait) (n int) {
		for _, sibling := range s.Log.Series {
			n += sibling.tally[t]
		}
		return n
	}
	for t := range s.tally {
		if t.kind == usesWord && inLog(t) > 1 {
			h.Words = append(h.Words, t.word)
		} else if t.kind == writes {
			h.Writes = append(h.Writes, record.RelationType(t.word))
		}
	}
	slices.Sort(h.Words)
	slices.Sort(h.Writes)

	days, months := inLog(trait{kind: dayFirst}), inLog(trait{kind: monthFirst})
	if days > 0 && months == 0 {
		h.Order = record.DayFirst
	} else if months > 0 && days == 0 {
		h.Order = record.MonthFirst
	}
	return h
}

// FieldDate returns the date in one of a record's fields, if it has a certain one.
func (s Snapshot) FieldDate(r *Record, key record.Key) (time.Time, bool) {
	f := r.Field(key)
	if f == nil {
		return time.Time{}, false
	}
	return f.Date().Time(s.Habits(r.Series).Order)
}
