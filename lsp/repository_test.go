package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"declog/analysis"
	"declog/index"
	"declog/index/git"
)

func (e *editor) git(args ...string) {
	e.t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		e.t.Skip(err)
	}
	cmd := exec.Command("git", append([]string{"-c", "user.name=Tester", "-c", "user.email=tester@example.com", "-c", "commit.gpgSign=false"}, args...)...)
	cmd.Dir = e.root
	if out, err := cmd.CombinedOutput(); err != nil {
		e.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
}

func (e *editor) commit(message string) {
	e.git("add", "--all")
	e.git("commit", "--allow-empty", "-m", message)
}

// expectSameAsCheck awaits the findings of a fresh check of the disk, which must be of these rules.
func (e *editor) expectSameAsCheck(rules ...string) {
	e.t.Helper()
	w, err := index.Open(e.t.Context(), index.Options{Root: e.root, Rules: analysis.RuleNames()})
	e.must(err)
	env := analysis.Env{Today: analysis.Day(time.Now())}
	if repo := git.Open(e.root); repo != nil {
		env.History = repo.Inquire(e.t.Context())
	}
	want, found := map[string][]string{}, []string(nil)
	for _, f := range analysis.Check(w.Snapshot(), env, w.Snapshot().Files()...) {
		want[f.Path], found = append(want[f.Path], f.Rule.Name+": "+f.Message), append(found, f.Rule.Name)
	}
	if !slices.Equal(found, rules) {
		e.t.Fatalf("a fresh check finds %v; want %q", want, rules)
	}
	e.await(func() error {
		got := map[string][]string{}
		for uri, p := range e.diagnostics {
			for _, d := range p.Diagnostics {
				if d.Code != "stale-buffer" {
					got[e.path(uri)] = append(got[e.path(uri)], d.Code+": "+d.Message)
				}
			}
		}
		if !reflect.DeepEqual(got, want) {
			return fmt.Errorf("the editor has\n%v\nand a fresh check\n%v", got, want)
		}
		return nil
	})
}

// TestIncrementalEqualsFreshInGit follows a repository from before its first record. The editor offers file events, and sends none.
func TestIncrementalEqualsFreshInGit(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"empty folder", "linked worktree"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, resolving, nil)
			excludes := e.abs(".git/info/exclude")
			if name == "linked worktree" {
				linked := filepath.Join(t.TempDir(), "linked")
				e.git("init")
				e.commit("Start")
				e.git("worktree", "add", "--detach", linked)
				e.root = linked
			}
			e.initialize(object{"rootUri": e.uri(".")})
			e.expectSymbols("", 0)
			if name == "empty folder" {
				e.git("init")
			}
			e.git("switch", "--create", "one")

			e.save(files{"main.go": "// As ADR-0002 says.\n"})
			e.save(twoRecords())
			e.save(files{"decisions/log.md": "### D-2: Vent\n- **Decision:** Yes.\n\n### D-1: Water\n- **Decision:** Yes.\n"})
			e.expectSameAsCheck("record-sort")
			e.expectIn(e.renderEdit(e.call("textDocument/rename", with(e.on(second, "Push"), "newName", "7"))), "+// As ADR-0007 says.")

			// Only git's history tells these two states apart.
			e.commit("WIP")
			e.expectSameAsCheck()

			e.git("switch", "--create", "two")
			e.git("mv", first, "docs/adr/0003-ask.md")
			e.save(files{second: adr("2. Push", "\nSee [that](0001-poll.md), and [this](0009-gone.md).\n")})
			e.commit("Move")
			e.expectSameAsCheck("broken-link", "broken-link", "id-mismatch")

			for _, file := range []string{second, "docs/adr/0003-ask.md"} {
				e.open(file)
				e.call("textDocument/codeLens", e.document(file))
			}
			e.git("switch", "one")
			e.expectSameAsCheck()
			e.git("switch", "two")
			e.expectSameAsCheck("broken-link", "broken-link", "id-mismatch")

			e.save(files{"docs/adr/scratch.md": linking("gone.md")})
			e.expectSameAsCheck("broken-link", "broken-link", "id-mismatch", "broken-link")
			e.must(os.MkdirAll(filepath.Dir(excludes), 0o755))
			e.must(os.WriteFile(excludes, []byte("scratch.md\n"), 0o644))
			e.expectSameAsCheck("broken-link", "broken-link", "id-mismatch")
		})
	}
}
