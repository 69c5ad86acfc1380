package history

import (
	"slices"
	"testing"
)

func TestMatch(t *testing.T) {
	at := func(log, file, severity string) Entry {
		return Entry{Rule: "unknown-record", ID: "D-1:D-9", Log: log, Path: file, Severity: severity, labelCounts: true}
	}
	here, sibling, note := at("a", "a/x.md", "error"), at("a", "a/y.md", "error"), at("a", "a/x.md", "info")
	otherRule := here
	otherRule.Rule = "supersede-link"
	stored, relabelled, neighbour := here, here, here
	stored.labelCounts, relabelled.ID, relabelled.labelCounts, neighbour.ID = false, "TEP-1:D-9", false, "D-2:D-9"
	for name, test := range map[string]struct {
		known, found []Entry
		want         []bool
	}{
		"second occurrence":     {[]Entry{here}, []Entry{here, here}, []bool{true, false}},
		"moved within its log":  {[]Entry{here}, []Entry{sibling}, []bool{true}},
		"its own file is first": {[]Entry{sibling}, []Entry{here, sibling}, []bool{false, true}},
		"another log":           {[]Entry{here}, []Entry{at("b", "b/x.md", "error")}, []bool{false}},
		"another rule":          {[]Entry{here}, []Entry{otherRule}, []bool{false}},
		"outside any log":       {[]Entry{at("", "x.md", "error")}, []Entry{at("", "y.md", "error")}, []bool{false}},
		"another label":         {[]Entry{stored}, []Entry{relabelled}, []bool{true}},
		"another record":        {[]Entry{stored}, []Entry{neighbour}, []bool{false}},
		"now fails":             {[]Entry{note}, []Entry{here}, []bool{false}},
		"no longer fails":       {[]Entry{here}, []Entry{note}, []bool{true}},
		"its severity is first": {[]Entry{here}, []Entry{note, here}, []bool{false, true}},
	} {
		isKnown, inUse := match(test.known, test.found, nil)
		if !slices.Equal(isKnown, test.want) || inUse[0] != slices.Contains(test.want, true) {
			t.Errorf("%s: known %v and in use %v, want known %v", name, isKnown, inUse, test.want)
		}
	}
}
