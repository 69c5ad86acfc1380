package markdown

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// plainSkipper hides the start of each paragraph, up to its first [ or <, from goldmark's inline
// pass, which is most of the cost of a parse. Code spans are all there is to find before that.
// It also hides what follows the last mark that can close anything. It must be the last transformer.
type plainSkipper struct{}

func (plainSkipper) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines := paragraph.Source()
	if next, _ := reader.PeekLine(); len(lines) > 0 && !mayUnderline(next) {
		b := builderOf(pc)
		b.hidden[paragraph] = lines
		paragraph.SetSource(b.marked(lines))
	}
}

// marked returns the part of a paragraph that goldmark's inline pass must read.
func (b *builder) marked(lines []text.Segment) []text.Segment {
	from := b.skipPlain(lines[0].Start, lines[len(lines)-1].Stop)
	for len(lines) > 0 && lines[0].Stop <= from {
		lines = lines[1:]
	}
	to := from
	if len(lines) > 0 {
		to += bytes.LastIndexAny(b.body[from:lines[len(lines)-1].Stop], ")]>`") + 1
	}
	for len(lines) > 0 && lines[len(lines)-1].Start >= to {
		lines = lines[:len(lines)-1]
	}
	if lines = slices.Clone(lines); len(lines) > 0 {
		first, last := &lines[0], &lines[len(lines)-1]
		if first.Start < from {
			*first = text.NewSegment(from, first.Stop)
		}
		last.Stop = min(last.Stop, to)
	}
	return lines
}

// A scratch is the memory that every parse would otherwise grow afresh.
type scratch struct {
	hidden   map[ast.BlockNode][]text.Segment // the lines of paragraphs, before plainSkipper cut them
	ordinary []ordinary                       // the blocks of all runs
	lines    []text.Segment                   // and their lines
}

var scratches = sync.Pool{New: func() any { return &scratch{hidden: map[ast.BlockNode][]text.Segment{}} }}

func (s *scratch) recycle() {
	if len(s.hidden) <= maxRecycled {
		clear(s.hidden)
		s.ordinary, s.lines = s.ordinary[:0], s.lines[:0]
		scratches.Put(s)
	}
}

// maxRecycled keeps one huge document from slowing the clearing of every later one.
const maxRecycled = 1024

// mayUnderline reports whether a line could make a heading of the paragraph above it.
func mayUnderline(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 0 && (line[len(line)-1] == '-' || line[len(line)-1] == '=')
}

// skipPlain notes the code spans of a paragraph up to where a link or a tag may start, and returns that offset.
func (b *builder) skipPlain(at, stop int) int {
	body := b.body[:stop]
	next := func(c byte, limit int) int {
		if n := bytes.IndexByte(body[at:limit], c); n >= 0 {
			return at + n
		}
		return limit
	}
	for start, mark := at, -1; ; {
		if mark < at {
			mark = next('<', next('[', stop))
			b.budget.spendRescan((stop - at) / 64)
		}
		opening := next('`', mark)
		if opening == mark {
			for mark < stop && mark > at && (body[mark-1] == '!' || body[mark-1] == '\\') {
				mark--
			}
			return mark
		}
		if backslashes := opening - start - len(bytes.TrimRight(body[start:opening], `\`)); backslashes%2 == 1 {
			at = opening + 1
			continue
		}
		at = endOfRun(body, opening)
		if end := closingRun(body, at, at-opening); end > 0 {
			b.CodeSpans, at = append(b.CodeSpans, b.span(opening, end)), end
			b.budget.spendInline(0)
		} else {
			b.budget.spendInline(stop - at)
		}
	}
}

func endOfRun(body []byte, at int) int {
	for at < len(body) && body[at] == '`' {
		at++
	}
	return at
}

// closingRun returns the end of the next run of exactly n backticks, or 0.
func closingRun(body []byte, at, n int) int {
	for {
		start := bytes.IndexByte(body[at:], '`')
		if start < 0 {
			return 0
		}
		start += at
		if at = endOfRun(body, start); at-start == n {
			return at
		}
	}
}
