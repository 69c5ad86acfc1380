package refactor_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"declog/analysis/edit"
	"declog/index"
)

var today = time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)

// A workspace is a folder on disk, indexed afresh after each change.
type workspace struct {
	index.Snapshot
	t    *testing.T
	root string
	live *index.Workspace
}

func newWorkspace(t *testing.T, files map[string]string) *workspace {
	w := &workspace{t: t, root: t.TempDir()}
	for file, text := range files {
		w.must(os.WriteFile(w.place(file), []byte(text), 0o666))
	}
	w.scan()
	return w
}

func (w *workspace) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// place returns where a file goes on disk, and makes its folder.
func (w *workspace) place(file string) string {
	name := filepath.Join(w.root, filepath.FromSlash(file))
	w.must(os.MkdirAll(filepath.Dir(name), 0o777))
	return name
}

func (w *workspace) scan() {
	opened, err := index.Open(w.t.Context(), index.Options{Root: w.root})
	w.must(err)
	w.live, w.Snapshot = opened, opened.Snapshot()
}

func (w *workspace) text(file string) string {
	w.t.Helper()
	text, err := w.Text(file)
	w.must(err)
	return text
}

// apply makes a change as an editor would: the edits, and then the renames.
func (w *workspace) apply(plan edit.Plan) (edit.Change, error) {
	change, err := edit.Build(w.Snapshot, today, "", plan)
	if err == nil {
		w.write(change)
	}
	return change, err
}

func (w *workspace) write(change edit.Change) {
	for _, f := range change.Files {
		if len(f.Edits) > 0 {
			w.must(os.WriteFile(w.place(f.Path), []byte(f.After()), 0o666))
		}
	}
	for _, f := range change.Files {
		if f.NewPath != f.Path {
			w.must(os.Rename(w.place(f.Path), w.place(f.NewPath)))
		}
	}
	w.scan()
}
