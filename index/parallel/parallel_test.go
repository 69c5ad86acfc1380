package parallel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"declog/index/parallel"
)

func TestEachNumberOnce(t *testing.T) {
	for _, n := range []int{0, 1, 100} {
		calls := make([]int, n)
		if parallel.Each(t.Context(), n, func(i int) { calls[i]++ }); !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("got the calls %v", calls)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "no seventh") {
			t.Errorf("recovered %q", cause)
		}
	}()
	parallel.Each(t.Context(), 100, func(i int) {
		if i == 7 {
			panic("no seventh")
		}
	})
}
