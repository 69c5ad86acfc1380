// Package query answers what the command line, the editor and assistants ask of a log: list,
// search, show and why. Its answers are plain values; front ends add flags, paging and rendering.
package query

import (
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A Filter picks records. A field that is left out picks them all.
type Filter struct {
	Kind record.Kind
	// Status is a status word, its meaning or a state, in any letter case, with hyphens or spaces.
	Status string
	// Tag is one of a record's tags, and Owner a part of its owner. Letter case does not matter.
	Tag, Owner string
	Logs       func(*index.Log) bool
	Paths      func(file string) bool
}

func (f Filter) picks(s index.Snapshot, r *index.Record) bool {
	return (f.Kind == "" || r.Kind() == f.Kind) && (f.Status == "" || hasStatus(s, r, f.Status)) &&
		(f.Tag == "" || slices.ContainsFunc(r.Tags, func(tag string) bool { return strings.EqualFold(tag, f.Tag) })) &&
		(f.Owner == "" || strings.Contains(strings.ToLower(r.Owner), strings.ToLower(f.Owner))) &&
		(f.Logs == nil || f.Logs(r.File.Log)) && (f.Paths == nil || f.Paths(r.File.Path))
}

func (f Filter) apply(s index.Snapshot, records []*index.Record) []*index.Record {
	return slices.DeleteFunc(records, func(r *index.Record) bool { return !f.picks(s, r) })
}

func hasStatus(s index.Snapshot, r *index.Record, status string) bool {
	state, meaning := s.StateOf(r), r.Status.Meaning
	if state != r.State() {
		meaning = record.Superseded
	}
	return slices.ContainsFunc([]string{r.Status.Word, string(meaning), string(state)}, func(own string) bool {
		return strings.EqualFold(strings.ReplaceAll(own, "-", " "), strings.ReplaceAll(status, "-", " "))
	})
}

// List returns the records that a filter picks, by log, series and number.
func List(s index.Snapshot, f Filter) []*index.Record { return f.apply(s, s.Records()) }

// A Record is what every answer says of a record.
type Record struct {
	ID       string
	Kind     record.Kind
	Title    string
	Status   string // "" if it gives none
	State    record.State
	Standing string // set if the status alone would mislead, as in "in force, partly superseded"
	// Caveat says which part is superseded or amended, by what and when. Describe leaves it out, and InFull has it.
	Caveat string
	// StatusOrState is Status, or else State in words.
	StatusOrState string
	Date          string // YYYY-MM-DD, or "" if it has none that is certain
	Owner         string
	Tags          []string
	Log           string
	// Location is where it is named.
	Location source.Location
	// Relations are those that it states itself.
	Relations []Relation
}

// A Relation is one that a record states.
type Relation struct {
	Type    record.RelationType
	Target  string // an id, or what is written if no record has it
	Partial bool
}

// InFull is Describe with the Caveat, for which it may read files.
func InFull(s index.Snapshot, r *index.Record) Record {
	out := Describe(s, r)
	out.Caveat = navigate.Caveat(s, r)
	return out
}

// Describe returns what there is to say of a record without reading its file.
func Describe(s index.Snapshot, r *index.Record) Record {
	out := Record{
		ID: r.Label, Kind: r.Kind(), Title: r.Title, Status: navigate.Status(r), State: s.StateOf(r), Standing: navigate.Standing(s, r),
		Date: navigate.Date(s, r), Owner: r.Owner, Tags: r.Tags, Log: r.File.Log.Path, Location: r.Location(), StatusOrState: navigate.StatusOrState(s, r),
	}
	for _, relation := range r.Relations {
		if found, expected := s.Resolve(r, relation); len(found) > 0 {
			out.Relations = append(out.Relations, Relation{relation.Type, found[0].Label, relation.Partial})
		} else if expected {
			out.Relations = append(out.Relations, Relation{relation.Type, relation.Target.Written, relation.Partial})
		}
	}
	return out
}
