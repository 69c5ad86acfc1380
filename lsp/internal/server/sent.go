package server

import (
	"slices"
	"sync"

	"declog/analysis/edit"
)

// sentEdits remembers the last changes that were handed to the client and span more than one file.
// Applying one makes a client send requests that it would send for the user's own doing, and those must add nothing.
type sentEdits struct {
	mu      sync.Mutex
	changes []sentEdit
}

type sentEdit struct {
	moves map[string]string // by path on disk
	texts map[string]uint64 // the fingerprint of each edited file's new text, by its old path on disk
}

const maxSentEdits = 64

func (s *sentEdits) add(f *folder, change edit.Change) {
	sent := sentEdit{moves: map[string]string{}, texts: map[string]uint64{}}
	for _, file := range change.Files {
		if file.NewPath != file.Path {
			sent.moves[f.abs(file.Path)] = f.abs(file.NewPath)
		}
		if len(file.Edits) > 0 {
			sent.texts[f.abs(file.Path)] = fingerprint(file.After())
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes = append(s.changes[max(0, len(s.changes)-maxSentEdits+1):], sent)
}

// wrote reports whether a text is exactly as one of the changes leaves a file.
func (s *sentEdits) wrote(text string) bool {
	sum := fingerprint(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sent := range s.changes {
		for _, written := range sent.texts {
			if written == sum {
				return true
			}
		}
	}
	return false
}

// moved reports whether a move belongs to a change whose text edits the client has made. A change
// that was only offered does not count: the user may then move the file by hand.
func (s *sentEdits) moved(f *folder, from, to string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.changes, func(sent sentEdit) bool {
		if sent.moves[f.abs(from)] != f.abs(to) {
			return false
		}
		for abs, written := range sent.texts {
			file, _ := relative(f.options.Root, abs)
			if doc := f.document(file); doc != nil && fingerprint(doc.text) == written {
				return true
			}
			if saved, _ := f.savedFingerprint(file); saved == written {
				return true
			}
		}
		return false
	})
}
