// Package navigate treats records as symbols: what is under a cursor, where it is defined,
// who refers to it, and what there is to say of it.
package navigate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Find returns the one record that an id, a number, a stem, a PATH:LINE or a Handle names.
func Find(s index.Snapshot, query string) (*index.Record, error) {
	found := Called(s, query)
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("no record is called %q; `declog list` shows those there are", query)
	case 1:
		return found[0], nil
	}
	var choices strings.Builder
	for _, r := range found[:min(len(found), 20)] {
		fmt.Fprintf(&choices, "\n  %s  %s %s", Address(s, r), r.Label, r.Title)
	}
	return nil, fmt.Errorf("%q is ambiguous: it names %d records; give the path of the one you mean:%s", query, len(found), choices.String())
}

// Address returns a name that Find takes for this record alone.
func Address(s index.Snapshot, r *index.Record) string {
	if r.Form.OwnsFile() {
		return r.File.Path
	}
	return fmt.Sprintf("%s:%d", r.File.Path, NewLines(s).Line(r.File.Location(r.Span)))
}

// Called returns the records that Find would choose from.
func Called(s index.Snapshot, query string) (found []*index.Record) {
	query = strings.TrimSpace(query)
	if f := s.File(query); f != nil {
		return f.Records
	}
	if found = withHandle(s, query); found != nil {
		return found
	}
	if colon := strings.LastIndexByte(query, ':'); colon > 0 && s.File(query[:colon]) != nil {
		line, _ := strconv.Atoi(query[colon+1:])
		text, _ := s.Text(query[:colon])
		if r := s.File(query[:colon]).RecordAt(source.NewMapper(text, source.Bytes).Offset(source.Position{Line: line - 1})); r != nil && line > 0 {
			return []*index.Record{r}
		}
		return nil
	}
	if query == "" {
		return nil
	}
	if page := s.Page(strings.TrimSuffix(query, "/")); page != nil && page.Whole() != nil { // a record's folder
		return page.Records
	}
	ref, ok := record.ParseRef(query)
	beside, _ := record.ParseID(query[:len(query)-1]) // D-5b has the number of D-5
	var near []*index.Record
	for _, log := range s.Logs() {
		for _, series := range log.Series {
			if named := byName(s, series, strings.ToLower(record.Stem(query)), beside.Number); len(named) > 0 || !ok {
				found = append(found, named...)
				continue
			}
			for _, r := range s.Numbered(series, ref.ID) {
				switch {
				case ref.Stem != "" && !strings.EqualFold(ref.Stem, record.NameOf(r.File.Path).Stem):
				case ref.ID.Prefix == "" || ref.ID.Prefix == series.Prefix:
					found = append(found, r)
				case strings.EqualFold(ref.ID.Prefix, string(series.Kind())):
					near = append(near, r)
				}
			}
		}
	}
	if found == nil {
		return near
	}
	return found
}

func byName(s index.Snapshot, series *index.Series, stem string, number int) []*index.Record {
	if found := s.Numbered(series, record.ID{Stem: stem}); len(found) > 0 {
		return found
	}
	return s.Numbered(series, record.ID{Stem: stem, Number: number})
}

// Matches reports whether a record's id or title has each of some words in lower case.
func Matches(r *index.Record, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(strings.ToLower(r.Title), word) && (len(word) > len(r.Label) || !strings.Contains(strings.ToLower(r.Label), word))
	})
}

// Date returns a record's date as YYYY-MM-DD, or "" if it has none that is certain.
func Date(s index.Snapshot, r *index.Record) string {
	if t, ok := r.Date.Time(s.Habits(r.Series).Order); ok {
		return t.Format("2006-01-02")
	}
	return ""
}
