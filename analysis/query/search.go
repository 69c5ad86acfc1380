package query

import (
	"math"
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/index"
)

// SearchNames returns the records that words name, and then those whose id or title has them all. It reads no file.
func SearchNames(s index.Snapshot, words string, f Filter) []*index.Record {
	return f.apply(navigate.Search(s, words, math.MaxInt))
}

// Search returns what SearchNames does, and then the records whose text has all the words.
func Search(s index.Snapshot, words string, f Filter) []*index.Record {
	found, named := SearchNames(s, words, f), map[*index.Record]bool{}
	for _, r := range found {
		named[r] = true
	}
	texts, wanted := map[*index.File]string{}, strings.Fields(strings.ToLower(words))
	for _, r := range List(s, f) {
		if named[r] {
			continue
		}
		text, read := texts[r.File]
		if !read {
			text, _ = s.Text(r.File.Path) // a file that changed meanwhile matches nothing
			texts[r.File] = text
		}
		if r.Span.End <= len(text) && hasAll(strings.ToLower(r.Span.In(text)), wanted) {
			found = append(found, r)
		}
	}
	return found
}

func hasAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
