package review

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// diffLines returns the hunks in which two texts differ. Alone, lcs gives up after a hundred edits and calls all
// that lies between them one change, so it gets only the stretches between anchors, as in a patience diff.
func diffLines(before, after []string) (hunks []lcs.Diff) {
	var from anchor
	for _, to := range append(anchors(before, after), anchor{len(before), len(after)}) {
		if a, b := before[from.before:to.before], after[from.after:to.after]; !slices.Equal(a, b) {
			for _, h := range lcs.DiffLines(a, b) {
				hunks = append(hunks, lcs.Diff{Start: from.before + h.Start, End: from.before + h.End, ReplStart: from.after + h.ReplStart, ReplEnd: from.after + h.ReplEnd})
			}
		}
		from = anchor{to.before + 1, to.after + 1}
	}
	return hunks
}

// An anchor is the places of a line that each text has just once.
type anchor struct{ before, after int }

// anchors returns the most anchors that are in one order in both texts.
func anchors(before, after []string) (longest []anchor) {
	type chain struct {
		anchor
		previous *chain
	}
	inBefore, inAfter := uniqueLines(before), uniqueLines(after)
	var ends []*chain // of each length, the chain that ends earliest
	for j, line := range after {
		if i, shared := inBefore[line]; shared && i >= 0 && inAfter[line] >= 0 {
			n, _ := slices.BinarySearchFunc(ends, i, func(c *chain, i int) int { return c.before - i })
			if n == len(ends) {
				ends = append(ends, nil)
			}
			if ends[n] = (&chain{anchor: anchor{i, j}}); n > 0 {
				ends[n].previous = ends[n-1]
			}
		}
	}
	if len(ends) > 0 {
		for c := ends[len(ends)-1]; c != nil; c = c.previous {
			longest = append(longest, c.anchor)
		}
	}
	slices.Reverse(longest)
	return longest
}

// uniqueLines maps each line to its place, or to -1 if it repeats.
func uniqueLines(lines []string) map[string]int {
	places := make(map[string]int, len(lines))
	for i, line := range lines {
		if _, repeats := places[line]; repeats {
			i = -1
		}
		places[line] = i
	}
	return places
}
