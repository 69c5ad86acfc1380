package history

import (
	"slices"
	"strings"
)

// likenesses are the ways in which two entries can be one finding, closest first.
// Each keeps the fields that must agree, and none where it does not apply.
var likenesses = []func(Entry) Entry{
	func(e Entry) Entry {
		return Entry{Rule: e.Rule, ID: e.ID, Path: e.Path, Severity: e.Severity, line: e.line}
	},
	func(e Entry) Entry { return Entry{Rule: e.Rule, ID: e.ID, Path: e.Path, Severity: e.Severity} },
	inFile,
	func(e Entry) Entry { return Entry{Rule: e.Rule, ID: e.ID, Log: e.home()} },
	func(e Entry) Entry {
		if e.alias == "" {
			return Entry{}
		}
		return Entry{Rule: e.Rule, alias: e.alias, Log: e.home()}
	},
	// The one record of a file may go by another label than it did, such as TEP-2 for ADR-2.
	withoutLabel,
}

func inFile(e Entry) Entry { return Entry{Rule: e.Rule, ID: e.ID, Path: e.Path} }

func withoutLabel(e Entry) Entry {
	if e.labelCounts {
		return Entry{}
	}
	_, subject, _ := strings.Cut(e.ID, ":")
	return Entry{Rule: e.Rule, ID: subject, Path: e.Path}
}

// match pairs each known entry with at most one found entry, the earliest of those that fit equally.
// It returns which of found are known, and which of known are in use. labels may be nil if no record is read otherwise than it was.
// An entry that did not fail a check never matches one that does.
func match(known, found []Entry, labels *Labels) (isKnown, inUse []bool) {
	isKnown, inUse = make([]bool, len(found)), make([]bool, len(known))
	pair := func(key func(Entry) Entry, fits func(known, found Entry) bool) {
		waiting := map[Entry][]int{}
		for k, e := range known {
			if !inUse[k] {
				waiting[key(e)] = append(waiting[key(e)], k)
			}
		}
		delete(waiting, Entry{})
		for f, e := range found {
			if isKnown[f] {
				continue
			}
			candidates := waiting[key(e)]
			if i := slices.IndexFunc(candidates, func(k int) bool { return !inUse[k] && (known[k].fails() || !e.fails()) && fits(known[k], e) }); i >= 0 {
				isKnown[f], inUse[candidates[i]] = true, true
			}
		}
	}
	for _, likeness := range likenesses {
		pair(likeness, func(_, _ Entry) bool { return true })
	}
	if labels == nil {
		return isKnown, inUse
	}
	for _, likeness := range []func(Entry) Entry{inFile, withoutLabel} {
		pair(func(e Entry) Entry {
			e = likeness(e)
			e.ID = labels.Key(e.ID)
			return e
		}, func(known, found Entry) bool { return labels.Same(likeness(known).ID, likeness(found).ID, found.Path) })
	}
	return isKnown, inUse
}
