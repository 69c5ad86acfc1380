package export

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"declog/index/lazy"
)

// A box is an admonition: a note or a warning that is set apart. Its first child is its label.
type box struct {
	ast.BaseBlock
	word   string // in lower case, such as "warning"
	colons int    // of its fence
}

// A label holds a box's title, if that has one.
type label struct{ ast.BaseBlock }

var boxKind, labelKind = ast.NewNodeKind("Box"), ast.NewNodeKind("Label")

func (*box) Kind() ast.NodeKind            { return boxKind }
func (*label) Kind() ast.NodeKind          { return labelKind }
func (b *box) Dump([]byte) *ast.NodeDump   { return ast.NewNodeDump(b, nil) }
func (l *label) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(l, nil) }

// A boxParser reads one way to write a box.
type boxParser struct {
	marks   string
	opening func() *regexp.Regexp // with a group for the word, and then those that may hold the title
	goesOn  func(ast.Node, text.Reader, parser.Context) parser.State
}

var (
	// > [!NOTE] on GitHub, and with a title in Obsidian
	quotedBox = boxParser{">", lazy.Regexp(`^ *> *\[!([A-Za-z][\w-]*)\][+-]?(?:\s+(.*?))?\s*$`), parser.NewBlockquoteParser().Continue}
	// :::warning Title, or :::warning[Title], in Docusaurus and VitePress
	fencedBox = boxParser{":", lazy.Regexp(`^ *:{3,} *([A-Za-z][\w-]*)(?:\[(.*)\]|\s+(.*?))?\s*$`), untilFence}
	// !!! note "Title" in MkDocs, where ??? folds it
	indentedBox = boxParser{"!?", lazy.Regexp(`^ *(?:!!!|\?\?\?\+?) *([A-Za-z][\w-]*)(?:\s[\w\s-]*"(.*)"|\s+(.*?))?\s*$`), whileIndented}
)

// maxBoxDepth bounds the blocks around a box, since goldmark visits them all for each line.
const maxBoxDepth = 32

func (p boxParser) Trigger() []byte                             { return []byte(p.marks) }
func (p boxParser) CanInterruptParagraph() bool                 { return true }
func (p boxParser) CanAcceptIndentedLine() bool                 { return false }
func (p boxParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p boxParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	m := p.opening().FindSubmatchIndex(line)
	if m == nil || len(pc.OpenedBlocks()) > maxBoxDepth {
		return nil, parser.NoChildren
	}
	b, title := &box{word: strings.ToLower(string(line[m[2]:m[3]])), colons: bytes.Count(line[:m[2]], []byte(":"))}, &label{}
	b.Init(b)
	title.Init(title)
	for group := range slices.Chunk(m[4:], 2) {
		if start := segment.Start - segment.Padding; group[0] < group[1] {
			title.AppendSource(text.NewSegment(start+group[0], start+group[1]))
		}
	}
	b.AppendChild(title)
	reader.AdvanceToEOL()
	return b, parser.HasChildren
}

func (p boxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	return p.goesOn(node, reader, pc)
}

func untilFence(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if line = bytes.TrimSpace(line); len(line) < 3 || len(bytes.Trim(line, ":")) > 0 {
		return parser.Continue | parser.HasChildren
	}
	// The fence is the innermost box's that it is long enough for, unless it is in code.
	for _, open := range slices.Backward(pc.OpenedBlocks()) {
		code, isCode := open.Node.(*ast.CodeBlock)
		b, isBox := open.Node.(*box)
		ends := isBox && b.colons > 0 && b.colons <= len(line)
		if ends && open.Node == node {
			reader.AdvanceToEOL()
			return parser.Close
		} else if ends || isCode && code.CodeBlockKind == ast.CodeBlockKindFenced {
			break
		}
	}
	return parser.Continue | parser.HasChildren
}

func whileIndented(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		at, padding := util.IndentPosition(line, reader.LineOffset(), 4)
		if at < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(at, padding)
	}
	return parser.Continue | parser.HasChildren
}

var (
	indentedOpening = lazy.Regexp(`(?m)^([ \t>*+.\d-]*)(!!!|\?\?\?)`)
	indentation     = lazy.Regexp(`(?m)^[ \t]+`)
)

// withinLimits returns markdown whose indented boxes are text, if they would cost too much to parse.
// The index took what is in them for code, so its limits have not been applied there.
func (b *body) withinLimits(written string) string {
	if strings.Contains(written, "!!!") || strings.Contains(written, "???") {
		if _, err := b.Parse(b.record.File.Path, indentation().ReplaceAllString(written, "")); err != nil {
			b.note("the admonitions of %s are shown as source, since %v", b.record.File.Path, err)
			return indentedOpening().ReplaceAllString(written, `$1\$2`)
		}
	}
	return written
}

// tone returns the class that gives a box its colour.
func (b *box) tone() string {
	switch {
	case among(" warning attention alert important ", b.word):
		return "warning"
	case among(" caution danger error failure bug ", b.word):
		return "danger"
	case among(" tip hint success check ", b.word):
		return "tip"
	}
	return "note"
}

func renderBox(w io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	if entering {
		return write(w, htmlf(`<div class="box-%s">`, node.(*box).tone()))
	}
	return write(w, "</div>\n")
}

func renderLabel(w io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
	switch {
	case !entering:
		return write(w, "</p>\n")
	case node.HasChildren():
		return write(w, `<p class="label">`)
	}
	word := node.Parent().(*box).word
	return write(w, htmlf(`<p class="label">%s`, strings.ToUpper(word[:1])+word[1:]))
}
