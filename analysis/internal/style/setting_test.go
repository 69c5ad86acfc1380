package style_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
)

func TestAddToSetting(t *testing.T) {
	for before, want := range map[string]string{
		"":                          "a:\n  b: [x]\n",
		"\ufeff# é\r\nc: 1":         "\ufeff# é\r\nc: 1\r\na:\r\n  b: [x]\r\n",
		"---\n":                     "---\na:\n  b: [x]\n",
		"a: # none\nc: 1\n":         "a: # none\n  b: [x]\nc: 1\n",
		"a: ~\n":                    "a: {b: [x]}\n",
		"A:\n    # why\n    c: 1\n": "A:\n    b: [x]\n    # why\n    c: 1\n",
		"\ufeff{é: 1, a: {}}\n":     "\ufeff{é: 1, a: {b: [x]}}\n",
		"{ c: 1 }\n":                "{ a: {b: [x]}, c: 1 }\n",
		"a:\n  b:\n  c: 1\n":        "a:\n  b: [x]\n  c: 1\n",
		"a:\n  b: 'y' # why\n":      "a:\n  b: ['y', x] # why\n",
		"a:\n  b: [y]\n":            "a:\n  b: [x, y]\n",
		"a:\n  b:\n  - y\n":         "a:\n  b:\n  - x\n  - y\n",
		"a:\n  b:\n      - y\n":     "a:\n  b:\n      - x\n      - y\n",
		"c: &c [y]\na:\n  b: *c\n":  "",
		"a: [\n":                    "",
		"a: text\n":                 "",
		"- a\n":                     "",
		"a:\n  b: y, z\n":           "",
	} {
		root := t.TempDir()
		if err := os.WriteFile(filepath.Join(root, "s.yaml"), []byte(before), 0o644); err != nil {
			t.Fatal(err)
		}
		w, err := index.Open(t.Context(), index.Options{Root: root})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		change, err := edit.Build(w.Snapshot(), time.Time{}, "", func(d *edit.Draft) error {
			style.AddToSetting(d, "s.yaml", "x", "a", "b")
			return nil
		})
		if err == nil {
			got = change.Files[0].After()
		}
		if got != want {
			t.Errorf("%q: got %q (%v), want %q", before, got, err, want)
		}
	}
}
