package history

import (
	"slices"
	"strconv"
	"strings"

	"declog/index/record"
)

// A shift is the records of the files that differ between two snapshots, and which became which.
type shift struct {
	before, after []*version
	origin        map[*version]*version // of each in after that is not new
	kept          map[*version]bool     // those in before that are an origin
}

// An identity is what two versions have in common if they are one record. The zero value matches nothing.
type identity struct {
	place, name string
	id          record.ID
}

func named(place, name string, id record.ID) identity {
	if name == "" {
		return identity{}
	}
	return identity{place, name, id}
}

// unprefixed leaves out a prefix that only the record's place may have given it.
func unprefixed(v *version) record.ID {
	id := v.ID
	if v.Form.OwnsFile() {
		id.Prefix = ""
	}
	return id
}

// identities are the ways to know a record again, surest first.
var identities = []func(*version) identity{
	func(v *version) identity { return identity{v.File.Path, title(v.Record), unprefixed(v)} },
	func(v *version) identity { return named(v.Series.Dir, title(v.Record), v.ID) },
	func(v *version) identity { return named(v.Series.Dir, wordedName(v.Record), v.ID) },
	func(v *version) identity { return named("", title(v.Record), unprefixed(v)) },
	func(v *version) identity { return named("", wordedName(v.Record), unprefixed(v)) },
	func(v *version) identity { return named(v.Series.Dir, title(v.Record), record.ID{Prefix: v.ID.Prefix}) },
	func(v *version) identity { return identity{place: v.File.Path, id: unprefixed(v)} },
	func(v *version) identity { return named("", title(v.Record), record.ID{Prefix: unprefixed(v).Prefix}) },
}

// follow pairs records by their identities, then by their text, and last by their number alone.
func follow(before, after []*version) shift {
	s := shift{slices.SortedStableFunc(slices.Values(before), compareRecords), slices.SortedStableFunc(slices.Values(after), compareRecords), map[*version]*version{}, map[*version]bool{}}
	for _, identify := range identities {
		s.pairBy(identify)
	}
	s.pairByText()
	s.pairBy(func(v *version) identity { return identity{place: v.Series.Dir, id: v.ID} })
	return s
}

func (s shift) isSettled() bool { return len(s.origin) == min(len(s.before), len(s.after)) }

func (s shift) pairBy(identify func(*version) identity) {
	if s.isSettled() {
		return
	}
	waiting := map[identity][]*version{}
	for _, v := range s.before {
		if !s.kept[v] {
			key := identify(v)
			waiting[key] = append(waiting[key], v)
		}
	}
	delete(waiting, identity{})
	for _, v := range s.after {
		if s.origin[v] != nil {
			continue
		}
		if key := identify(v); len(waiting[key]) > 0 {
			s.origin[v], s.kept[waiting[key][0]] = waiting[key][0], true
			waiting[key] = waiting[key][1:]
		}
	}
}

// pairByText finds the records that got both a new number and a new title.
func (s shift) pairByText() {
	if s.isSettled() {
		return
	}
	texts := func(versions []*version, isPaired func(*version) bool) map[string]string {
		texts := map[string]string{}
		for i, v := range versions {
			if !isPaired(v) {
				texts[strconv.Itoa(i)] = sentences(v.written())
			}
		}
		return texts
	}
	gone, added := texts(s.before, func(v *version) bool { return s.kept[v] }), texts(s.after, func(v *version) bool { return s.origin[v] != nil })
	for from, to := range renames(gone, added) {
		i, _ := strconv.Atoi(from)
		j, _ := strconv.Atoi(to)
		if a, b := s.before[i], s.after[j]; (a.Kind() == record.Question) == (b.Kind() == record.Question) {
			s.origin[b], s.kept[a] = a, true
		}
	}
}

// sentences drops the headings and short lines that all the records of a template share.
func sentences(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if len(line) > 40 && line[0] != '#' {
			out.WriteString(line)
		}
	}
	return out.String()
}
