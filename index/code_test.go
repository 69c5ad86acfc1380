package index_test

import (
	"strings"
	"testing"

	"declog/index"
	"declog/index/internal/files"
)

// gated is a disk on which reading a Go file waits for a word from the test.
type gated struct {
	files.Disk
	reading, proceed chan struct{}
}

func (g gated) Read(file string, limit int64) (string, error) {
	if strings.HasSuffix(file, ".go") {
		g.reading <- struct{}{}
		<-g.proceed
	}
	return g.Disk.Read(file, limit)
}

func TestWideningAClaimHoldsUpNoReaderOrWriter(t *testing.T) {
	const log, claim = "decisions/log.md", "### D-1: No sleep\n- **Status:** Accepted\n- **Forbids:** `Sleep` in "
	root := open(t, map[string]string{log: claim + "`*.py`\n", "a.go": "Sleep\n", "b.rb": "Sleep\n"}).Snapshot().Root()
	source := gated{files.Disk(root), make(chan struct{}), make(chan struct{})}
	w, err := index.Open(t.Context(), index.Options{Root: root, Source: source})
	if err != nil {
		t.Fatal(err)
	}
	if !w.Edit(log, claim+"`*.go`\n") {
		t.Fatal("the edit asked for no reading")
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.ReadCode(t.Context())
	}()
	<-source.reading
	w.Put(log, claim+"`*.rb`\n")
	w.View(func(index.Snapshot) {})
	close(source.proceed)
	<-done
	if s := w.Snapshot(); s.File("a.go") != nil || s.File("b.rb") == nil {
		t.Errorf("the index has a.go: %v, and b.rb: %v; want only b.rb", s.File("a.go") != nil, s.File("b.rb") != nil)
	}
}
