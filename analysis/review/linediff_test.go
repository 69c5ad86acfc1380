package review

import (
	"fmt"
	"slices"
	"testing"
)

func TestManyEditsStayApart(t *testing.T) {
	var before []string
	for i := range 3000 {
		before = append(before, fmt.Sprint("line ", i), "}")
	}
	after := slices.Clone(before)
	for i := 0; i < len(after); i += 20 {
		after[i] = "changed"
	}
	hunks := diffLines(before, after)
	if len(hunks) != 300 {
		t.Fatalf("got %d hunks, want 300", len(hunks))
	}
	for i, h := range hunks {
		if h.Start != 20*i || h.End != h.Start+1 || h.ReplStart != h.Start || h.ReplEnd != h.End {
			t.Fatalf("hunk %d is %+v", i, h)
		}
	}
}
