package index

import (
	"slices"
	"strings"

	"declog/index/record"
)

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
	isRow
	hasCell
	exemptRow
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
	field, excused := hasField, exempt
	if r.Form.HasColumns() {
		field, excused = hasCell, exemptRow
		note(true, isRow, "")
	}
	// Where a record with no status stands, one that gained a status only by ending shows no habit.
	byEnding := r.State() == record.Ended && (!r.Form.OwnsFile() || r.endedOnly())
	note(r.Status.Text != "" && !byEnding, field, string(record.StatusKey))
	note(r.Status.Text != "" && byEnding, excused, string(record.StatusKey))
	// A date in prose or a changelog is not a field that others can be asked for.
	date := r.Field(record.DateKey)
	note(date != nil && date.Text != "" && date.Syntax != record.InProse, field, string(record.DateKey))
	note(r.Owner != "", field, string(record.OwnerKey))
	if r.Status.Meaning == "" && r.Status.Word != "" && !r.Status.Placeholder {
		note(true, usesWord, strings.ToLower(r.Status.Word))
	}
	note(r.SelfNumbered, numbersItself, "")
	note(r.Date.Shows == record.DayFirst, dayFirst, "")
	note(r.Date.Shows == record.MonthFirst, monthFirst, "")
	note(!r.Form.OwnsFile() && len(r.Label) <= len(s.Prefix)+2 && !strings.ContainsAny(r.Label, "- "), terse, "")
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
	all, rows := s.tally[trait{kind: exists}], s.tally[trait{kind: isRow}]
	// A table's columns say nothing of what the other records of its series should have.
	most := func(key string) bool {
		if rows == all {
			return 2*s.tally[trait{hasCell, key}] > rows-s.tally[trait{exemptRow, key}]
		}
		return 2*s.tally[trait{hasField, key}] > all-rows-s.tally[trait{exempt, key}]
	}
	if h.Strict = 2*s.tally[trait{kind: numbersItself}] > all; s.Log.strict != nil {
		h.Strict = *s.Log.strict
	}
	for _, key := range []record.Key{record.StatusKey, record.DateKey, record.OwnerKey} {
		if h.Strict || most(string(key)) {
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
