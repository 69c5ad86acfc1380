package index

import (
	"iter"

	"declog/index/markdown"
)

// LinksSpelling yields, in no order, the links with a fragment whose first number, or that of their text, is one of some.
func (s Snapshot) LinksSpelling(numbers map[int]bool) iter.Seq2[*File, *markdown.Link] {
	return func(yield func(*File, *markdown.Link) bool) {
		for f := range s.state.spellersOf(numbers) {
			for l, n := range f.spelledNumbers {
				if numbers[n] && !yield(f, l) {
					return
				}
			}
		}
	}
}

func (s *state) spellersOf(numbers map[int]bool) (files set[*File]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := &s.byContent
	if m.spellers == nil {
		m.spellers = multimap[int, *File]{}
		for _, f := range s.files {
			m.updateSpellers(f, present)
		}
	}
	for n := range numbers {
		for _, f := range m.spellers[n] {
			files.update(f, present)
		}
	}
	return files
}

func (m *contentMaps) updateSpellers(f *File, is presence) {
	for _, n := range f.spelledNumbers {
		m.spellers.update(n, f, is)
	}
}

// spelledNumbers yields each link that has a fragment with the first number in that, and in its text if that differs.
func (f *File) spelledNumbers(yield func(*markdown.Link, int) bool) {
	for i := range f.Links {
		if l := &f.Links[i]; l.Fragment != "" {
			inFragment, inText := firstNumber(l.Fragment), firstNumber(l.Text)
			if !yield(l, inFragment) || inText != inFragment && !yield(l, inText) {
				return
			}
		}
	}
}

// firstNumber returns the value of the first digits in a text, or 0.
func firstNumber(text string) (n int) {
	for i := range len(text) {
		if digit := text[i] - '0'; digit <= 9 {
			n = 10*n + int(digit)
		} else if n > 0 {
			break
		}
	}
	return n
}
