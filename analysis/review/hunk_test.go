package review

import (
	"fmt"
	"slices"
	"testing"

	"declog/index/source"
)

func TestManyEditsStayApart(t *testing.T) {
	var before []string
	for i := range 3000 {
		before = append(before, fmt.Sprintf("step(%d)", i), "return")
	}
	after := slices.Clone(before)
	for i := 0; i < len(after); i += 20 {
		after[i] = "changed"
	}
	sideOf := func(lines []string) side {
		return side{Mapper: source.NewMapper("", source.Bytes), lines: lines, gists: lines, changed: map[int]bool{}}
	}
	p := patch{before: sideOf(before), after: sideOf(after)}
	p.compare()
	for line := range after {
		if want := line%20 == 0; p.before.changed[line] != want || p.after.changed[line] != want {
			t.Fatalf("line %d: removed %v, added %v, want %v", line, p.before.changed[line], p.after.changed[line], want)
		}
	}
}
