package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"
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
		w := start(t.Context(), root, func(paths ...string) { reports <- paths[0] }, nil)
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
		expect("log", "log/a.md")
	})
}

func TestMovedFolderReportsItsNewPath(t *testing.T) {
	root := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(root, "old", "log"), 0o755))
	reports := make(chan string, 100)
	w := Start(t.Context(), root, func(paths ...string) { reports <- paths[0] })
	if w.events == nil {
		t.Skip("the system has no watch to give")
	}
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
