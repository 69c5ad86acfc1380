package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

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
