package watch

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fsnotify/fsnotify"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPollsWhenNoWatchCanBeHad(t *testing.T) {
	root := t.TempDir()
	must(t, os.Mkdir(filepath.Join(root, "log"), 0o755))
	file := filepath.Join(root, "log", "a.md")
	synctest.Test(t, func(t *testing.T) {
		reports := make(chan string, 10)
		w := start(t.Context(), root, func(paths ...string) { reports <- paths[0] }, nil, budgetFor("linux"))
		w.Add(".")
		w.Add("log")
		expect := func(want ...string) {
			t.Helper()
			<-time.After(pollEvery) // on the test's own clock
			synctest.Wait()
			var got []string
			for len(reports) > 0 {
				got = append(got, <-reports)
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("got %q; want %q", got, want)
			}
		}
		expect()
		must(t, os.WriteFile(file, []byte("one"), 0o644))
		expect("log/a.md")
		must(t, os.WriteFile(file, []byte("three"), 0o644))
		expect("log/a.md")
		expect()
		must(t, os.RemoveAll(filepath.Dir(file)))
		expect(".", "log", "log/a.md")
	})
}

func TestMovedFolderReportsItsNewPath(t *testing.T) {
	root := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(root, "old", "log"), 0o755))
	reports := make(chan string, 100)
	w := Start(t.Context(), root, func(paths ...string) { reports <- paths[0] })
	await := func(want string) {
		t.Helper()
		for timeout := time.After(time.Minute); ; {
			select {
			case got := <-reports:
				if got == want {
					return
				}
			case <-timeout:
				t.Fatalf("%s was never reported", want)
			}
		}
	}
	for _, dir := range []string{".", "old", "old/log"} {
		w.Add(dir)
	}
	must(t, os.Rename(filepath.Join(root, "old"), filepath.Join(root, "new")))
	await(".")
	w.Add("new")
	w.Add("new/log")
	must(t, os.WriteFile(filepath.Join(root, "new", "log", "a.md"), nil, 0o644))
	await("new/log/a.md")
}

func fill(t *testing.T, dir, extension string, count int) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o755))
	for n := range count {
		must(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(n, extension)), nil, 0o644))
	}
}

func TestWatchesKeepToTheBudget(t *testing.T) {
	root := t.TempDir()
	fill(t, root+"/code", ".go", 2)
	fill(t, root+"/large", ".md", 8)
	fill(t, root+"/log", ".md", 2)
	fill(t, root+"/more", ".md", 2)
	for system, want := range map[string][]string{"linux": {".", "code", "large", "log", "more"}, "darwin": {"log"}, "windows": nil} {
		events, err := fsnotify.NewWatcher()
		must(t, err)
		b := budgetFor(system)
		b.left = min(b.left, 5)
		w := start(t.Context(), root, func(...string) {}, events, b)
		for range 2 { // a second scan costs nothing more
			for _, dir := range []string{".", "code", "large", "log", "more"} {
				w.Add(dir)
			}
		}
		w.mu.Lock()
		if got := slices.Sorted(maps.Keys(w.watched)); !slices.Equal(got, want) || len(got)+len(w.turns) != 5 {
			t.Errorf("%s watches %q and polls %q; want it to watch %q", system, got, w.turns, want)
		}
		w.mu.Unlock()
	}
}

func TestFoldersOfCodeTakeTurns(t *testing.T) {
	root := t.TempDir()
	fill(t, root+"/a", ".go", pollShare)
	fill(t, root+"/b", ".go", 1)
	fill(t, root+"/log", ".md", 1)
	synctest.Test(t, func(t *testing.T) {
		var got []string
		w := start(t.Context(), root, func(paths ...string) { got = append(got, paths...) }, nil, budgetFor("windows"))
		for _, dir := range []string{"a", "b", "log"} {
			w.Add(dir)
		}
		fill(t, root+"/b", ".c", 1)
		fill(t, root+"/log", ".c", 1)
		for _, want := range []string{"log/0.c", "b/0.c"} {
			got = nil
			if w.Poll(); !slices.Equal(got, []string{want}) {
				t.Errorf("got %q; want %s", got, want)
			}
		}
	})
}
