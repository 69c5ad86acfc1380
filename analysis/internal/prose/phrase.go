package prose

import (
	"iter"
	"slices"
	"strings"

	"declog/index/source"
)

// Phrases are phrases to look for, filed by first word. A search costs one lookup a word,
// however many there are, which a regular expression cannot promise.
type Phrases map[string][]phrase

// A phrase has the stems or classes that may stand in each place. An empty place is a gap.
type phrase [][]string

const maxGap = 4

// Compile reads phrases with commas between them. In a phrase, a|b is either word,
// ~ is up to four other words, and a Class is any word of that class.
func Compile(list string) Phrases {
	ps := Phrases{}
	for written := range strings.SplitSeq(list, ",") {
		var p phrase
		for place := range strings.FieldsSeq(written) {
			var stems []string
			for word := range strings.SplitSeq(place, "|") {
				if word != "~" {
					stems = append(stems, Stem(word))
				}
			}
			p = append(p, stems)
		}
		ps.add(p)
	}
	return ps
}

// Literal returns phrases that match some terms word for word.
func Literal(terms []string) Phrases {
	ps := Phrases{}
	for _, term := range terms {
		var p phrase
		for _, w := range Split(term) {
			p = append(p, []string{w.Stem})
		}
		ps.add(p)
	}
	return ps
}

func (ps Phrases) add(p phrase) {
	if len(p) > 0 {
		for _, first := range p[0] {
			ps[first] = append(ps[first], p[1:])
		}
	}
}

// All yields each match, from left to right.
func (ps Phrases) All(words Words) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for i, w := range words {
			for _, key := range [...]string{w.Stem, string(w.Class)} {
				for _, rest := range ps[key] {
					if end, ok := rest.match(words, i+1); ok && !yield(source.Range(w.Span.Start, words[end-1].Span.End)) {
						return
					}
				}
			}
		}
	}
}

// Find returns the first match.
func (ps Phrases) Find(words Words) (source.Span, bool) {
	for span := range ps.All(words) {
		return span, true
	}
	return source.Span{}, false
}

// In reports whether there is a match.
func (ps Phrases) In(words Words) bool {
	_, found := ps.Find(words)
	return found
}

// Remove returns the words that are in no match.
func (ps Phrases) Remove(words Words) Words {
	matches := slices.Collect(ps.All(words))
	if matches == nil {
		return words
	}
	return slices.DeleteFunc(slices.Clone(words), func(w Word) bool {
		return slices.ContainsFunc(matches, func(m source.Span) bool { return m.Covers(w.Span) })
	})
}

func (p phrase) match(words Words, at int) (end int, ok bool) {
	switch {
	case len(p) == 0:
		return at, true
	case at >= len(words):
		return 0, false
	case p[0] == nil:
		for skip := 0; skip <= maxGap && !ok; skip++ {
			end, ok = p[1:].match(words, at+skip)
		}
		return end, ok
	case slices.Contains(p[0], words[at].Stem) || slices.Contains(p[0], string(words[at].Class)):
		return p[1:].match(words, at+1)
	}
	return 0, false
}
