package upkeep

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/analysis/internal/prose"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A statement is a sentence, a row or a line of code, and what it restates, if anything.
type statement struct {
	span   source.Span
	words  prose.Words // of a line of code, its comment
	source string
	kind   string // of source
	copied bool   // the source has it word for word
	frames bool   // it only introduces the others, or says how they are kept

	names   []string // what may be paths, there today or not
	located bool     // one of them is there
}

// The kinds of source.
const (
	fromTree   = "tree"
	fromConfig = "configuration"
	fromCode   = "code"
)

// maxGloss is how many words may stand beside a name before they say more than the name does.
const maxGloss = 12

func (st *statement) restates(f sourceFile) bool {
	if st.source = f.path; f.path == "" {
		return false
	}
	if st.kind = fromCode; isConfig(f.path) {
		st.kind = fromConfig
	}
	return true
}

// statements returns all that a page says, in text order.
func (a *Auditor) statements(p *page) (all []statement) {
	for _, s := range p.sentences {
		if !s.Title {
			all = append(all, a.sources.sentence(p, s))
		}
	}
	for _, b := range p.doc.Blocks {
		if b.Kind == markdown.Code {
			all = append(all, a.sources.codeBlock(p, b.Span)...)
		}
	}
	slices.SortFunc(all, func(a, b statement) int { return a.span.Start - b.span.Start })
	return all
}

func (s *sources) sentence(p *page, sentence prose.Sentence) statement {
	st, text := statement{span: sentence.Span, words: sentence.Words}, p.doc.Text
	written := prose.Flat(sentence.Span.In(text))
	if regenerates().In(st.words) || rechecks().In(st.words) {
		st.frames = true
		return st
	}
	if len(st.words) >= minCopied {
		if st.copied = st.restates(s.find(p, []string{strings.TrimRight(written, ".")}, nil)); st.copied {
			return st
		}
	}
	paths, names, figures := s.named(p, sentence)
	st.names, st.located = slices.Concat(paths, names), len(paths) > 0
	gloss := len(st.words) - len(paths) - len(names)
	switch {
	case gloss > maxGloss, gloss > maxGloss*2/3 && !sentence.Item:
	case len(names) == 1 && st.restates(s.script(p, names[0])):
	case len(names) > 0:
		st.restates(s.find(p, slices.Concat(names, figures), func(f sourceFile) bool {
			// One common word is in some file of every workspace.
			return slices.ContainsFunc(names, isDistinct) || len(figures) > 0 && isConfig(f.path) && setsOneOf(f.text, figures[0], st.words) ||
				strings.Contains(text, path.Base(f.path)) || isManifest(f.path)
		}))
	case len(figures) > 0:
		st.restates(s.find(p, figures, func(f sourceFile) bool { return isConfig(f.path) && setsOneOf(f.text, figures[0], st.words) }))
	case len(paths) > 0 && (sentence.Item || gloss <= maxGloss/2*len(paths)):
		st.source, st.kind = paths[0], fromTree
	case sentence.Item && len(st.words) <= 2:
		st.restates(s.find(p, []string{strings.ToLower(written)}, func(f sourceFile) bool { return isManifest(f.path) }))
	}
	st.frames = st.source == "" && len(st.words) <= maxGloss && (strings.HasSuffix(written, ":") || introduces().In(st.words))
	return st
}

// minCopied is the fewest words that are not the same by chance.
const minCopied = 6

// named sorts what a sentence names into paths that exist, other names from code, and figures.
func (s *sources) named(p *page, sentence prose.Sentence) (paths, names, figures []string) {
	for _, w := range sentence.Words {
		written := w.Span.In(p.doc.Text)
		switch {
		case p.doc.InLink(w.Span.Start):
		case w.Class == prose.Number || w.Class == "" && unicode.IsDigit(rune(written[0])), w.Class == prose.Code && strings.Trim(w.Stem, "0123456789.") == "":
			figures = append(figures, strings.Trim(written, "`"))
		case w.Class == prose.Code:
			if file, ok := s.locate(w.Stem, path.Dir(p.Path), "."); !ok {
				name, _, _ := strings.Cut(w.Stem, "(")
				names = append(names, name)
			} else if !record.IsMarkdown(file) {
				paths = append(paths, file)
			}
		}
	}
	// Links to documents are a way around, which the tree does not give.
	for _, l := range p.doc.LinksIn(sentence.Span) {
		to := s.snapshot.Follow(&l)
		if exists, _ := s.snapshot.Stat(to); l.Local() && exists && !l.Image && s.snapshot.Page(to) == nil {
			paths = append(paths, to)
		}
	}
	return paths, names, figures
}

func isDistinct(name string) bool {
	return len(name) > 4 && (strings.ContainsAny(name, "_-./ ") || strings.ContainsFunc(name, unicode.IsUpper))
}

func isManifest(file string) bool {
	return slices.Contains(manifestNames, strings.ToLower(path.Base(file)))
}

// setsOneOf reports whether a line of a configuration file has a figure beside one of some words.
func setsOneOf(config, figure string, words prose.Words) bool {
	for line := range strings.Lines(config) {
		if hasWhole(line, figure) && slices.ContainsFunc(words, func(w prose.Word) bool {
			return w.Class != prose.Number && w.Stem != figure && len(w.Stem) > 3 && strings.Contains(strings.ToLower(line), w.Stem)
		}) {
			return true
		}
	}
	return false
}
