package upkeep

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

var runners = map[string]string{"npm": "package.json", "yarn": "package.json", "pnpm": "package.json", "bun": "package.json", "make": "makefile", "just": "justfile"}

// script returns the file that defines a command such as "npm run build" or "make test", if one does.
func (s *sources) script(p *page, command string) sourceFile {
	args := slices.DeleteFunc(strings.Fields(command), func(arg string) bool { return arg == "$" || arg == "run" })
	if len(args) != 2 || runners[args[0]] == "" {
		return sourceFile{}
	}
	return s.find(p, args[1:], func(f sourceFile) bool {
		return strings.EqualFold(path.Base(f.path), runners[args[0]]) && (strings.Contains(f.text, `"`+args[1]+`":`) || strings.Contains("\n"+f.text, "\n"+args[1]+":"))
	})
}

const treeDrawing = "│├└─┬┣┗┃━|`+-\\ \t\u00a0"

// codeBlock reads each line as an entry in a drawing of the tree, a script to run, or part of an excerpt.
func (s *sources) codeBlock(p *page, block source.Span) (all []statement) {
	type level struct {
		indent int
		dir    string
	}
	above := []level{{-1, "."}, {-1, path.Dir(p.Path)}}
	rest := map[int]string{} // the lines that are neither paths nor scripts
	for _, line := range prose.Lines(p.doc.Text, block) {
		written := line.In(p.doc.Text)
		flat := strings.Join(strings.Fields(written), " ")
		if len(tokens(flat, "")) == 0 {
			continue
		}
		code, comment := cutComment(flat)
		st := statement{span: line, words: prose.Split(comment)}
		entry := strings.TrimLeft(written, treeDrawing)
		indent := utf8.RuneCountInString(written[:len(written)-len(entry)])
		above = slices.DeleteFunc(above, func(l level) bool { return l.indent >= indent })
		name, gloss, _ := strings.Cut(strings.TrimLeft(code, treeDrawing), " ")
		drawn := gloss == "" || strings.HasPrefix(entry, name+"  ") || strings.HasSuffix(name, "/") || strings.ContainsAny(written, "├└")
		if file, ok := s.locate(name, above[len(above)-1].dir, path.Dir(p.Path), "."); ok && drawn {
			st.words = prose.Split(gloss + " " + comment)
			if above = append(above, level{indent, file}); len(st.words) <= maxGloss {
				st.source, st.kind = file, fromTree
			}
		} else if len(all) == 0 && strings.HasSuffix(flat, "/") {
			st.frames = true // the name of the checkout
		} else if !st.restates(s.script(p, code)) && len(rest) < maxExcerpt {
			rest[len(all)] = flat
		}
		all = append(all, st)
	}
	from := s.excerptOf(p, slices.Collect(maps.Values(rest)))
	for i, line := range rest {
		if code, _ := cutComment(line); hasWhole(from.text, cmp.Or(code, line)) {
			all[i].copied = all[i].restates(from) && hasWhole(from.text, line)
		}
	}
	return all
}

// excerptOf returns the file that has most of some lines of code. An example whose lines are each
// in a different file restates none of them.
func (s *sources) excerptOf(p *page, lines []string) (best sourceFile) {
	for i, line := range lines {
		code, _ := cutComment(line)
		lines[i] = cmp.Or(code, line)
	}
	slices.SortFunc(lines, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	const probes = 5 // the longest lines are the likeliest to be in one file alone
	most := len(lines) / 2
	for _, line := range lines[:min(len(lines), probes)] {
		if len(line) <= minCopied {
			break
		}
		f, n := s.find(p, []string{line}, nil), 0
		for _, other := range lines {
			if hasWhole(f.text, other) {
				n++
			}
		}
		if n > most {
			best, most = f, n
		}
	}
	return best
}

func cutComment(line string) (code, comment string) {
	for _, mark := range []string{" # ", " // ", " <- ", " ← "} {
		if code, comment, ok := strings.Cut(" "+line, mark); ok {
			return strings.TrimSpace(code), comment
		}
	}
	return line, ""
}
