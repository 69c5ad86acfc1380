//go:build unix

package disk

import (
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"declog/analysis/edit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// setUp returns a root with a.md and b.md, and a link to a folder outside it.
func setUp(t *testing.T) (root string) {
	root = filepath.Join(t.TempDir(), "root")
	must(t, os.MkdirAll(root+"/../outside", 0o755))
	must(t, os.MkdirAll(root, 0o755))
	for _, name := range []string{"a.md", "b.md", "../outside/c.md"} {
		must(t, os.WriteFile(filepath.Join(root, name), []byte("old\n"), 0o644))
	}
	must(t, os.MkdirAll(root+"/.git/hooks", 0o755))
	must(t, os.Symlink(".git/hooks", root+"/hooks"))
	must(t, os.Symlink("../outside", root+"/out"))
	must(t, os.Symlink("../outside/c.md", root+"/link.md"))
	return root
}

func contents(t *testing.T, root string) map[string]string {
	found := map[string]string{}
	must(t, filepath.WalkDir(filepath.Dir(root), func(file string, _ os.DirEntry, err error) error {
		data, _ := os.ReadFile(file)
		found[strings.TrimPrefix(file, root+"/")] = string(data)
		return err
	}))
	return found
}

func rewrite(file string) edit.File { return edit.Between(file, "old\n", "new\n") }

func create(file string) edit.File {
	f := edit.Between(file, "", "new\n")
	f.Created = true
	return f
}

func TestApplyKeepsModes(t *testing.T) {
	root := setUp(t)
	must(t, os.Chmod(root+"/a.md", 0o750))
	moved := rewrite("a.md")
	moved.NewPath = "sub/moved.md"
	must(t, Apply(root, edit.Change{Files: []edit.File{moved, create("deep/er/n.md")}}))
	got := contents(t, root)
	if _, left := got["a.md"]; left || got["sub/moved.md"] != "new\n" || got["deep/er/n.md"] != "new\n" {
		t.Errorf("files: %q", got)
	}
	if info, err := os.Stat(root + "/sub/moved.md"); err != nil || info.Mode().Perm() != 0o750 {
		t.Errorf("mode: %v, %v", info, err)
	}
}

func TestApplyKeepsOwners(t *testing.T) {
	root, uid, gid := setUp(t), 1234, 5678
	if os.Getuid() != 0 {
		groups, _ := os.Getgroups()
		if groups = slices.DeleteFunc(groups, func(g int) bool { return g == os.Getgid() }); len(groups) == 0 {
			t.Skip("only root, or a member of a second group, can give a file away")
		}
		uid, gid = os.Getuid(), groups[0]
	}
	must(t, os.Chown(root+"/a.md", uid, gid))
	must(t, Apply(root, edit.Change{Files: []edit.File{rewrite("a.md")}}))
	info, err := os.Stat(root + "/a.md")
	must(t, err)
	if stat := info.Sys().(*syscall.Stat_t); int(stat.Uid) != uid || int(stat.Gid) != gid {
		t.Errorf("owner: %d:%d", stat.Uid, stat.Gid)
	}
}

func TestApplyKeepsHardLinks(t *testing.T) {
	root := setUp(t)
	must(t, os.Link(root+"/a.md", root+"/twin.md"))
	want := contents(t, root)
	want["a.md"], want["twin.md"] = "new\n", "new\n"
	must(t, Apply(root, edit.Change{Files: []edit.File{rewrite("a.md")}}))
	if got := contents(t, root); !maps.Equal(got, want) {
		t.Errorf("files: %q", got)
	}
}

func TestARefusedChangeWritesNothing(t *testing.T) {
	onto := rewrite("b.md")
	onto.NewPath = "link.md"
	for name, c := range map[string]struct {
		file  edit.File
		cause string
	}{
		"changed since it was read": {edit.Between("b.md", "older\n", "new\n"), "changed after it was read"},
		"gone":                      {rewrite("gone.md"), "no such file"},
		"taken":                     {create("b.md"), "already exists"},
		"renamed onto another":      {onto, "already exists"},
		"a link":                    {rewrite("link.md"), "is a link"},
		"through a link":            {rewrite("out/c.md"), "escapes"},
		"created through a link":    {create("out/d.md"), "escapes"},
		"in .git":                   {create(".git/hooks/d.md"), "inside .git"},
		"in .git, through a link":   {create("hooks/new/d.md"), "inside .git"},
		"above the root":            {create("../d.md"), "escapes"},
	} {
		root := setUp(t)
		before := contents(t, root)
		if err := Apply(root, edit.Change{Files: []edit.File{rewrite("a.md"), c.file}}); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: error %v, want %q", name, err, c.cause)
		}
		if after := contents(t, root); !maps.Equal(before, after) {
			t.Errorf("%s: files changed to %q", name, after)
		}
	}
}

// A limit on file size fails a write halfway, as a full disk does.
func TestAFailedWriteLeavesEveryFileOld(t *testing.T) {
	root := setUp(t)
	before := contents(t, root)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	signal.Ignore(syscall.SIGXFSZ)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Apply(root, edit.Change{Files: []edit.File{rewrite("a.md"), create("sub/n.md"), edit.Between("b.md", "old\n", strings.Repeat("x", 2<<20))}})
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if err == nil || !strings.Contains(err.Error(), "nothing was changed") {
		t.Errorf("error: %v", err)
	}
	if after := contents(t, root); !maps.Equal(before, after) {
		t.Errorf("files changed to %.100q", after)
	}
}

// Root may write anything, so it takes the part of another user here.
func TestAUserCannotWriteWhatIsReadOnly(t *testing.T) {
	const nobody = 65534
	cases := map[string]string{"b.md": "b.md is read-only", "locked/b.md": "nothing was changed: permission denied"}
	root := setUp(t)
	must(t, os.Mkdir(root+"/locked", 0o755))
	must(t, os.WriteFile(root+"/locked/b.md", []byte("old\n"), 0o644))
	must(t, os.WriteFile(root+"/theirs.md", []byte("old\n"), 0o644))
	must(t, os.Chmod(root+"/b.md", 0o444))
	must(t, os.Chmod(root+"/locked", 0o555))
	t.Cleanup(func() { must(t, os.Chmod(root+"/locked", 0o755)) })
	if os.Getuid() == 0 {
		cases["theirs.md"] = "cannot write theirs.md: permission denied"
		for _, file := range []string{"../..", "..", ".", "a.md", "b.md", "locked", "locked/b.md"} {
			must(t, os.Chown(filepath.Join(root, file), nobody, nobody))
		}
		must(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
	before := contents(t, root)
	for file, cause := range cases {
		if err := Apply(root, edit.Change{Files: []edit.File{rewrite("a.md"), rewrite(file)}}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: error %v, want %q", file, err, cause)
		}
		if after := contents(t, root); !maps.Equal(before, after) {
			t.Errorf("%s: files changed to %q", file, after)
		}
	}
}
