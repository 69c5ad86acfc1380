package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"declog/index/source"
)

// A run is a stretch of ordinary paragraphs, lists, headings, tables and code, which are most of a document. Goldmark would
// make nodes for each item and cell, and try each of its parsers on each line. A run's only children are
// the parts that may have links or tags. A test holds the result against goldmark's own.
type run struct {
	ast.Blockquote // any block that may have children would do
	blocks         []ordinary
}

// An ordinary is a block of a run.
type ordinary struct {
	kind      BlockKind
	lines     []text.Segment
	depth     int
	opensItem bool
	level     int   // if it is a heading
	rows      []Row // if it is a table
}

// runParser leaves to goldmark each top-level block that has anything else in it.
// That may split a list in two, which no Block shows.
type runParser struct{}

func (runParser) CanInterruptParagraph() bool                                 { return false }
func (runParser) CanAcceptIndentedLine() bool                                 { return false }
func (runParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (runParser) Close(ast.Node, text.Reader, parser.Context)                 {}

// Trigger names every byte, since a parser that names none is tried last.
func (runParser) Trigger() (all []byte) {
	for c := range 256 {
		all = append(all, byte(c))
	}
	return all
}

func (runParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if _, atTop := parent.(*ast.Document); !atTop || pc.BlockOffset() != 0 {
		return nil, parser.NoChildren
	}
	b := builderOf(pc)
	_, line := reader.Position()
	first, end := len(b.ordinary), line.Start
	for end < len(b.body) {
		read, kept := b.readProse, len(b.ordinary)
		switch b.body[end] {
		case '#':
			read = b.readHeading
		case '|':
			read = b.readTable
		case '`', '-':
			read = b.readSetOff
		case '\r', '\n':
			end++
			continue
		}
		next, ok := read(end)
		if !ok {
			b.ordinary = b.ordinary[:kept]
			break
		}
		end = next
	}
	if end == line.Start {
		return nil, parser.NoChildren
	}
	for ; line.Stop < end; _, line = reader.Position() {
		reader.AdvanceLine()
	}
	reader.AdvanceToEOL()
	return b.newRun(b.ordinary[first:]), parser.NoChildren
}

func (b *builder) newRun(blocks []ordinary) *run {
	r := &run{blocks: blocks}
	r.Init(r)
	adopt := func(lines ...text.Segment) {
		if lines = b.marked(lines); len(lines) > 0 {
			child := ast.NewParagraph()
			child.SetSource(lines)
			r.AppendChild(child)
		}
	}
	for _, block := range blocks {
		if block.kind == Paragraph {
			adopt(block.lines...)
		}
		for _, row := range block.rows {
			for _, cell := range row.Cells {
				adopt(text.NewSegment(cell.Start-b.base, cell.End-b.base))
			}
		}
	}
	return r
}

func (b *builder) run(r *run) {
	for _, block := range r.blocks {
		switch block.kind {
		case Table:
			b.tableOf(block.rows, Block{})
		case HeadingBlock:
			title := b.extent(block.lines).Trim(b.Text)
			line := source.Line(b.Text, title.Start)
			b.headingOf(Heading{Level: block.level, Span: line, TextSpan: title, Text: strings.Clone(title.In(b.Text))}, Block{Span: line})
		case Paragraph:
			b.paragraphOf(block.lines, Block{Depth: block.depth, OpensItem: block.opensItem})
		default:
			b.Blocks = append(b.Blocks, Block{Kind: block.kind, Span: b.extent(block.lines)})
		}
	}
}

// maxRunDepth is how deep the lists of a run may nest.
const maxRunDepth = 8

// readProse notes the top-level paragraph or item at an offset, and returns where the next block starts.
func (b *builder) readProse(start int) (end int, ok bool) {
	columns := make([]int, 1, 1+maxRunDepth) // where the text starts at the top, and in each open item
	paragraph := -1                          // the first line of the one that is open
	end = start
	for line := range bytes.Lines(b.body[start:]) {
		at, indent := end, 0
		for end += len(line); indent < len(line) && line[indent] == ' '; {
			indent++
		}
		content := line[indent:]
		if isBlank(content) {
			paragraph = -1
			continue
		}
		marker := markerLength(content)
		within, _ := slices.BinarySearch(columns, indent+1)
		switch {
		case paragraph >= 0 && within == len(columns) && marker > len("- ") && !bytes.HasPrefix(content, []byte("1. ")):
			return 0, false // a later number does not interrupt a paragraph
		case at > start && line[0] > ' ' && (paragraph < 0 || marker > 0 || opensFence(line)):
			return at, true
		case indent-columns[within-1] > 3 || len(columns) == cap(columns) || !opensProse(content[marker:]):
			return 0, false
		case marker > 0:
			columns = append(columns[:within], indent+marker)
		case paragraph < 0:
			columns = columns[:within]
		}
		if marker > 0 || paragraph < 0 {
			paragraph, b.ordinary = len(b.lines), append(b.ordinary, ordinary{kind: Paragraph, depth: len(columns) - 1, opensItem: marker > 0})
		}
		b.lines = append(b.lines, text.NewSegment(at+indent+marker, end))
		b.ordinary[len(b.ordinary)-1].lines = b.lines[paragraph:]
	}
	return end, true
}

// readHeading is readProse for a heading that renders as it is written.
func (b *builder) readHeading(start int) (end int, ok bool) {
	line, _, _ := bytes.Cut(b.body[start:], []byte("\n"))
	marks, title, _ := bytes.Cut(line, []byte(" "))
	if len(marks) > 6 || len(bytes.Trim(marks, "#")) > 0 || len(bytes.TrimSpace(title)) == 0 || bytes.ContainsAny(title, "#\\`*_[<&\x00") {
		return 0, false
	}
	end = start + len(line)
	b.plainHeadings++
	b.note(ordinary{kind: HeadingBlock, level: len(marks)}, end-len(title), end)
	return end, true
}

// note adds a block that is one stretch of text.
func (b *builder) note(block ordinary, start, end int) {
	b.lines = append(b.lines, text.NewSegment(start, end))
	block.lines = b.lines[len(b.lines)-1:]
	b.ordinary = append(b.ordinary, block)
}

// readSetOff is readProse where a rule or fenced code may start too.
func (b *builder) readSetOff(start int) (end int, ok bool) {
	opening, code, _ := bytes.Cut(b.body[start:], []byte("\n"))
	if string(bytes.TrimSuffix(opening, []byte("\r"))) == "---" {
		b.note(ordinary{kind: Rule}, start, start+len("---"))
		return start + len(opening), true
	}
	if !opensFence(opening) {
		return b.readProse(start)
	}
	first, fence := len(b.body)-len(code), opening[:endOfRun(opening, 0)]
	length := bytes.Index(code, fence)
	if length < 1 || code[length-1] != '\n' || !isBlank(code[length+len(fence):]) {
		return 0, false
	}
	b.note(ordinary{kind: Code}, first, first+length)
	return first + length + len(fence), true
}

func opensFence(line []byte) bool {
	n := endOfRun(line, 0)
	return n >= 3 && bytes.IndexByte(line[n:], '`') < 0
}

// readTable is readProse for a table whose rows all open with | and have the same number of cells.
func (b *builder) readTable(start int) (end int, ok bool) {
	var rows []Row
	end = start
	for line := range bytes.Lines(b.body[start:]) {
		if isBlank(line) {
			break
		}
		row := SplitRow(b.Text, b.span(end, end+len(bytes.TrimRight(line, "\r\n"))))
		isOdd := line[0] != '|' || len(row.Cells) == 0 || bytes.HasPrefix(line, []byte("||")) || bytes.Contains(line, []byte(`\|`))
		if isOdd || len(rows) > 0 && len(row.Cells) != len(rows[0].Cells) {
			return 0, false
		}
		rows, end = append(rows, row), end+len(line)
	}
	isText := func(cell source.Span) bool {
		dashes := strings.TrimSuffix(strings.TrimPrefix(cell.In(b.Text), ":"), ":")
		return dashes == "" || strings.Trim(dashes, "-") != ""
	}
	if len(rows) < 2 || slices.ContainsFunc(rows[1].Cells, isText) {
		return 0, false
	}
	b.budget.spendCells(len(rows) * len(rows[0].Cells))
	b.ordinary = append(b.ordinary, ordinary{kind: Table, rows: slices.Delete(rows, 1, 2)})
	return end, true
}

func isBlank(line []byte) bool { return len(line) == 0 || line[0] == '\n' || line[0] == '\r' }

// markerLength returns the length of the "- " or the "12. " that opens a line and has text after it, or 0.
func markerLength(line []byte) int {
	n := 0
	for n < min(3, len(line)-1) && '0' <= line[n] && line[n] <= '9' {
		n++
	}
	isMarker := n == 0 && (line[0] == '-' || line[0] == '*' || line[0] == '+') || n > 0 && line[n] == '.'
	if isMarker && n+2 < len(line) && line[n+1] == ' ' && line[n+2] > ' ' {
		return n + 2
	}
	return 0
}

// opensProse reports whether a line can start no block but a paragraph.
func opensProse(line []byte) bool {
	switch c := line[0]; c {
	case '*', '_':
		rest := bytes.TrimLeft(line, "*_")
		return len(rest) > 0 && opensProse(rest)
	case '`':
		return !bytes.HasPrefix(line, []byte("```"))
	case '[':
		return !opensDefinition(line)
	default:
		return c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '(' || c == '"'
	}
}

// opensDefinition reports whether a line that starts with [ may open the definition of a link or a footnote.
func opensDefinition(line []byte) bool {
	return bytes.Contains(line, []byte("]:")) || bytes.ContainsRune(line, '\\') || !bytes.ContainsRune(line, ']')
}
