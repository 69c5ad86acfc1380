package fulltext

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"declog/index/source"
)

// A Query is the words that are looked for.
type Query struct {
	counter *Counter
	needs   []need
}

// A need is one word of a query, with the terms that meet it.
type need struct {
	exact  []term // its own, if any text has it, and what it makes with a neighbour
	longer []term // of the words that it begins
	weight float64
}

const (
	maxNeeds  = 64 // one for each bit of Score.Met
	maxLonger = 12
	// A word that only begins as asked, or is only a part of what was asked, counts for this much.
	nearWeight = 0.4
)

// Parse reads a query. Call it once the texts are counted.
func (l *Lexicon) Parse(text string) *Query {
	q, words := &Query{counter: l.Counter()}, queryWords(text)
	l.mu.Lock()
	defer l.mu.Unlock()
	asked := map[string]bool{}
	add := func(word string, weight float64, joined ...string) {
		if asked[stem(word)] || len(q.needs) == maxNeeds {
			return
		}
		asked[stem(word)] = true
		n := need{weight: weight}
		for _, spelling := range append(joined, word) {
			if t, ok := l.stems[stem(spelling)]; ok {
				n.exact = append(n.exact, t)
			}
		}
		// "auth" finds "authentication", but "log" finds "logic" only if nothing is about logs.
		if length := utf8.RuneCountInString(word); weight == 1 && (length > 3 || length > 1 && n.exact == nil) {
			n.longer = slices.DeleteFunc(l.completions(word), func(t term) bool { return slices.Contains(n.exact, t) })
		}
		q.needs = append(q.needs, n)
	}
	hasTopic := slices.ContainsFunc(words, func(word string) bool { return !isFiller(fold(word)) })
	for i, word := range words {
		if hasTopic && isFiller(fold(word)) && (len(word) == 1 || word != strings.ToUpper(word)) {
			continue
		}
		// "multi arch" finds "multiarch".
		var joined []string
		if i > 0 {
			joined = append(joined, fold(words[i-1]+word))
		}
		if i+1 < len(words) {
			joined = append(joined, fold(word+words[i+1]))
		}
		add(fold(word), 1, joined...)
		for _, part := range parts(word) {
			if _, known := l.stems[stem(fold(word))]; !known && !isFiller(fold(part)) {
				add(fold(part), nearWeight)
			}
		}
	}
	return q
}

// queryWords returns a query's tokens, less the single characters of which it has a pair.
func queryWords(text string) (words []string) {
	spans := slices.Collect(tokens(text))
	for i, span := range spans {
		if (i == 0 || !spans[i-1].Covers(span)) && (i+1 == len(spans) || !spans[i+1].Covers(span)) {
			words = append(words, span.In(text))
		}
	}
	return words
}

// completions returns the terms of the shortest words that begin with a prefix.
func (l *Lexicon) completions(prefix string) (terms []term) {
	var words []string
	for word := range maps.Keys(l.words) {
		if strings.HasPrefix(word, prefix) {
			words = append(words, word)
		}
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	for _, word := range words {
		if t := l.words[word]; len(terms) < maxLonger && !slices.Contains(terms, t) {
			terms = append(terms, t)
		}
	}
	return terms
}

// A Score is how well a text matches.
type Score struct {
	Value float64 // 0 if it does not
	Met   uint64  // has a bit for each word of the query that it has
}

// The usual constants of BM25, and what a word in a name is worth beside a body that is full of it.
const (
	saturation = 1.2
	lengthBias = 0.75
	nameWeight = 2.0
)

// Rank scores each bag by BM25, on its name and on its body.
// It also teaches the query which of its words are rare, for Match.
func (q *Query) Rank(bags []*Bag) []Score {
	var bodies, names float64
	for _, b := range bags {
		bodies, names = bodies+float64(b.length), names+float64(b.name)
	}
	total := float64(len(bags))
	bm25 := func(count uint16, length int, lengths float64) float64 {
		n := float64(count)
		return n / (n + saturation*(1-lengthBias+lengthBias*float64(length)*total/max(lengths, 1)))
	}
	best := func(b *Bag, terms []term) (value float64) {
		for _, t := range terms {
			if e := b.find(t); e != (entry{}) {
				value = max(value, bm25(e.body, b.length, bodies)+nameWeight*bm25(min(e.name, 1), b.name, names))
			}
		}
		return value
	}
	scores, values := make([]Score, len(bags)), make([]float64, len(bags))
	for bit := range q.needs {
		n, having := &q.needs[bit], 0.0
		for i, b := range bags {
			if values[i] = best(b, n.exact); values[i] > 0 {
				having++
			} else if values[i] = nearWeight * best(b, n.longer); values[i] > 0 {
				having += nearWeight
			}
		}
		n.weight *= math.Log(1 + (total-having+0.5)/(having+0.5))
		for i, value := range values {
			if value > 0 {
				scores[i].Value += n.weight * value
				scores[i].Met |= 1 << bit
			}
		}
	}
	return scores
}

// Nearness returns what to add to the score of a text in which neighbours in the query stand side by side.
// A bag does not keep its words' order, so this is for the few best texts.
func (q *Query) Nearness(text string) (value float64) {
	const reach, pairWeight = 2, 0.25
	pairs, last := make([]float64, len(q.needs)), make([]int, len(q.needs))
	position := reach
	for span := range tokens(text) {
		position++
		for _, t := range q.counter.terms(span.In(text)) {
			for i, n := range q.needs {
				if !slices.Contains(n.exact, t) {
					continue
				}
				if last[i] = position; i > 0 && position-last[i-1] <= reach {
					pairs[i]++
				}
			}
		}
	}
	for i := 1; i < len(pairs); i++ {
		value += pairWeight * (q.needs[i-1].weight + q.needs[i].weight) * pairs[i] / (pairs[i] + saturation)
	}
	return value
}

// HasPairs reports whether the query has more than one word.
func (q *Query) HasPairs() bool { return len(q.needs) > 1 }

// Match returns how much of the query a passage has, and the places where it does.
func (q *Query) Match(passage string) (value float64, marks []source.Span) {
	best := make([]float64, len(q.needs))
	for span := range tokens(passage) {
		for _, t := range q.counter.terms(span.In(passage)) {
			for i, n := range q.needs {
				switch {
				case slices.Contains(n.exact, t):
					best[i] = n.weight
				case slices.Contains(n.longer, t):
					best[i] = max(best[i], nearWeight*n.weight)
				default:
					continue
				}
				if last := len(marks) - 1; last >= 0 && marks[last].End >= span.Start {
					marks[last] = source.Range(min(marks[last].Start, span.Start), max(marks[last].End, span.End))
				} else {
					marks = append(marks, span)
				}
			}
		}
	}
	for _, part := range best {
		value += part
	}
	return value, marks
}
