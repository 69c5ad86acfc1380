// Package leak finds business rules in a repository's prose, which belong in the team's wiki.
package leak

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/config"
	"declog/index/markdown"
	"declog/index/source"
)

// RuleName is the rule that shows leaks in an editor. Its declog-ignore comments silence the audit too.
const RuleName = "policy-leak"

// OutsideAllowlist is the signal of a file that may not live outside the wiki, whatever it says.
const OutsideAllowlist = "outside-allowlist"

// Confidence is how likely it is that a passage is business content.
type Confidence uint8

// The degrees of confidence.
const (
	Low Confidence = iota + 1
	Medium
	High
)

func (c Confidence) String() string {
	return [...]string{Low: "low", Medium: "medium", High: "high"}[c]
}

// Content says what a file is about.
type Content string

// The kinds of content.
const (
	Technical Content = "technical"
	Mixed     Content = "mixed"
	Business  Content = "business"
)

// A Leak is a passage that may belong in the wiki.
type Leak struct {
	Signal     string
	Confidence Confidence
	Span       source.Span // the sentence
	Match      source.Span // the words that gave it away
	Silenced   bool        // by a declog-ignore comment

	key string
}

// A Page is what the audit makes of one file.
type Page struct {
	Text      string
	Content   Content
	Sensitive bool
	Leaks     []Leak // in text order
}

// An Auditor holds a project's terms and its boundary with the wiki.
type Auditor struct {
	snapshot index.Snapshot
	boundary config.Boundary
	signals  []signal
	allowed  prose.Phrases
}

// NewAuditor returns an auditor in which the project's own terms replace the built-in ones.
func NewAuditor(s index.Snapshot, boundary config.Boundary) *Auditor {
	own := s.Config().Leaks
	a := &Auditor{snapshot: s, boundary: boundary, signals: slices.Clone(builtIn()), allowed: prose.Literal(own.Allow)}
	for i, sig := range a.signals {
		if terms, ok := own.Terms[sig.name]; ok {
			a.signals[i] = signal{name: sig.name, certain: prose.Literal(terms)}
		}
	}
	return a
}

// Read audits a markdown file. An error is the reason to skip it.
func (a *Auditor) Read(f *index.File) (Page, error) {
	switch {
	case a.boundary.InWiki(f.Path):
		return Page{}, errors.New("in the wiki")
	case f.Template:
		return Page{}, errors.New("a template")
	}
	doc, err := a.snapshot.Document(f)
	if err != nil {
		return Page{}, err
	}
	if _, generated := prose.Generated(doc); generated {
		return Page{}, errors.New("generated")
	}
	page := Page{Text: doc.Text, Sensitive: a.boundary.IsSensitive(f.Path)}
	sentences := prose.Sentences(doc)
	for _, s := range sentences {
		if l := a.judge(s, page.Sensitive); l.Confidence > 0 && !a.pointsToWiki(doc, s) {
			l.Span, l.key = s.Span, s.Words.Key()
			page.Leaks = append(page.Leaks, l)
		}
	}
	page.Content = contentOf(doc, sentences, page.Leaks)
	if !a.boundary.Allows(f.Path) {
		first := source.Line(doc.Text, 0)
		page.Leaks = slices.Insert(page.Leaks, 0, Leak{Signal: OutsideAllowlist, Confidence: High, Span: first, Match: source.At(first.Start)})
	}
	for i := range page.Leaks {
		page.Leaks[i].Silenced = silenced(doc, page.Leaks[i].Excerpt(doc.Text).Start)
	}
	return page, nil
}

// judge returns the likeliest signal in a sentence, or a leak with no confidence.
func (a *Auditor) judge(s prose.Sentence, sensitive bool) (best Leak) {
	// A title only announces its subject, unless it gives the price as well.
	if s.Title && !s.Words.Has(prose.Money) {
		return best
	}
	s.Words = a.allowed.Remove(s.Words)
	for _, sig := range a.signals {
		match, confidence := sig.find(s)
		if sensitive && match.Len() > 0 {
			confidence = min(confidence+1, High)
		}
		if confidence > best.Confidence {
			best = Leak{Signal: sig.name, Confidence: confidence, Match: match}
		}
	}
	return best
}

// find returns where a sentence shows the signal. A topic with no cue has a place, but no confidence.
func (sig signal) find(s prose.Sentence) (source.Span, Confidence) {
	if sig.unless.In(s.Words) && !namesBuyer().In(s.Words) {
		return source.Span{}, 0
	}
	if match, ok := sig.certain.Find(s.Words); ok {
		return match, High
	}
	topic, onTopic := sig.topic.Find(s.Words)
	inSection := !s.Words.Has(prose.Code) && slices.ContainsFunc(s.Under[max(len(s.Under)-2, 0):], sig.section.In)
	for cue := range sig.cue.All(s.Words) {
		switch {
		case onTopic && !topic.Covers(cue):
			return topic, Medium
		case !onTopic && inSection:
			return cue, Low
		}
	}
	if onTopic && inSection && s.Words.Has(prose.Money, prose.Percent) {
		return topic, Medium
	}
	return topic, 0
}

// pointsToWiki reports whether a sentence is the cross-reference that the audit asks for.
func (a *Auditor) pointsToWiki(doc *markdown.Document, s prose.Sentence) bool {
	if s.Words.Has(prose.Money, prose.Percent, prose.Number) {
		return false
	}
	return strings.Contains(s.Words.Key(), " wiki ") || slices.ContainsFunc(doc.LinksIn(s.Span), func(l markdown.Link) bool {
		return l.Local() && a.boundary.InWiki(a.snapshot.Follow(&l)) || strings.Contains(l.Target, "wiki") && !strings.Contains(l.Target, "wikipedia")
	})
}

// contentOf calls a file business when it has no code, and at least half of its prose is in blocks that leak.
func contentOf(doc *markdown.Document, sentences []prose.Sentence, leaks []Leak) Content {
	if len(leaks) == 0 {
		return Technical
	}
	leaking := map[int]bool{}
	blockOf := func(span source.Span) int { return doc.BlocksIn(span)[0].Span.Start }
	for _, l := range leaks {
		leaking[blockOf(l.Span)] = true
	}
	business, total := 0, 0
	for _, s := range sentences {
		if s.Title {
			continue
		}
		if total += len(s.Words); leaking[blockOf(s.Span)] {
			business += len(s.Words)
		}
	}
	if 2*business < total || len(doc.CodeSpans) > 0 || slices.ContainsFunc(doc.Blocks, func(b markdown.Block) bool { return b.Kind == markdown.Code }) {
		return Mixed
	}
	return Business
}

func silenced(doc *markdown.Document, offset int) bool {
	return slices.ContainsFunc(doc.Ignores, func(ignore markdown.Ignore) bool {
		return ignore.Covers.Touches(offset) &&
			(len(ignore.Rules) == 0 || slices.ContainsFunc(ignore.Rules, func(name string) bool { return config.RuleName(name) == RuleName }))
	})
}

// maxExcerpt is how many bytes an excerpt keeps on each side of the match.
const maxExcerpt = 240

// Excerpt returns the part of a leak's sentence that is on the line where its match ends.
func (l Leak) Excerpt(text string) source.Span {
	near := source.Range(max(l.Span.Start, l.Match.Start-maxExcerpt), min(l.Span.End, l.Match.End+maxExcerpt))
	span := source.Line(near.In(text), l.Match.End-near.Start).Shift(near.Start)
	for span.Start < span.End && !utf8.RuneStart(text[span.Start]) {
		span.Start++
	}
	for span.End < len(text) && !utf8.RuneStart(text[span.End]) {
		span.End++
	}
	return span.Trim(text)
}

// Sentence returns the whole of a leak's sentence, on one line.
func (l Leak) Sentence(text string) string {
	return prose.Clip(prose.Flat(l.Span.In(text)), 4*maxExcerpt)
}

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
