package git_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// export writes a commit of the entries, with the content of its markdown, into dir.
func (s scratch) export(dir, entries string) error {
	commit := s.git("", "commit-tree", "-m", "test", s.git(entries, "mktree"))
	return git.Open(s.root).Export(s.t.Context(), commit, dir, func(file string) bool { return strings.HasSuffix(file, ".md") })
}

func TestExportFillsOnlyWantedFiles(t *testing.T) {
	s, dir := newScratch(t), t.TempDir()
	s.git("", "config", "filter.any.smudge", "echo filtered")
	s.git("", "config", "diff.any.textconv", "echo converted")
	if err := os.WriteFile(filepath.Join(s.root, ".gitattributes"), []byte("* filter=any diff=any\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := s.export(dir, s.blob("100644", "a.md", "same")+s.blob("100644", "b.md", "same")+s.blob("100644", "c.md", "")+
		s.blob("100644", "big.bin", "unwanted")+s.folder("é dir", s.blob("100755", "d.md", "\x00\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"a.md": "same", "b.md": "same", "c.md": "", "big.bin": "", "é dir/d.md": "\x00\r\n"} {
		if got, err := os.ReadFile(filepath.Join(dir, file)); err != nil || string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestExportStaysInItsFolder(t *testing.T) {
	s, outer := newScratch(t), t.TempDir()
	page := s.blob("100644", "escaped.md", "text")
	for name, entries := range map[string]string{"dots": s.folder("..", page), "link": s.blob("120000", "up", outer) + s.folder("up", page)} {
		dir := filepath.Join(outer, name)
		if err := os.Mkdir(dir, 0o777); err != nil {
			t.Fatal(err)
		}
		err := s.export(dir, entries)
		if _, missing := os.Stat(filepath.Join(outer, "escaped.md")); missing == nil {
			t.Fatalf("%s: wrote outside its folder, and returned %v", name, err)
		}
	}
}
