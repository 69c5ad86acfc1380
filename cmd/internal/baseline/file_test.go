package baseline

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"declog/analysis/history"
	"declog/index/source"
)

// version1 is a file as users have committed it. It must open in every later release.
const version1 = `{
  "version": 1,
  "findings": [
    {"path":"README.md","rule":"broken-link","id":"README.md:a&b.md","severity":"error","named":true},
    {"path":"decisions/core.md","rule":"stale-open-q","id":"Q-2","log":"decisions","severity":"info"}
  ]
}
`

var version1Entries = []history.Entry{
	{Path: "README.md", Rule: "broken-link", ID: "README.md:a&b.md", Severity: "error", Named: true},
	{Path: "decisions/core.md", Rule: "stale-open-q", ID: "Q-2", Log: "decisions", Severity: "info"},
}

func rootWith(t *testing.T, text string) string {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, Name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestVersion1OpensAndKeepsItsForm(t *testing.T) {
	crlf := strings.ReplaceAll(version1, "\n", "\r\n")
	for name, text := range map[string]string{"plain": version1, "CRLF": crlf, "BOM": source.BOM + version1, "both": source.BOM + crlf} {
		t.Run(name, func(t *testing.T) {
			root := rootWith(t, text)
			for _, step := range []struct{ has, save []history.Entry }{
				{version1Entries, nil},
				{nil, []history.Entry{version1Entries[1], version1Entries[0]}},
			} {
				f, err := Load(root)
				if err != nil {
					t.Fatal(err)
				}
				if !slices.Equal(f.Entries, step.has) {
					t.Fatalf("loaded %+v, want %+v", f.Entries, step.has)
				}
				if err := f.Save(step.save); err != nil {
					t.Fatal(err)
				}
			}
			if got, _ := os.ReadFile(filepath.Join(root, Name)); string(got) != text {
				t.Errorf("saved %q, want %q", got, text)
			}
		})
	}
}

func TestLoadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "damaged: line 1",
		version1[:40]:                       "damaged: line 4",
		version1 + version1:                 "damaged: line 8",
		`[]`:                                `no "version"`,
		`{"version": "1"}`:                  `no "version"`,
		`{"version": 1}`:                    "not a list",
		`{"version": 1, "findings": [1]}`:   "not a list",
		`{"version": 1, "findings": [{}]}`:  "entry 1 lacks",
		`{"findings": "new", "version": 2}`: "upgrade declog",
	} {
		if _, err := Load(rootWith(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Load(%q) gave %v, want an error with %q", text, err, want)
		}
	}
}

func TestLoadFollowsNoLink(t *testing.T) {
	root := t.TempDir()
	if err := os.Symlink(filepath.Join(rootWith(t, version1), Name), filepath.Join(root, Name)); err != nil {
		t.Skip(err)
	}
	if _, err := Load(root); err == nil {
		t.Error("read a baseline outside the root")
	}
}
