package server

import (
	"slices"
	"sync"

	"declog/analysis/edit"
)

// sentTexts are the texts that the last changes of several files would leave, until each is saved.
// VS Code saves such files by itself, and a fix on that save would stand between the user and an undo.
type sentTexts struct {
	mu      sync.Mutex
	changes []map[uint64]bool
}

const maxSentChanges = 64

// exactly is a fingerprint for which a last newline counts.
func exactly(text string) uint64 { return fingerprint(text + "\n") }

func (s *sentTexts) add(change edit.Change) {
	texts := map[uint64]bool{}
	for _, file := range change.Files {
		if len(file.Edits) > 0 {
			texts[exactly(file.After())] = true
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes = append(s.changes[max(0, len(s.changes)-maxSentChanges+1):], texts)
}

func (s *sentTexts) has(text string) bool {
	sum := exactly(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.changes, func(texts map[uint64]bool) bool { return texts[sum] })
}

func (s *sentTexts) saved(text string) {
	sum := exactly(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, texts := range s.changes {
		delete(texts, sum)
	}
}
