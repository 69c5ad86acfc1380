package edit

import (
	"slices"
	"testing"

	"declog/index/source"
)

func TestBetween(t *testing.T) {
	for _, test := range []struct {
		name, before, after string
		want                source.Edit
	}{
		{"only what differs", "a\nstatus: open\n", "a\nstatus: ended\n", source.Edit{Span: source.Range(10, 14), New: "ended"}},
		{"whole characters", "größe\n", "grüße\n", source.Edit{Span: source.Range(2, 4), New: "ü"}},
		{"whole line ends", "a\r\n", "a\n", source.Edit{Span: source.Range(1, 3), New: "\n"}},
	} {
		if got := Between("a.md", test.before, test.after).Edits; !slices.Equal(got, []source.Edit{test.want}) {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}

func TestDiffQuotesPaths(t *testing.T) {
	change := Change{Files: []File{{Path: "old plan.md", NewPath: "plan.md"}}}
	const want = "diff --git \"a/old plan.md\" b/plan.md\nrename from \"old plan.md\"\nrename to plan.md\n"
	if got := change.Diff(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
