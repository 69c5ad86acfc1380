package index

import (
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/record"
)

var indexWords = []string{"index", "list", "overview", "summary", "toc"}

// narrowingWords make a name that of a selection, as in "Notes that led to ADRs".
var narrowingWords = []string{"to", "into", "from", "in", "on", "with", "behind", "that"}

// NamedForDecisions reports whether a heading or a file's name is one such as "Decision log" or "List of ADRs".
func NamedForDecisions(name string) bool {
	words := slices.DeleteFunc(record.Words(strings.ToLower(record.Stem(name))), func(word string) bool { return slices.Contains(indexWords, word) })
	if by := slices.Index(words, "by"); by >= 0 { // "Decisions by status"
		words = words[:by]
	}
	narrows := func(word string) bool { return slices.Contains(narrowingWords, word) }
	return len(words) > 0 && !slices.ContainsFunc(words, narrows) && naming.InLog(strings.Join(words, "-"))
}

// NamedAsFrontPage reports whether a page is named as the index of its folder.
func NamedAsFrontPage(file string) bool { return naming.IsFrontPage(file) }
