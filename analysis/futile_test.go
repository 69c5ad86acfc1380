package analysis

import (
	"slices"
	"testing"

	"declog/analysis/edit"
)

func TestAFixThatClearsNothingIsGivenUp(t *testing.T) {
	finding := Finding{ID: "a", Fixes: []Fix{{Title: "Mend", Safe: true, Plan: func(*edit.Draft) error { return nil }}}}
	for name, c := range map[string]struct {
		left   []int // after each round
		futile bool
	}{
		"it stays":             {[]int{1, 1, 1, 1}, true},
		"it multiplies":        {[]int{2, 3, 4, 5}, true},
		"one of several goes":  {[]int{6, 5, 4, 3, 2, 1}, false},
		"it comes back a time": {[]int{1, 1, 0}, false},
	} {
		tried, futile := attempts{}, map[fixKey]bool{}
		for _, n := range c.left {
			tried.note(finding)
			tried.review(slices.Repeat([]Finding{finding}, n), futile)
		}
		left := []Finding{finding}
		if ok := (attempts{}).review(left, futile); !ok || (left[0].SafeFix() == nil) != c.futile {
			t.Errorf("%s: a new start has the fixes %v", name, left[0].Fixes)
		}
	}
}
