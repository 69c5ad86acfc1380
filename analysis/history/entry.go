package history

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"declog/analysis"
	"declog/index"
)

// An Entry is one occurrence of a finding, without what changes when lines move. Its JSON is that of a stored baseline.
type Entry struct {
	Path string `json:"path"`
	Rule string `json:"rule"`
	ID   string `json:"id"`
	// Log is where the record ids in ID are unique. It is empty outside a log.
	Log      string `json:"log,omitempty"`
	Severity string `json:"severity"`
	// Named is set for a file outside any log that was checked in full because the user named it.
	Named bool `json:"named,omitempty"`

	// line, the text of the finding's line, tells occurrences of one id apart. alias is a second id
	// that matches. Both are optional, and change too easily to be stored.
	line, alias string
	// labelCounts is set unless ID starts with the label or the path of a record that has its file to itself.
	labelCounts bool
}

// NewEntry returns the entry for a finding.
func NewEntry(s index.Snapshot, f analysis.Finding) Entry {
	e := Entry{Path: storable(f.Path), Rule: f.Rule.Name, ID: storable(f.ID), Severity: f.Severity.String(), labelCounts: true}
	if file := s.File(f.Path); file != nil {
		if r := file.RecordAt(f.Span.Start); r != nil {
			label, _, _ := strings.Cut(f.ID, ":")
			e.Log, e.labelCounts = storable(r.Series.Dir), !r.Form.OwnsFile() || label != r.Label && label != f.Path
		} else if file.Log != nil {
			e.Log = storable(file.Log.Path)
		}
		e.Named = file.Named && file.Log == nil
	}
	return e
}

// newEntries returns the entry for each finding.
func newEntries(s index.Snapshot, findings []analysis.Finding) []Entry {
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		entries[i] = NewEntry(s, f)
	}
	return entries
}

// storable returns text as it would come back from JSON.
func storable(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// home is where an id means one thing. A record may move between the files of its log.
func (e Entry) home() string { return cmp.Or(e.Log, e.Path) }

// Fingerprint names the finding across logs and runs. Its occurrences share it.
func (e Entry) Fingerprint() string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(e.Rule+"\x00"+e.home()+"\x00"+e.ID)))
}

// fails reports whether the finding fails a check by default.
func (e Entry) fails() bool {
	return e.Severity == analysis.Error.String() || e.Severity == analysis.Warning.String()
}
