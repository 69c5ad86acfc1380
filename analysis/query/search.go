package query

import (
	"context"
	"slices"
	"strings"
	"sync"

	"declog/analysis/internal/fulltext"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/parallel"
	"declog/index/record"
	"declog/index/source"
)

// SearchNames returns the records that words name, and then those whose id or title has them all. It reads no file.
func SearchNames(s index.Snapshot, words string, f Filter) []*index.Record {
	named, wanted := navigate.Called(s, words), strings.Fields(strings.ToLower(words))
	others := slices.DeleteFunc(s.Records(), func(r *index.Record) bool { return !navigate.Matches(r, wanted) || slices.Contains(named, r) })
	return f.apply(s, slices.Concat(named, others))
}

// A Searcher ranks records by their text. It remembers their words, so that only the first search
// reads every file. Its zero value is ready, and it is safe for concurrent use.
type Searcher struct {
	mu      sync.Mutex
	lexicon fulltext.Lexicon
	bags    map[version]*fulltext.Bag
	last    corpus
}

// A corpus is what every search of some records needs. It holds until one of them is read again.
type corpus struct {
	records []*index.Record
	bags    []*fulltext.Bag
	states  []record.State
	heirs   [][]*index.Record
}

// A version is a record's text, wherever and whenever it was read.
type version struct {
	digest uint64
	span   source.Span
	title  string
}

func versionOf(r *index.Record) version { return version{r.File.Digest(), r.Span, r.Title} }

// A Hit is a record that a search found.
type Hit struct {
	Record
	// Summary is the sentence that decides.
	Summary string
	// Snippet is the passage that matches best, and Marks are the matching words in it.
	Snippet string
	Marks   []source.Span
	// Via is the id of the ended record that has the passage, if this one was found as its successor.
	Via string
}

// Results are the records that a search found, best first. They are valid as long as its snapshot.
type Results struct {
	Records []*index.Record

	reader *Reader
	query  *fulltext.Query
	via    map[*index.Record]*index.Record
}

// Hit describes one of the results. It parses the record's file, so ask only for those that are shown.
func (rs Results) Hit(r *index.Record) Hit {
	hit := Hit{Record: InFull(rs.reader.snapshot, r), Summary: rs.reader.Summary(r)}
	if earlier := rs.via[r]; earlier != nil {
		r, hit.Via = earlier, earlier.Label
	}
	if rs.query != nil {
		if hit.Snippet = rs.reader.snippet(r, rs.query); hit.Via == "" && hit.Snippet != r.Title && strings.Contains(hit.Summary, hit.Snippet) {
			hit.Snippet = hit.Summary
		}
		_, hit.Marks = rs.query.Match(hit.Snippet)
	}
	return hit
}

// shown is how many hits every front end shows by default.
const shown = 10

// reread is how many of the best matches are read again, to see whether their words make phrases.
const reread = 20

// Search returns the records that words name, and then those that match them. With no words,
// it lists them all, and is ready for the next search.
func (x *Searcher) Search(s index.Snapshot, words string, f Filter) Results {
	results := Results{reader: NewReader(s)}
	records := s.Records()
	c := x.prepare(s, records)
	if strings.TrimSpace(words) == "" {
		results.Records = f.apply(s, records)
		return results
	}
	results.query = x.lexicon.Parse(words)
	matches := make([]match, 0, len(records))
	for i, score := range results.query.Rank(c.bags) {
		if score.Value > 0 {
			matches = append(matches, match{record: records[i], Score: score, order: i, state: c.states[i]})
		}
	}
	if results.query.HasPairs() {
		for _, m := range best(matches, reread) {
			if text, err := s.Text(m.record.File.Path); err == nil {
				m.Value += results.query.Nearness(m.record.Span.In(text))
			}
		}
	}
	matches = weigh(s, c, matches)
	slices.SortFunc(matches, byValue)
	named := navigate.Called(s, words)
	results.Records, results.via = append(make([]*index.Record, 0, len(matches)), named...), map[*index.Record]*index.Record{}
	for _, m := range matches {
		if !slices.Contains(named, m.record) {
			if results.Records = append(results.Records, m.record); m.via != nil {
				results.via[m.record] = m.via
			}
		}
	}
	results.Records = f.apply(s, results.Records)
	results.reader.prepare(results.Records[:min(len(results.Records), shown)])
	return results
}

func (x *Searcher) prepare(s index.Snapshot, records []*index.Record) corpus {
	x.mu.Lock()
	defer x.mu.Unlock()
	if slices.Equal(records, x.last.records) {
		return x.last
	}
	c := corpus{records: slices.Clone(records)}
	var whole bool
	jobs := []func(){func() { c.bags, whole = x.count(s, records) }, func() { c.states, c.heirs = statesAndHeirs(s, records) }}
	if parallel.Each(context.Background(), len(jobs), func(i int) { jobs[i]() }); whole {
		x.last = c
	}
	return c
}

// count returns the words of each record, and whether all could be read. It forgets those of the records that are gone.
func (x *Searcher) count(s index.Snapshot, records []*index.Record) (bags []*fulltext.Bag, whole bool) {
	bags, unread := make([]*fulltext.Bag, len(records)), map[*index.File][]int{}
	var files []*index.File
	for i, r := range records {
		if bags[i] = x.bags[versionOf(r)]; bags[i] == nil {
			if unread[r.File] = append(unread[r.File], i); len(unread[r.File]) == 1 {
				files = append(files, r.File)
			}
		}
	}
	if files == nil {
		return bags, true
	}
	stale := make([]bool, len(records))
	counters := sync.Pool{New: func() any { return x.lexicon.Counter() }}
	parallel.Each(context.Background(), len(files), func(n int) {
		counter := counters.Get().(*fulltext.Counter)
		text, err := s.Text(files[n].Path)
		for _, i := range unread[files[n]] {
			// A file that changed meanwhile is found by its titles until it is read again.
			if stale[i] = err != nil; err == nil {
				countBody(counter, records[i], text)
			}
			counter.Name(records[i].Title + " " + strings.Join(records[i].Tags, " "))
			bags[i] = counter.Bag()
		}
		counters.Put(counter)
	})
	x.bags = make(map[version]*fulltext.Bag, len(records))
	for i, r := range records {
		if !stale[i] {
			x.bags[versionOf(r)] = bags[i]
		}
	}
	return bags, !slices.Contains(stale, true)
}

// decisionWeight is how many words elsewhere in a record a word of its Decision is worth.
const decisionWeight = 2

// countBody counts a record's text, less its comments and the destinations of its links.
func countBody(counter *fulltext.Counter, r *index.Record, text string) {
	decision := gistOf(r)
	count := func(span source.Span) {
		from, to := min(max(decision.Start, span.Start), span.End), min(max(decision.End, span.Start), span.End)
		counter.Body(text[span.Start:from], 1)
		counter.Body(text[from:to], decisionWeight)
		counter.Body(text[to:span.End], 1)
	}
	var hidden []source.Span
	for _, l := range r.File.LinksIn(r.Span) {
		if r.Span.Covers(l.Dest) {
			hidden = append(hidden, l.Dest)
		}
	}
	for at := r.Span.Start; ; {
		before, rest, opens := strings.Cut(text[at:r.Span.End], "<!--")
		comment, _, closes := strings.Cut(rest, "-->")
		if !opens || !closes {
			break
		}
		start := at + len(before)
		at = start + len("<!--") + len(comment)
		hidden = append(hidden, source.Range(start, at))
	}
	slices.SortFunc(hidden, func(a, b source.Span) int { return a.Start - b.Start })
	at := r.Span.Start
	for _, span := range append(hidden, source.At(r.Span.End)) {
		count(source.Range(at, max(at, span.Start)))
		at = max(at, span.End)
	}
	counter.Body(r.Label, 1)
}
