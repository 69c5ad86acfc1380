package git_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"declog/index/git"
)

func (s scratch) commit(file, message string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.root, file), []byte(message), 0o666); err != nil {
		s.t.Fatal(err)
	}
	s.git("", "add", "--all")
	s.git("", "commit", "-m", message)
}

func TestFollowerAsksInTheBackground(t *testing.T) {
	s, done := newScratch(t), make(chan struct{}, 8)
	s.commit("a.md", "First")
	f := git.Follow(t.Context(), s.root, func() { done <- struct{}{} })

	early := f.Facts()
	if got := early.LastMessage("a.md"); got != "" {
		t.Errorf("facts waited for git, which said %q", got)
	}
	<-done
	first := f.Facts()
	if got := first.LastMessage("a.md"); !strings.HasPrefix(got, "First") || early.LastMessage("a.md") != "" || f.Busy() {
		t.Errorf("got %q, and from the earlier facts %q", got, early.LastMessage("a.md"))
	}

	f.Reload()
	if <-done; f.Facts() != first {
		t.Error("the facts changed, though no answer did")
	}
	s.commit("a.md", "Second")
	f.Reload()
	<-done
	if got := f.Facts().LastMessage("a.md"); !strings.HasPrefix(got, "Second") || !strings.HasPrefix(first.LastMessage("a.md"), "First") {
		t.Errorf("after a commit, got %q", got)
	}
}

func TestAMoveIsNeverCalledADeletionWhileGitIsAsked(t *testing.T) {
	s, done := newScratch(t), make(chan struct{}, 8)
	s.commit("a.md", "First")
	for _, move := range [][2]string{{"a.md", "b.md"}, {"b.md", "c.md"}} {
		s.git("", "mv", move[0], move[1])
		s.git("", "commit", "-m", "Move")
	}
	f := git.Follow(t.Context(), s.root, func() { done <- struct{}{} })
	for range 3 { // for the removals, and then for each commit's renames
		if existed, to := f.Facts().Fate("a.md"); existed {
			t.Fatalf("before git had answered, it moved to %q", to)
		}
		<-done
	}
	if existed, to := f.Facts().Fate("a.md"); !existed || to != "c.md" {
		t.Errorf("existed is %v, and it moved to %q", existed, to)
	}
}

func TestAGitThatWasCutShortGaveNoAnswer(t *testing.T) {
	s, done := newScratch(t), make(chan struct{}, 8)
	s.commit("a.md", "First")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	inquiry := git.Open(s.root).Inquire(ctx)
	if got := inquiry.LastMessage("a.md"); got != "" || !errors.Is(inquiry.Err(), context.Canceled) {
		t.Errorf("got %q and the error %v", got, inquiry.Err())
	}

	f := git.Follow(ctx, s.root, func() { done <- struct{}{} })
	before := f.Facts()
	for range 2 { // the second question reaches git too
		f.Facts().LastMessage("a.md")
		<-done
	}
	if f.Facts() != before {
		t.Error("the failure was kept as an answer")
	}
}

func TestARepositoryWithNoCommitIsNoFailure(t *testing.T) {
	inquiry := git.Open(newScratch(t).root).Inquire(t.Context())
	if existed, _ := inquiry.Fate("a.md"); existed || inquiry.LastMessage("a.md") != "" || inquiry.Err() != nil {
		t.Errorf("existed is %v, and the error %v", existed, inquiry.Err())
	}
}
