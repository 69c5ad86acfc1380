package analysis_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/index"
)

var today = time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)

// files are the texts of a workspace, by path.
type files map[string]string

// open writes the files to a new folder and indexes it.
func (fs files) open(t *testing.T, env analysis.Env) *index.Workspace {
	t.Helper()
	root := t.TempDir()
	for file, text := range fs {
		writeFile(t, root, file, text)
	}
	return openRoot(t, root, env)
}

func openRoot(t *testing.T, root string, env analysis.Env) *index.Workspace {
	t.Helper()
	w, err := index.Open(t.Context(), index.Options{Root: root, Rules: analysis.RuleNames()})
	if err != nil {
		t.Fatal(err)
	}
	if env.Code {
		w.LoadCode(t.Context())
	}
	return w
}

func writeFile(t *testing.T, root, file, text string) {
	t.Helper()
	abs := filepath.Join(root, filepath.FromSlash(file))
	if err := os.MkdirAll(filepath.Dir(abs), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(abs, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (fs files) after(change edit.Change) files {
	changed := maps.Clone(fs)
	for _, f := range change.Files {
		delete(changed, f.Path)
	}
	for _, f := range change.Files {
		changed[f.NewPath] = f.After()
	}
	return changed
}

func checkAll(w *index.Workspace, env analysis.Env) []analysis.Finding {
	return analysis.Check(w.Snapshot(), env, w.Snapshot().Files()...)
}

func fixAll(w *index.Workspace, env analysis.Env) analysis.Outcome {
	return analysis.FixAll(w, env, func(string) bool { return true }, func(analysis.Finding) bool { return true })
}

// checkFixAll lays the safe fixes over a workspace, and checks that they lose no record, leave
// a second run nothing to do, and add no finding but those of the excused rules.
func checkFixAll(t *testing.T, w *index.Workspace, env analysis.Env, excused ...string) edit.Change {
	t.Helper()
	before, records := checkAll(w, env), len(w.Snapshot().Records())
	sweep := fixAll(w, env)
	for _, err := range sweep.Errors {
		t.Errorf("a safe fix failed: %v", err)
	}
	for _, f := range sweep.Files {
		w.Put(f.Path, f.After())
	}
	after := checkAll(w, env)
	unexcused := slices.DeleteFunc(slices.Clone(after), func(f analysis.Finding) bool {
		// A link that was dead leads to a record once it is mended, and only then can its text be seen to name none.
		return slices.Contains(excused, f.Rule.Name) || strings.Contains(f.Message, "is no record's id")
	})
	if added := without(identities(unexcused), identities(before)); len(added) > 0 {
		t.Errorf("fixing added %q:\n%s", added, sweep.Diff())
	}
	if now := len(w.Snapshot().Records()); now != records {
		t.Errorf("fixing made %d records of %d:\n%s", now, records, sweep.Diff())
	}
	for _, f := range after {
		if f.SafeFix() != nil {
			t.Errorf("fixing left %s %s, which has a safe fix:\n%s", f.Rule.Name, f.ID, sweep.Diff())
		}
	}
	if again := fixAll(w, env); len(again.Files) > 0 {
		t.Errorf("a second run changed more:\n%s", again.Diff())
	}
	return sweep.Change
}

func identities(findings []analysis.Finding) (names []string) {
	for _, f := range findings {
		names = append(names, f.Rule.Name+" "+f.ID)
	}
	return names
}

// without returns list less one occurrence of each item of others.
func without[T comparable](list, others []T) []T {
	list = slices.Clone(list)
	for _, other := range others {
		if i := slices.Index(list, other); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}
