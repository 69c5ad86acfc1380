package analysis_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"declog/analysis"
	"declog/analysis/query"
	"declog/index"
	"declog/index/git"
)

// oddities are what a commit may hold besides records.
var oddities = files{
	".declog.yaml":        "exclude: [adr/old]\nlogs: [notes, gone]\n",
	".gitignore":          "guide.md\nbuilt/\n",
	"adr/.adr-dir":        "../rfcs\n",
	"built/0001-poll.md":  "# 1. Poll\n",
	"notes/é, \"so\".md":  "[a](../adr/0001-poll.md#poll) [b](../../outside.md#there) [c](../../repo/guide.md#guide) [d](../module) [e](../ADR)\n",
	"notes/links.md":      "[a](../alias.md#none) [b](../folder/0002-push.md#none) [c](../loop.md#x) [d](../out.md#here) [e](../dead.md) [f](../back.md#none)\n",
	"adr.md":              "sorts apart from adr/ in git's trees\n",
	"adr/0009-latin.md":   "# 9. Caf\xe9\n",
	"adr/0010-empty.md":   "",
	"vendor/adr/0001.md":  "# 1. Vendored\n",
	"decisions/claims.md": "### D-9: No pq\n- **Forbids:** `lib/pq` in `**/*.go`\n",
}

var symbolicLinks = map[string]string{
	"alias.md": "adr/../guide.md", "folder": "adr", "loop.md": "loop.md", "out.md": "../outside.md", "dead.md": "none.md", "back.md": "../repo/guide.md",
}

func TestACommitEqualsItsCheckout(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	forSeeds(t, 20, func(t *testing.T, a author) {
		outer, env := t.TempDir(), analysis.Env{Today: today, Code: a.oneIn(2)}
		root := filepath.Join(outer, "repo")
		run := func(args ...string) string {
			out, err := exec.Command("git", append([]string{"-C", root, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).Output()
			if err != nil {
				t.Fatalf("git %v: %v", args, err)
			}
			return strings.TrimSpace(string(out))
		}
		writeFile(t, outer, "outside.md", "# Here\n")
		fs := a.workspace()
		for _, file := range slices.Sorted(maps.Keys(oddities)) {
			if !a.oneIn(3) {
				fs[file] = oddities[file]
			}
		}
		for file, text := range fs {
			writeFile(t, root, file, text)
		}
		for name, target := range symbolicLinks {
			_ = os.Symlink(target, filepath.Join(root, name)) // some systems have none
		}
		run("init")
		run("add", "--force", ".")
		run("update-index", "--add", "--cacheinfo", "160000,"+run("write-tree")+",module")
		run("commit", "-m", "All")
		run("checkout", ".") // makes the submodule's folder
		want := everythingIn(t, index.Options{Root: root}, env)

		commit := run("rev-parse", "HEAD")
		run("rm", "-r", ".") // so that only git can answer
		objects, err := git.Open(root).Objects(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		tree, err := objects.Tree(commit)
		if err != nil {
			t.Fatal(err)
		}
		if diff := udiff.Unified("checkout", "commit", want, everythingIn(t, index.Options{Root: root, Source: tree}, env)); diff != "" {
			t.Error(diff)
		}
		if err := objects.Close(); err != nil {
			t.Error(err)
		}
	})
}

// everythingIn spells out the paths, texts, records, findings and fixes of a workspace.
func everythingIn(t *testing.T, options index.Options, env analysis.Env) string {
	options.Rules = analysis.RuleNames()
	w, err := index.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if env.Code {
		w.LoadCode(t.Context())
	}
	var out strings.Builder
	s := w.Snapshot()
	fmt.Fprintln(&out, s.Config().Problems, s.Paths(), slices.DeleteFunc(s.List("."), func(name string) bool { return name == ".git/" }))
	for _, file := range slices.Concat(s.Paths(), slices.Sorted(maps.Keys(symbolicLinks)), []string{"adr", "guide.md/x"}) {
		text, err := s.Text(file)
		_, unconfined := s.ConfinedText(file)
		fmt.Fprintf(&out, "%s %q %v %v %v\n", file, text, err, unconfined != nil, s.File(file) != nil)
	}
	for _, r := range query.List(s, query.Filter{}) {
		fmt.Fprintln(&out, query.Describe(s, r))
	}
	return out.String() + spellOut(checkAll(w, env)) + fixAll(w, env).Diff()
}
