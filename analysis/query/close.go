package query

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"declog/analysis/internal/fulltext"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
)

// Close is a record that a new one may bear on.
type Close struct {
	Record
	// May is what the new one may do to it: "supersede or amend", "resolve" or "reverse".
	May  string
	Line int
}

func (c Close) String() string {
	return fmt.Sprintf("the new record may %s %s %q (%s)", c.May, c.ID, c.Title, c.Location.Path)
}

const maxClose = 3

// Close returns the few decisions in force, open questions and rejections that are about what a title is, the closest first.
// It leaves out the records that are known to bear on it.
func (x *Searcher) Close(s index.Snapshot, title string, known ...*index.Record) (found []Close) {
	if title = topic(title); strings.TrimSpace(title) == "" {
		return nil
	}
	hits := x.Search(s, title, Filter{})
	best := slices.DeleteFunc(hits.Records[:min(len(hits.Records), shown)], func(r *index.Record) bool { return slices.Contains(known, r) })
	sharers := 0
	for _, r := range best {
		if shared, _ := overlap(title, topic(r.Title)); shared > 0 {
			sharers++
		}
	}
	for _, r := range best {
		may := bearing(s, r)
		if may == "" || len(found) == maxClose {
			continue
		}
		shared, own := overlap(title, topic(r.Title))
		_, other := overlap(topic(r.Title), title)
		// One word makes "Use Kafka for events" close to "Use NATS for events", unless many titles have it.
		alike := shared >= math.Sqrt(own*other)/2 && (shared >= 2 || shared >= 1 && sharers <= 2)
		// "Store orders in MySQL" is close to a record that decides to "store orders in Postgres".
		decided, _ := overlap(title, r.Title+" "+hits.reader.Summary(r))
		if alike || decided >= 2 && decided >= own*2/3 {
			found = append(found, Close{Describe(s, r), may, navigate.NewLines(s).Line(r.Location())})
		}
	}
	return found
}

func bearing(s index.Snapshot, r *index.Record) string {
	switch {
	case len(s.Successors(r)) > 0:
	case r.MayBind():
		return "supersede or amend"
	case r.Kind() == record.Question && r.State() == record.Open:
		return "resolve"
	case navigate.IsRejected(r):
		return "reverse"
	}
	return ""
}

var choosing = lazy.Regexp(`(?i)\b(?:use[sd]?|using|adopt(?:ion)?|choose)\b`)

// topic returns a title without the verbs that any decision may have.
func topic(title string) string { return choosing().ReplaceAllString(title, "") }

// overlap counts the words of a title, and those of them that a passage has.
func overlap(title, passage string) (shared, all float64) {
	var lexicon fulltext.Lexicon
	lexicon.Counter().Body(title+" "+passage, 1)
	q := lexicon.Parse(title)
	shared, _ = q.Match(passage)
	all, _ = q.Match(title)
	return shared, all
}
