package analysis_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"declog/analysis"
	"declog/index"
)

var effort = flag.Int("effort", 1, "multiplies how many random workspaces each property is tried on")

// forSeeds runs a property on the same workspaces each time. -run picks out one that failed.
func forSeeds(t *testing.T, seeds int, property func(*testing.T, author)) {
	for seed := range seeds * *effort {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			property(t, author{rand.New(rand.NewPCG(uint64(seed), 0))})
		})
	}
}

func TestFixingTwiceEqualsFixingOnce(t *testing.T) {
	forSeeds(t, 150, func(t *testing.T, a author) {
		fs, env := a.workspace(), analysis.Env{Today: today}
		if a.oneIn(2) { // leave fewer duplicates
			delete(fs, "decisions/more.md")
			delete(fs, "adr/0003-poll.md")
		}
		w := fs.open(t, env)
		// Once a record is marked superseded, its citations are out of date, and its new status
		// may tip the log into the habit of having one.
		excused := []string{"cites-superseded", "missing-field"}
		// A dead link to a duplicated number means either record. Mending it shows what it claims.
		if slices.ContainsFunc(checkAll(w, env), func(f analysis.Finding) bool { return f.Rule.Name == "duplicate-id" }) {
			excused = append(excused, "supersede-link", "supersede-cycle")
		}
		if checkFixAll(t, w, env, excused...); t.Failed() {
			t.Log(fs)
		}
	})
}

func TestIncrementalEqualsFresh(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, a author) {
		e := newEditor(t, analysis.Env{Today: today, Code: a.oneIn(2)}, a.workspace())
		for range 25 {
			before := maps.Clone(e.disk)
			maps.Copy(before, e.buffers)
			var steps []string
			for range 1 + a.IntN(2) {
				steps = append(steps, e.step(a))
			}
			if diff := udiff.Unified("fresh", "incremental", e.fresh(), e.settle()); diff != "" {
				t.Fatalf("after %s:\n%s\nfrom:\n%s", strings.Join(steps, ", then "), diff, before)
			}
		}
	})
}

func TestIncrementalEqualsFreshOnASite(t *testing.T) {
	const first, second = "docs/adr/0001-poll.md", "docs/adr/0002-push.md"
	const menu = "nav:\n  - adr/0001-poll.md\n  - adr/0002-push.md\n"
	texts := map[string][]string{
		"mkdocs.yml":             {"site_name: A\n", menu, menu + "  - adr/0003-retry.md\n", menu + "use_directory_urls: false\n", "docs_dir: pages\n", "plugins: [gen-files]\n", "nav: ["},
		"docusaurus.config.js":   {"export default {baseUrl: '/'}", "export default {baseUrl: '/site/'}"},
		"book.toml":              {"[book]\nsrc = 'docs'\n"},
		"docs/SUMMARY.md":        {"- [a](adr/0001-poll.md)\n", "- [a](adr/0001-poll.md)\n- [b](adr/0002-push.md)\n"},
		".declog.yaml":           {"sites: [{kind: none}]\n", "sites: [{kind: jekyll, folder: docs}]\n", "{}\n"},
		"docs/adr/0003-retry.md": {"# 3. Retry\n\nSupersedes: [2](../0002-push/)\n", "# 3. Retry\n\n[[a]] [[b]] [[c]]\n"},
		second:                   {"# 2. Push\n\n## A & B\n", "# 2. Push\n\n## A  B\n", "---\nslug: pushing\naliases: [a, b]\n---\n# 2. Push\n"},
		first: {"# 1. Poll\n\n[a](../0002-push/#a-b) [b](0002-push.html#a--b) [c](/docs/adr/push) [d](pushing) [e](0002-push.md#a-b)\n",
			"# 1. Poll\n\n[[0002-push#A & B]] [[0003-retry]]\n"},
	}
	names := slices.Sorted(maps.Keys(texts))
	forSeeds(t, 10, func(t *testing.T, a author) {
		e := newEditor(t, analysis.Env{Today: today}, files{first: texts[first][0], second: texts[second][0]})
		var steps []string
		for range 40 {
			file := a.pick(names...)
			steps = append(steps, e.change(a, file, a.pick(texts[file]...)))
			if diff := udiff.Unified("fresh", "incremental", e.fresh(), e.settle()); diff != "" {
				t.Fatalf("after %s:\n%s", strings.Join(steps, ",\n"), diff)
			}
		}
	})
}

func TestOpeningASourceFileChecksItsCitations(t *testing.T) {
	const code = "main.go"
	e := newEditor(t, analysis.Env{Today: today}, files{
		"decisions/log.md": "### D-1: Poll\n- **Status:** Superseded by D-2\n\n### D-2: Push\n- **Supersedes:** D-1\n- **Forbids:** `Sleep` in `*.go`\n",
		code:               "// As D-1 says.\n",
	})
	e.workspace.Put(code, e.disk[code])
	if shown := e.settle(); !strings.Contains(shown, "cites-superseded") {
		t.Errorf("with the file open, got %q", shown)
	}
	e.workspace.Release(code)
	if shown := e.settle(); shown != "" {
		t.Errorf("with the file closed, got %q", shown)
	}
}

// An editor changes a workspace, and keeps its findings current as the language server does.
type editor struct {
	t             *testing.T
	env           analysis.Env
	disk, buffers files
	workspace     *index.Workspace
	tracker       analysis.Tracker
	shown         map[string][]analysis.Finding
}

func newEditor(t *testing.T, env analysis.Env, disk files) *editor {
	e := &editor{t: t, env: env, disk: disk, buffers: files{}, workspace: disk.open(t, env), shown: map[string][]analysis.Finding{}}
	e.settle()
	return e
}

// step makes one random change, and describes it.
func (e *editor) step(a author) string {
	file := a.pick(paths...)
	text, exists := e.buffers[file]
	if !exists {
		text, exists = e.disk[file]
	}
	if exists && !a.oneIn(4) {
		text = a.revise(file, text)
	} else {
		text = a.write(file)
	}
	return e.change(a, file, text)
}

// change types or saves a text, or opens, closes or deletes a file.
func (e *editor) change(a author, file, text string) string {
	root := e.workspace.Snapshot().Root()
	switch a.IntN(8) {
	case 0, 1, 2:
		e.buffers[file] = text
		e.workspace.Put(file, text)
		return fmt.Sprintf("typing %q in %s", text, file)
	case 3:
		if saved, ok := e.disk[file]; ok {
			e.buffers[file] = saved
			e.workspace.Put(file, saved)
		}
		return "opening " + file
	case 4:
		if len(e.buffers) > 0 {
			file = a.pick(slices.Sorted(maps.Keys(e.buffers))...)
		}
		delete(e.buffers, file)
		e.workspace.Release(file)
		return "closing " + file
	case 5:
		delete(e.disk, file)
		if err := os.RemoveAll(filepath.Join(root, file)); err != nil {
			e.t.Fatal(err)
		}
		e.refresh(file)
		return "deleting " + file
	}
	e.disk[file] = text
	writeFile(e.t, root, file, text)
	e.refresh(file)
	return fmt.Sprintf("writing %q to %s", text, file)
}

// refresh reports a file and its folders, any of which may be new.
func (e *editor) refresh(file string) {
	changed := []string{file}
	for i, c := range file {
		if c == '/' {
			changed = append(changed, file[:i])
		}
	}
	if err := e.workspace.Refresh(e.t.Context(), changed); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) settle() string {
	e.workspace.Sync(func(s index.Snapshot, changes index.Changes) {
		for e.tracker.Note(s, changes); e.tracker.Dirty(); {
			for _, result := range e.tracker.Next(s, e.env, nil, 40) {
				e.shown[result.Path] = result.Findings
			}
		}
	})
	var findings []analysis.Finding
	for _, file := range slices.Sorted(maps.Keys(e.shown)) {
		findings = append(findings, e.shown[file]...)
	}
	return spellOut(findings)
}

func (e *editor) fresh() string {
	w := openRoot(e.t, e.workspace.Snapshot().Root(), e.env)
	for _, file := range slices.Sorted(maps.Keys(e.buffers)) {
		w.Put(file, e.buffers[file])
	}
	return spellOut(checkAll(w, e.env))
}

func spellOut(findings []analysis.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintln(&out, f.Location, f.Severity, f.Rule.Name, f.ID, f.Message, f.Related, f.Folder)
		if fix := f.SafeFix(); fix != nil {
			fmt.Fprintln(&out, " ", fix.Title)
		}
	}
	return out.String()
}
