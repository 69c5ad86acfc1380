package rules

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"declog/index"
	"declog/index/markdown"
)

const linker, target = "decisions/a.md", "decisions/b.md"

// withRules opens a log in which one file links to itself and to another, and adds rules to the table.
func withRules(t *testing.T, extra ...*Rule) *index.Workspace {
	root, all := t.TempDir(), All
	t.Cleanup(func() { All = all })
	All = slices.Concat(extra, all)
	if err := os.CopyFS(root, fstest.MapFS{
		linker: {Data: []byte("### D-1: Poll\n\n[here](#d-1-poll), [there](b.md#why) and [gone](#gone).\n")},
		target: {Data: []byte("### D-2: Push\n\n#### Why\n")},
	}); err != nil {
		t.Fatal(err)
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestARuleThatPanicsIsReportedAndTheRestRun(t *testing.T) {
	s := withRules(t, &Rule{Name: "faulty", run: func(*pass) { panic("out of range") }}).Snapshot()
	findings := Check(s, Env{}, s.File(linker))
	if len(findings) != 2 || !strings.Contains(findings[0].Message, "faulty failed on this file") || findings[1].Rule != anchorDrift {
		t.Errorf("got %+v", findings)
	}
}

func TestRecheckRunsOnlyWhatAChangeAffectsOrFoundSomething(t *testing.T) {
	var ran []string
	w := withRules(t,
		&Rule{Name: "whole", run: func(*pass) { ran = append(ran, "the file") }},
		&Rule{Name: "each", link: func(_ *pass, l *markdown.Link) { ran = append(ran, l.Text) }},
	)
	var trace Trace
	w.Sync(func(s index.Snapshot, _ index.Changes) {
		_, trace, _ = Recheck(s, Env{}, s.File(linker), trace, AllParts)
	})

	ran = nil
	w.Put(target, "### D-2: Push\n\n#### Because\n")
	w.Sync(func(s index.Snapshot, changes index.Changes) {
		var stale Parts
		for key := range changes.Keys {
			stale |= trace.Readers(key)
		}
		if findings, _, _ := Recheck(s, Env{}, s.File(linker), trace, stale); len(findings) != 2 {
			t.Errorf("got %+v, want the old dead link and the new", findings)
		}
	})
	if want := []string{"there", "gone"}; !slices.Equal(ran, want) {
		t.Errorf("checked %q, want %q", ran, want)
	}
}

func TestALongRecheckGivesWayToAnEdit(t *testing.T) {
	var w *index.Workspace
	edited := make(chan struct{})
	w = withRules(t, &Rule{Name: "slow", run: func(p *pass) {
		go func() {
			w.Put(target, "### D-2: Pull\n")
			close(edited)
		}()
		for !p.Awaited() {
			runtime.Gosched()
		}
		for range longCheck {
			p.File(target)
		}
		t.Error("the rule ran to its end")
	}})
	w.View(func(s index.Snapshot) {
		if _, _, done := Recheck(s, Env{}, s.File(linker), Trace{}, AllParts); done {
			t.Error("the recheck counts as done")
		}
	})
	<-edited
}
