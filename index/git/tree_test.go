package git_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"declog/index/git"
)

// A scratch is a repository whose objects a test writes directly.
type scratch struct {
	t    *testing.T
	root string
}

func newScratch(t *testing.T) scratch {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	s := scratch{t, t.TempDir()}
	s.git("", "init")
	s.git("", "config", "user.name", "test")
	s.git("", "config", "user.email", "test@example.com")
	return s
}

func (s scratch) git(input string, args ...string) string {
	s.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin = s.root, strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("git %v: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

func (s scratch) blob(mode, name, content string) string {
	return fmt.Sprintf("%s blob %s\t%s\n", mode, s.git(content, "hash-object", "-w", "--stdin"), name)
}

func (s scratch) folder(name, entries string) string {
	return fmt.Sprintf("040000 tree %s\t%s\n", s.git(entries, "mktree"), name)
}

// tree returns the files of a commit of the entries.
func (s scratch) tree(entries string) *git.Tree {
	s.t.Helper()
	objects, err := git.Open(s.root).Objects(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = objects.Close() })
	tree, err := objects.Tree(s.git("", "commit-tree", "-m", "test", s.git(entries, "mktree")))
	if err != nil {
		s.t.Fatal(err)
	}
	return tree
}

func TestTreeReadsExactBytes(t *testing.T) {
	s := newScratch(t)
	tree := s.tree(s.blob("100644", "a.md", "same") + s.blob("120000", "b.md", "a.md") + s.blob("100644", "c.md", "") +
		s.folder("é dir", s.blob("100755", "d.md", "\x00\r\n")))
	for file, want := range map[string]string{"a.md": "same", "b.md": "same", "c.md": "", "é dir/d.md": "\x00\r\n"} {
		if got, err := tree.Read(file, 100); err != nil || got != want {
			t.Errorf("%s holds %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestTreeLeavesOutWhatGitWouldNotCheckOut(t *testing.T) {
	s := newScratch(t)
	page := s.blob("100644", "a.md", "text")
	entries, err := s.tree(page+s.folder("..", page)+s.folder(".GIT", page)).List(".", 0)
	if err != nil || len(entries) != 1 || entries[0].Name() != "a.md" {
		t.Errorf("the root has %v, %v; want a.md alone", entries, err)
	}
}
