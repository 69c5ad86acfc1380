package history

import (
	"maps"
	"testing"
)

func TestRenames(t *testing.T) {
	const page = "# Guide\n\nA long line that stays as it was.\n"
	got := renames(
		map[string]string{"guide.md": page, "a/x.go": "package same\n", "a/y.go": "package same\n", "dropped.md": "# Notes\n\nNothing of this is kept.\n", "empty.md": ""},
		map[string]string{"edited.md": page + "More.\r\n", "copy.md": page + "And much more.\n", "b/y.go": "package same\n", "b/z.go": "package same\n", "other.md": "# Notes\n\nAll new.\n"},
	)
	if want := map[string]string{"guide.md": "edited.md", "a/y.go": "b/y.go", "a/x.go": "b/z.go"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
