package fulltext

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
)

// A term is the number of a stem in a Lexicon.
type term uint32

// A Lexicon numbers the words of some texts. Its zero value is ready, and it is safe for concurrent use.
type Lexicon struct {
	mu    sync.Mutex
	stems map[string]term
	words map[string]term // folded, but not stemmed
}

func (l *Lexicon) add(token string) term {
	word := strings.Clone(fold(token)) // or it would keep the whole text alive
	stemmed := stem(word)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stems == nil {
		l.stems, l.words = map[string]term{}, map[string]term{}
	}
	t, ok := l.stems[stemmed]
	if !ok {
		t = term(len(l.stems))
		l.stems[stemmed] = t
	}
	if strings.Trim(word, digits) != "" { // 2026 is no start of 20260
		l.words[word] = t
	}
	return t
}

// A Bag is the words of one text, counted.
type Bag struct {
	entries []entry // by term
	length  int     // of its body, in words
	name    int     // the same for its name
}

type entry struct {
	term       term
	body, name uint16
}

// A Counter fills one bag after another. Give each goroutine its own.
type Counter struct {
	lexicon *Lexicon
	known   map[string]known
	recent  [1 << 12]known // in front of the map, whose hashing would be a third of all the work
	counts  []entry        // at the index of their term
	seen    []uint64       // a bit for each term, which puts them in order without sorting
	found   int            // how many of those are set
	bag     Bag
}

// known is a token with its own term, and then those of its parts.
type known struct {
	token string
	terms []term
}

// Counter returns a counter that adds to the lexicon.
func (l *Lexicon) Counter() *Counter { return &Counter{lexicon: l, known: map[string]known{}} }

// Name counts the words of a title or a tag, which say what the whole text is about.
func (c *Counter) Name(text string) { c.bag.name += c.count(text, 0, 1) }

// Body counts each word of a passage as if it stood there weight times.
func (c *Counter) Body(text string, weight int) { c.bag.length += c.count(text, weight, 0) }

func (c *Counter) count(text string, body, name int) (words int) {
	const most = 1<<16 - 1
	for span := range tokens(text) {
		for _, t := range c.terms(span.In(text)) {
			e := &c.counts[t]
			if e.body == 0 && e.name == 0 {
				c.seen[t/64] |= 1 << (t % 64)
				c.found++
			}
			*e = entry{t, uint16(min(int(e.body)+body, most)), uint16(min(int(e.name)+name, most))}
		}
		words++
	}
	return words
}

func (c *Counter) terms(token string) []term {
	n := len(token)
	slot := &c.recent[(uint32(token[0])|uint32(token[n/2])<<8|uint32(token[n-1])<<16|uint32(n)<<24)*0x9E3779B1>>20]
	if slot.token != token {
		*slot = c.lookUp(token)
	}
	return slot.terms
}

func (c *Counter) lookUp(token string) known {
	k, ok := c.known[token]
	if !ok {
		k.token = strings.Clone(token)
		for _, word := range append([]string{token}, parts(token)...) {
			k.terms = append(k.terms, c.lexicon.add(word))
		}
		if lacking := int(slices.Max(k.terms)) + 1 - len(c.counts); lacking > 0 {
			c.counts = append(c.counts, make([]entry, lacking)...)
			c.seen = append(c.seen, make([]uint64, len(c.counts)/64+1-len(c.seen))...)
		}
		c.known[k.token] = k
	}
	return k
}

// Bag returns what was counted since the last call.
func (c *Counter) Bag() *Bag {
	bag := c.bag
	bag.entries = make([]entry, 0, c.found)
	for i, set := range c.seen {
		for ; set != 0; set &= set - 1 {
			t := 64*i + bits.TrailingZeros64(set)
			bag.entries, c.counts[t] = append(bag.entries, c.counts[t]), entry{}
		}
	}
	clear(c.seen)
	c.bag, c.found = Bag{}, 0
	return &bag
}

func (b *Bag) find(t term) entry {
	if i, ok := slices.BinarySearchFunc(b.entries, t, func(e entry, t term) int { return int(e.term) - int(t) }); ok {
		return b.entries[i]
	}
	return entry{}
}
