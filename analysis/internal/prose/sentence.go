// Package prose handles English: it reads a document as sentences of words, finds phrases in them, and words a count.
package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// A Sentence is a sentence, a heading or a row of a table.
type Sentence struct {
	Span  source.Span
	Words Words
	Title bool    // a heading, or the header of a table
	Item  bool    // in a list or a table
	Under []Words // the titles above it, outermost first
}

// Sentences returns what a reader sees of a document, outside its code blocks.
func Sentences(doc *markdown.Document) []Sentence {
	return sentences(doc, source.Range(0, len(doc.Text)), true)
}

// Skim is Sentences for the blocks that overlap a span. It is quicker, and gives only titles their Words.
func Skim(doc *markdown.Document, within source.Span) []Sentence {
	return sentences(doc, within, false)
}

func sentences(doc *markdown.Document, within source.Span, withWords bool) (all []Sentence) {
	seen := visible(doc, within)
	var titles []Words
	var levels []int
	add := func(span source.Span, s Sentence) Words {
		if s.Span = span.Trim(doc.Text); withWords || s.Title {
			s.Words = split(doc.Text, seen, span)
		}
		if len(s.Words) > 0 || !withWords && strings.ContainsFunc(span.In(seen), func(r rune) bool { return r == codeByte || isWordRune(r) }) {
			all = append(all, s)
		}
		return s.Words
	}
	for _, b := range doc.BlocksIn(within) {
		switch b.Kind {
		case markdown.HeadingBlock:
			h := doc.Headings[b.Heading]
			outer, _ := slices.BinarySearch(levels, h.Level)
			title := add(h.TextSpan, Sentence{Title: true, Under: titles[:outer]})
			titles, levels = append(titles[:outer:outer], title), append(levels[:outer], h.Level)
		case markdown.Table:
			under := append(slices.Clip(titles), add(b.Rows[0].Span, Sentence{Title: true, Under: titles}))
			for _, row := range b.Rows[1:] {
				add(row.Span, Sentence{Item: true, Under: under})
			}
		case markdown.Paragraph:
			for _, span := range cut(doc, seen, b.Lines) {
				add(span, Sentence{Item: b.Depth > 0, Under: titles})
			}
		case markdown.HTML:
			if !verbatimHTML().MatchString(b.Span.In(doc.Text)) {
				for _, line := range Lines(doc.Text, b.Span) {
					add(line, Sentence{Under: titles})
				}
			}
		}
	}
	return all
}

// Lines returns the lines of a span that are not blank.
func Lines(text string, span source.Span) (lines []source.Span) {
	for at := span.Start; at < span.End; at = source.NextLine(text, at) {
		if line := source.Line(text, at); line.Trim(text).Len() > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

var (
	// As one pattern these would be many times slower, with no first letter to search for.
	tag          = lazy.Regexp(`</?[a-zA-Z][^<>]*>`)
	entity       = lazy.Regexp(`&[a-z]+;`)
	verbatimHTML = lazy.Regexp(`(?i)^\s*<(pre|script|style|code)\b`)
)

// codeByte stands for each byte of a code span.
const codeByte = 0

// visible returns the text with the markup in a span blanked out. Offsets do not move.
func visible(doc *markdown.Document, within source.Span) string {
	seen := []byte(doc.Text)
	fill := func(span source.Span, with byte) {
		for i := span.Start; i < span.End; i++ {
			seen[i] = with
		}
	}
	for _, span := range doc.CodeSpans {
		fill(span, codeByte)
	}
	for _, span := range doc.Comments {
		fill(span, ' ')
	}
	for _, l := range doc.Links {
		if l.Image {
			fill(l.Span, ' ')
		} else if l.TextSpan.Len() > 0 && l.Span.Covers(l.TextSpan) {
			fill(source.Range(l.TextSpan.End, l.Span.End), ' ')
		}
	}
	for _, markup := range []*regexp.Regexp{tag(), entity()} {
		for _, m := range markup.FindAllIndex(seen[within.Start:within.End], -1) {
			fill(source.Range(m[0], m[1]).Shift(within.Start), ' ')
		}
	}
	return string(seen)
}

// cut divides the lines of a paragraph into sentences.
func cut(doc *markdown.Document, seen string, lines []source.Span) (spans []source.Span) {
	start := -1
	for n, line := range lines {
		if start < 0 {
			start = line.Start
		}
		next := ""
		if n+1 < len(lines) {
			next = lines[n+1].In(seen)
		}
		for i := line.Start + 1; i < line.End; i++ {
			if seen[i] == ' ' && i > start && endsSentence(seen[start:i], seen[i+1:line.End]) && !doc.InLink(i) {
				spans, start = append(spans, source.Range(start, i)), i+1
			}
		}
		// A line that opens in bold is a field of its own.
		_, broken := slices.BinarySearch(doc.HardBreak, source.Line(doc.Text, line.End).End)
		if n+1 == len(lines) || broken || strings.HasPrefix(next, "**") && strings.Contains(next, ":") || endsSentence(seen[start:line.End], next) {
			spans, start = append(spans, source.Range(start, line.End)), -1
		}
	}
	return spans
}

func endsSentence(before, after string) bool {
	before = strings.TrimRight(before, `*_"')”`)
	if before == "" || !strings.Contains(".!?", before[len(before)-1:]) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(after)
	last := strings.ToLower(before[strings.LastIndexAny(before, " \r\n(")+1:])
	return !unicode.IsLower(next) && !slices.Contains([]string{"e.g.", "i.e.", "vs.", "cf.", "approx.", "incl."}, last)
}

// CommentSentences returns the sentences of the comments that have lines of their own in a source file.
func CommentSentences(text string) (spans []source.Span) {
	open := false
	for at := source.Start(text); at < len(text); at = source.NextLine(text, at) {
		line := source.Line(text, at).Trim(text)
		body := source.Range(line.End-len(strings.TrimLeft(line.In(text), "/#*;-")), line.End)
		if body == line || body.Len() == 0 {
			open = false
			continue
		}
		for start := body.Start; start < body.End; {
			end := body.End
			if n := strings.Index(text[start:end], ". "); n >= 0 {
				end = start + n + 1
			}
			if open {
				spans[len(spans)-1].End = end
			} else {
				spans = append(spans, source.Range(start, end))
			}
			open, start = !endsSentence(text[start:end], strings.TrimSpace(text[end:body.End])), end
		}
	}
	return spans
}
