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
	b := builderOf(pc)
	lines := paragraph.Source()
	if next, _ := reader.PeekLine(); len(lines) == 0 || mayUnderline(next) {
		return
	}
	b.hidden[paragraph] = lines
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
	paragraph.SetSource(lines)
}

// plainHeadings hides from the inline pass a heading that renders as it is written.
type plainHeadings struct{ parser.BlockParser }

func (p plainHeadings) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	heading := node.(*ast.Heading)
	if lines := heading.Source(); len(lines) == 1 && !bytes.ContainsAny(reader.Source()[lines[0].Start:lines[0].Stop], "\\`*_[<&\x00") {
		builderOf(pc).hidden[heading] = lines
		heading.SetSource(nil)
	}
}

// hiddenLines recycles builder.hidden, which every parse would otherwise grow afresh.
var hiddenLines = sync.Pool{New: func() any { return paragraphLines{} }}

type paragraphLines = map[ast.BlockNode][]text.Segment

// maxRecycled keeps one huge document from slowing the clearing of every later one.
const maxRecycled = 1024

// definitionFinder spares goldmark's search for link definitions where none can start.
type definitionFinder struct{}

func (definitionFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if lines := paragraph.Source(); len(lines) > 0 && bytes.HasPrefix(bytes.TrimLeft(reader.Source()[lines[0].Start:lines[0].Stop], " \t"), []byte("[")) {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
	}
}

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

// A plainList is a run of top-level bullets, each of one line with no link or tag. Those are most of
// the blocks in a log, and goldmark would make an item and a paragraph for each. It saves 1 to 2% of the
// instructions of reading a real log, and 5 to 15% of those of the benchmark's.
type plainList struct {
	ast.ThematicBreak // a leaf with no inline content
	items             []text.Segment
	first             [4]text.Segment // saves most lists an allocation
}

// plainListParser leaves all other items to goldmark. That may split a list in two, which no Block shows.
type plainListParser struct{}

func (plainListParser) Trigger() []byte                             { return []byte("-*") }
func (plainListParser) CanInterruptParagraph() bool                 { return true }
func (plainListParser) CanAcceptIndentedLine() bool                 { return false }
func (plainListParser) Close(ast.Node, text.Reader, parser.Context) {}

func (plainListParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if _, atTop := parent.(*ast.Document); !atTop || !atPlainItem(reader) {
		return nil, parser.NoChildren
	}
	list := &plainList{}
	list.items = list.first[:0]
	list.take(reader, builderOf(pc))
	return list, parser.NoChildren
}

func (plainListParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if !atPlainItem(reader) {
		return parser.Close
	}
	node.(*plainList).take(reader, builderOf(pc))
	return parser.Continue | parser.NoChildren
}

func (l *plainList) take(reader text.Reader, b *builder) {
	_, line := reader.PeekLine()
	l.items = append(l.items, text.NewSegment(line.Start+len("- "), line.Stop))
	b.plainItems++
	b.skipPlain(line.Start+len("- "), line.Stop)
	reader.AdvanceToEOL()
}

// atPlainItem reports whether the reader's line is such a bullet, and nothing after it belongs to it.
func atPlainItem(reader text.Reader) bool {
	line, at := reader.PeekLine()
	if !opensBullet(line) || bytes.IndexByte(line, '[') >= 0 || bytes.IndexByte(line, '<') >= 0 {
		return false
	}
	rest := reader.Source()[at.Stop:]
	next := bytes.TrimLeft(rest, "\r\n")
	return opensBullet(rest) || len(next) == 0 || len(next) < len(rest) && next[0] > ' '
}

// opensBullet reports whether text starts with a bullet whose content can only be a paragraph.
func opensBullet(text []byte) bool {
	if len(text) < 3 || text[0] != '-' && text[0] != '*' || text[1] != ' ' {
		return false
	}
	text = bytes.TrimPrefix(text[2:], []byte("**"))
	return len(text) > 0 && 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z'
}
