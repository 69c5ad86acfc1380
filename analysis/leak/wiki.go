package leak

import (
	"strings"

	"declog/analysis/internal/prose"
	"declog/index/markdown"
	"declog/index/source"
)

// A Wiki is the sentences of a wiki's pages. The zero value has none.
type Wiki struct{ sentences []wikiSentence }

type wikiSentence struct {
	key, path string
	line      int
}

// Add takes in a page. One that cannot be parsed adds nothing.
func (w *Wiki) Add(path, text string) {
	doc, _ := markdown.Parse(path, text)
	lines := source.NewFileMapper(text, source.Bytes)
	for _, s := range prose.Sentences(doc) {
		w.sentences = append(w.sentences, wikiSentence{s.Words.Key(), path, lines.Position(s.Span.Start).Line + 1})
	}
}

// Find returns where the wiki has a leak's sentence, word for word. A near match will not do:
// the one word that differs may be the price, or "not".
func (w *Wiki) Find(l Leak) (path string, line int, found bool) {
	for _, s := range w.sentences {
		if l.key != "" && strings.Contains(s.key, l.key) {
			return s.path, s.line, true
		}
	}
	return "", 0, false
}
