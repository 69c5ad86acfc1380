package query

import (
	"declog/analysis/navigate"
	"declog/index"
)

// A Reason is a record that governs a path.
type Reason struct {
	Record
	// How has an entry for each tie, such as "applies to services/**".
	How []string
}

// Why returns the records, in force or of unknown state, that govern a path from the root, which need not exist.
// Source files count as citing a record only once the workspace has loaded its code.
func Why(s index.Snapshot, file string) (reasons []Reason) {
	for _, reason := range navigate.Why(s, file) {
		reasons = append(reasons, Reason{Describe(s, reason.Record), reason.How})
	}
	return reasons
}
