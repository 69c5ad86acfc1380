package history

import (
	"slices"
	"strconv"
	"strings"

	"declog/index"
	"declog/index/record"
)

// Labels knows the id of a stored finding again after its records came to be read under other
// labels, as RFC-3:RFC-1 for ADR-3:ADR-1. Colons divide an id's parts, and any part may be a label.
type Labels struct {
	snapshot index.Snapshot
	named    map[string][]*index.Record // by label and, for one that has its own file, by that file's path and name
}

// NewLabels returns the labels of today's records.
func NewLabels(s index.Snapshot) *Labels {
	l := &Labels{s, map[string][]*index.Record{}}
	for _, r := range s.Records() {
		names := []string{r.Label}
		if r.Form.OwnsFile() {
			names = append(names, record.NameOf(r.File.Path).Stem, r.File.Path)
		}
		for _, name := range slices.Compact(names) {
			l.named[name] = append(l.named[name], r)
		}
	}
	return l
}

// Key returns an id with each label reduced to its number, as #3:#1. Ids that are the Same share it.
func (l *Labels) Key(id string) string {
	parts := strings.Split(id, ":")
	for i, part := range parts {
		if records := l.named[part]; records != nil {
			parts[i] = "#" + numberOf(records[0])
		} else if id, ok := record.ParseID(part); ok {
			parts[i] = "#" + strconv.Itoa(id.Number)
		}
	}
	return strings.Join(parts, ":")
}

// numberOf returns a record's number, or else the digits that could have been taken for one, as in 2024-plans.md.
func numberOf(r *index.Record) string {
	if r.ID.Stem == "" {
		return strconv.Itoa(r.ID.Number)
	}
	if digits := strings.FieldsFunc(r.ID.Stem, func(c rune) bool { return c < '0' || c > '9' }); len(digits) > 0 {
		number, _ := strconv.Atoi(digits[0])
		return strconv.Itoa(number)
	}
	return r.ID.Stem
}

// Same reports whether a stored id stands for the id that a finding in a file has today.
func (l *Labels) Same(stored, current, file string) bool {
	return l.Key(stored) == l.Key(current) && slices.EqualFunc(strings.Split(stored, ":"), strings.Split(current, ":"), func(old, label string) bool {
		if old == label {
			return true
		}
		if l.named[label] == nil { // a reference to a record that does not exist
			return !hasPrefixOf(l.snapshot.LogAt(file), old)
		}
		return slices.ContainsFunc(l.named[label], func(r *index.Record) bool { return l.stoodFor(old, r) })
	})
}

// stoodFor reports whether a label with a record's number may have been that record's.
func (l *Labels) stoodFor(old string, r *index.Record) bool {
	if slices.ContainsFunc(l.named[old], func(other *index.Record) bool { return other.File.Log == r.File.Log }) {
		return slices.Contains(l.named[old], r)
	}
	// In a log that still has questions, a Q-3 that is gone was deleted, and is not the section D-3.
	return r.Form.OwnsFile() || !hasPrefixOf(r.File.Log, old)
}

func hasPrefixOf(log *index.Log, label string) bool {
	id, _ := record.ParseID(label)
	return log != nil && slices.ContainsFunc(log.Series, func(s *index.Series) bool { return strings.EqualFold(s.Prefix, id.Prefix) })
}
