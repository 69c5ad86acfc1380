package upkeep

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"declog/index"
	"declog/index/source"
)

const (
	listing  = "- `src/one.go`: the first\n- `src/two.go`: the second\n- `src/three.go`: the third\n"
	settings = "- `listen_port` is 8080\n- `log_level` is set here\n- `max_workers` is 12\n"
)

// audit judges the first of some files, given as names and texts, beside a few sources.
func audit(t *testing.T, history History, files ...string) Document {
	t.Helper()
	tree := fstest.MapFS{"app.yaml": {Data: []byte("listen_port: 8080\nlog_level: info\nmax_workers: 12\n")}}
	for _, name := range strings.Fields("one two three four five six") {
		tree["src/"+name+".go"] = &fstest.MapFile{Data: fmt.Appendf(nil, "// Callers must hold the lock of %s.\nfunc run_%[1]s() {}\n", name)}
	}
	for i := 0; i < len(files); i += 2 {
		tree[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, tree); err != nil {
		t.Fatal(err)
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	d, err := NewAuditor(w.Snapshot(), history).Audit(w.Snapshot().File(files[0]))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		name   string
		files  []string
		want   Verdict
		target string
	}{
		{"a listing", []string{"map.md", listing}, Delete, ""},
		{"a listing that is linked to", []string{"map.md", listing, "other.md", "[map](map.md)"}, ConvertToPointer, "src"},
		{"a README is never deleted", []string{"README.md", listing}, ConvertToPointer, "src"},
		{"settings", []string{"settings.md", settings}, ConvertToPointer, "app.yaml"},
		{"one fact forces keeping", []string{"map.md", listing + "\nWe chose three to match the racks.\n"}, KeepOwnsFacts, ""},
		{"a fact in a drawing", []string{"map.md", listing + "\n```\nsrc/  # flat, because the packer cannot recurse\n```\n"}, KeepOwnsFacts, ""},
		{"a fact in a comment", []string{"map.md", listing + "\n<!-- The installer reads this, so never move it. -->\n"}, KeepOwnsFacts, ""},
		{"a fact that the code has too", []string{"map.md", listing + "\nCallers must hold the lock of one.\n"}, ConvertToPointer, "src/one.go"},
		{"the bar for agents", []string{"CLAUDE.md", settings + "- Be brief\n- Be kind\n"}, ConvertToPointer, "app.yaml"},
		{"the bar for people", []string{"settings.md", settings + "- Be brief\n- Be kind\n"}, Undecided, ""},
		{"a way to regenerate", []string{"map.md", listing + "\nDo not edit this by hand. Regenerate with `make map`.\n"}, KeepAsCache, ""},
		{"a trigger to recheck", []string{"map.md", listing + "\nUpdate this page when a file moves.\n"}, KeepAsCache, ""},
		{"regenerating something else", []string{"mocks.md", "To regenerate the mocks, run `make mocks`.\n"}, Undecided, ""},
		{"costly to derive", []string{"api.md", "- `run_one`\n- `run_two`\n- `run_three`\n- `run_four`\n- `run_five`\n- `run_six`\n"}, KeepAsCache, ""},
		{"an example is no excerpt", []string{"use.md", "```\nfunc run_one() {}\nfunc run_two() {}\nfunc run_three() {}\n```\n"}, Undecided, ""},
		{"a table of contents", []string{"toc.md", "- [a](a.md)\n- [b](b.md)\n- [c](c.md)\n", "a.md", "", "b.md", "", "c.md", ""}, Undecided, ""},
		{"a test is no source", []string{"api.md", "- `only_a`\n- `only_b`\n- `only_c`\n", "src/one_test.go", "only_a only_b only_c"}, Undecided, ""},
		{"time is no reason", []string{"log.md", "It lists what changed since the branch began. Otherwise it is silent.\n"}, Undecided, ""},
		{"too short to tell", []string{"map.md", "- `src/one.go`\n"}, Undecided, ""},
		{"empty", []string{"AGENTS.md", ""}, Undecided, ""},
		{"empty on purpose", []string{"AGENTS.md", "<!-- Intentionally left empty. -->\n"}, KeepOwnsFacts, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := audit(t, History{}, c.files...)
			if d.Verdict != c.want || d.Target != c.target {
				t.Errorf("got %s %q (%s), want %s %q", d.Verdict, d.Target, d.Reason, c.want, c.target)
			}
			if d.Provisional != (d.Verdict == Delete || d.Verdict == ConvertToPointer) || (d.Regenerate+d.Recheck != "") != (d.Verdict == KeepAsCache) {
				t.Errorf("the verdict lacks what must come with it: %+v", d)
			}
			c.files[1] = source.BOM + strings.ReplaceAll(c.files[1], "\n", "\r\n")
			if saved := audit(t, History{}, c.files...); !reflect.DeepEqual(saved, d) {
				t.Errorf("with a BOM and CRLF: got %+v, want %+v", saved, d)
			}
		})
	}
}

func TestDrift(t *testing.T) {
	touch := func(file string, status byte) Commit { return Commit{Files: map[string]byte{file: status}} }
	edit := touch("app.yaml", 'M')
	for _, c := range []struct {
		name, text string
		later      []Commit
		want       Level
	}{
		{"no change", settings, []Commit{touch("src/one.go", 'M')}, Low},
		{"one change", settings, []Commit{edit}, Medium},
		{"many changes", settings, []Commit{edit, edit, edit}, High},
		{"a listing gains a file", listing, []Commit{touch("src/four.go", 'A')}, Medium},
		{"a named file is deleted", "See `src/gone.go`.", []Commit{touch("src/gone.go", 'D')}, Medium},
		{"no source", "Hello.", []Commit{edit}, Unknown},
	} {
		history := History{Commits: append(c.later, touch("page.md", 'A'), edit)}
		if got := audit(t, history, "page.md", c.text).Drift; got.Level != c.want {
			t.Errorf("%s: got %+v, want %s", c.name, got, c.want)
		}
	}
}

func TestCreatedOnPurpose(t *testing.T) {
	for message, want := range map[string]bool{"Add a server, and a code map": true, "Import everything": false} {
		history := History{Commits: []Commit{{Message: message, Files: map[string]byte{"code-map.md": 'A', "src/one.go": 'A'}}}}
		notes := audit(t, history, "code-map.md", listing).Notes
		if got := strings.Contains(fmt.Sprint(notes), "on purpose"); got != want {
			t.Errorf("%q: got the notes %q", message, notes)
		}
	}
}
