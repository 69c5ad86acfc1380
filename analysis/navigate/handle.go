package navigate

import (
	"slices"
	"strings"

	"declog/index"
)

// Handle returns a name that Find takes for this record alone, and that edits around the record
// do not change: PATH, or PATH#ID for one of several in a file. Records that share an id are told
// apart by their titles, as PATH#ID TITLE. If those are the same too, Find calls the name ambiguous.
func Handle(r *index.Record) string {
	if r.Form.OwnsFile() {
		return r.File.Path
	}
	handle := r.File.Path + "#" + r.Label
	if slices.ContainsFunc(r.File.Records, func(other *index.Record) bool { return other.Label == r.Label && other != r }) {
		handle += " " + r.Title
	}
	return strings.TrimSpace(handle)
}

// withHandle returns the records that a PATH#… names. A path and a title may each have a # of their own.
func withHandle(s index.Snapshot, query string) (found []*index.Record) {
	for i, c := range query {
		if c != '#' || s.File(query[:i]) == nil {
			continue
		}
		for _, r := range s.File(query[:i]).Records {
			if name := query[i+1:]; name == r.Label || name == r.Label+" "+r.Title {
				found = append(found, r)
			}
		}
	}
	return found
}
