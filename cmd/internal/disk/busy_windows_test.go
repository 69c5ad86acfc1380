package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"declog/analysis/edit"
)

func TestAFileInUse(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "a.md")
	if err := os.WriteFile(file, []byte("old\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	held, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = held.Close() }()
	err = Apply(root, edit.Change{Files: []edit.File{edit.Between("a.md", "old\n", "new\n")}})
	if left, _ := os.ReadDir(root); err == nil || !strings.Contains(err.Error(), "a.md: it is in use") || len(left) != 1 {
		t.Errorf("the error is %v, and the files are %v", err, left)
	}
	synctest.Test(t, func(t *testing.T) {
		time.AfterFunc(100*time.Millisecond, func() { _ = held.Close() })
		if err := patiently(func() error { return os.Remove(file) }); err != nil {
			t.Errorf("a file that is open for a moment: %v", err)
		}
	})
}
