package indexpage_test

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"declog/analysis/internal/indexpage"
	"declog/index"
)

func TestUnsure(t *testing.T) {
	const list = "- [Poll](/adr/0001-poll.md)\n- [Push](/adr/0002-push.md)\n- [Sign](/adr/0003-sign.md)\n"
	files := fstest.MapFS{}
	for file, text := range map[string]string{
		"adr/0001-poll.md": "# 1. Poll\n\nStatus: Accepted\n",
		"adr/0002-push.md": "# 2. Push\n\nStatus: Accepted\n",
		"adr/0003-sign.md": "# 3. Sign\n\nStatus: Accepted\n",
		"adr/README.md":    list,
		"docs/marked.md":   "<!-- adr-index -->\n\n" + list,
		"docs/overview.md": "## Decisions\n\n" + list,
		"docs/rollout.md":  "## Steps\n\n" + list,
	} {
		files[file] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range w.Snapshot().Files() {
		for _, ix := range indexpage.In(w.Snapshot(), f) {
			if !ix.Sure {
				got = append(got, f.Path)
			}
		}
	}
	if want := []string{"docs/overview.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
