package analysis

import (
	"math"
	"slices"
)

// A fixKey names a finding's safe fix from one round of fixing to the next. Like findings share one.
type fixKey struct {
	rule            *Rule
	path, id, title string
}

func keyOfFix(f Finding) fixKey { return fixKey{f.Rule, f.Path, f.ID, f.SafeFix().Title} }

// attempts notice a fix that does not clear its finding, as when declog cannot read what it writes.
type attempts map[fixKey]*attempt

type attempt struct {
	made     bool // in the last round
	fewest   int  // findings that have had this fix
	failures int
}

// maxFailures allows for a finding that another fix brings back.
const maxFailures = 3

func (tried attempts) note(f Finding) {
	if key := keyOfFix(f); tried[key] == nil {
		tried[key] = &attempt{made: true, fewest: math.MaxInt}
	} else {
		tried[key].made = true
	}
}

// review takes the futile fixes from the findings that a round has left. It fails if it finds another, which it adds.
func (tried attempts) review(left []Finding, futile map[fixKey]bool) bool {
	counts, known := map[fixKey]int{}, len(futile)
	for i, f := range left {
		if f.SafeFix() == nil {
			continue
		}
		if counts[keyOfFix(f)]++; futile[keyOfFix(f)] {
			left[i].Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix Fix) bool { return fix.Safe })
		}
	}
	for key, n := range counts {
		if a := tried[key]; a != nil && a.made {
			if n >= a.fewest {
				a.failures++
			}
			if a.made, a.fewest = false, min(a.fewest, n); a.failures >= maxFailures {
				futile[key] = true
			}
		}
	}
	return len(futile) == known
}
