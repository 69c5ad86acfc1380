package markdown

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"declog/index/source"
)

// Parse reads the file at path, which is relative to the workspace root. For a file past a
// limit it returns an empty document and an error that completes "cannot be read: ".
func Parse(path, text string) (*Document, error) {
	return build(path, text, func(b *builder) {
		b.Links = make([]Link, 0, min(strings.Count(text, "]("), maxRecycled))
		b.headerLinks()
		b.read(source.Range(b.BodyStart, len(text)))
	})
}

// build returns a document whose body fill has read.
func build(path, text string, fill func(*builder)) (doc *Document, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case limitError:
			err = cause
		default:
			err = fmt.Errorf("the markdown parser failed: %v", cause)
		}
		if err != nil {
			doc = &Document{Text: text}
		}
	}()
	b := &builder{Document: released.Get().(*Document), path: &path, broken: breakAtLoneCR(text)}
	b.Text = text
	if b.Lines, err = checkSize(b.broken); err != nil {
		return nil, err
	}
	b.Header = ParseHeader(b.broken)
	b.BodyStart = max(b.Header.Span.End, source.Start(text))
	fill(b)
	b.finish()
	return b.Document, nil
}

var released = sync.Pool{New: func() any { return new(Document) }}

// Release lets the next parse have the document's memory. Only copies of its Outline and Header may be used afterwards.
func (d *Document) Release() {
	if cap(d.Blocks) <= maxRecycled {
		*d = Document{Blocks: d.Blocks[:0], CodeSpans: d.CodeSpans[:0]}
		released.Put(d)
	}
}

// read adds what goldmark finds in a span of whole lines.
func (b *builder) read(span source.Span) {
	b.base, b.body = span.Start, util.StringToReadOnlyBytes(span.In(b.broken))
	pc := parser.NewContext()
	pc.Set(builderKey, b)
	b.scratch = scratches.Get().(*scratch)
	root := gfm.Parse(b.body, parser.WithContext(pc))
	b.Blocks, b.Headings = slices.Grow(b.Blocks, len(b.hidden)+len(b.ordinary)), slices.Grow(b.Headings, b.plainHeadings)
	b.blocks(root, Block{})
	b.recycle()
}

// breakAtLoneCR makes goldmark agree with LSP on where lines end. Offsets do not move.
func breakAtLoneCR(text string) string {
	if !strings.Contains(text, "\r") || strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

// A builder fills a Document from goldmark's nodes, whose offsets are relative to body.
type builder struct {
	*Document
	*scratch
	path          *string
	broken        string        // Text, through breakAtLoneCR
	body          []byte        // the part of it that goldmark reads
	base          int           // where that starts
	plainHeadings int           // how many its runs have
	spans         []source.Span // a slab for the lines of blocks
	defined       map[int]bool  // the destinations of definitions in use
}

func (b *builder) span(start, stop int) source.Span { return source.Range(b.base+start, b.base+stop) }

func (b *builder) extent(lines []text.Segment) source.Span {
	return b.span(lines[0].Start, lines[len(lines)-1].Stop)
}

// blocks flattens the children of parent. place carries their nesting.
func (b *builder) blocks(parent ast.Node, place Block) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		block := place
		switch n := node.(type) {
		case *ast.Paragraph:
			b.paragraph(n, block)
		case *run:
			b.run(n)
		case *ast.Heading:
			b.heading(n, block)
		case *extast.Table:
			b.table(n, block)
		case *ast.CodeBlock:
			if lines := n.Value.Segments(); len(lines) > 0 {
				block.Kind, block.Span = Code, b.extent(lines)
				b.Blocks = append(b.Blocks, block)
			}
		case *ast.HTMLBlock:
			if lines := n.Value.Segments(); len(lines) > 0 {
				block.Kind, block.Span = HTML, b.extent(lines)
				b.Blocks = append(b.Blocks, block)
				b.html(block.Span)
			}
		case *ast.ThematicBreak:
			block.Kind, block.Span = Rule, source.Line(b.Text, b.base+n.Pos())
			b.Blocks = append(b.Blocks, block)
		case *ast.LinkReferenceDefinition:
			b.definition(n)
		case *ast.ListItem:
			block.Depth++
			block.OpensItem = true
			b.blocks(n, block)
		case *ast.Blockquote:
			block.Quoted = true
			b.blocks(n, block)
		default:
			b.blocks(n, block)
		}
		place.OpensItem = false
	}
}

func (b *builder) paragraph(node ast.BlockNode, block Block) {
	lines, cut := b.hidden[node]
	if !cut {
		lines = node.Source()
	}
	if len(lines) > 0 {
		b.paragraphOf(lines, block)
	}
}

func (b *builder) paragraphOf(lines []text.Segment, block Block) {
	block.Kind, block.Span = Paragraph, b.extent(lines).Trim(b.Text)
	if len(b.spans) < len(lines) {
		b.spans = make([]source.Span, max(len(lines), 16))
	}
	block.Lines, b.spans = b.spans[:len(lines):len(lines)], b.spans[len(lines):]
	for i, line := range lines {
		block.Lines[i] = b.span(line.Start, line.Stop).Trim(b.Text)
		if end := block.Lines[i].End; i < len(lines)-1 {
			if space := strings.TrimRight(b.Text[end:source.NextLine(b.Text, end)], "\r\n"); strings.HasSuffix(space, "  ") {
				b.HardBreak = append(b.HardBreak, end+len(space))
			}
		}
	}
	b.Blocks = append(b.Blocks, block)
}

func (b *builder) heading(node *ast.Heading, block Block) {
	h := Heading{Level: node.Level, Span: source.Line(b.Text, b.base+max(node.Pos(), 0))}
	h.TextSpan = source.At(h.Span.End)
	if lines := node.Source(); len(lines) > 0 {
		h.TextSpan = b.extent(lines).Trim(b.Text)
		h.Span = source.Line(b.Text, h.TextSpan.Start)
	}
	block.Span = source.Range(h.Span.Start, max(h.Span.End, h.TextSpan.End))
	if node.HeadingKind == ast.HeadingKindSetext {
		underline := source.Line(b.Text, source.NextLine(b.Text, h.TextSpan.End))
		if strings.Trim(underline.In(b.Text), "-=> \t") != "" {
			b.paragraph(node, block) // goldmark took a rule after a table for this paragraph's underline
			return
		}
		block.Span.End = underline.End
	}
	var rendered strings.Builder
	b.render(&rendered, node)
	h.Text = rendered.String()
	b.headingOf(h, block)
}

func (b *builder) headingOf(h Heading, block Block) {
	block.Kind, block.Heading = HeadingBlock, len(b.Headings)
	b.Headings = append(b.Headings, h)
	b.Blocks = append(b.Blocks, block)
}

// render writes the text that a reader sees.
func (b *builder) render(out *strings.Builder, parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			out.WriteString(n.Value.Value(b.body))
			if n.SoftLineBreak() {
				out.WriteByte('\n')
			}
		case *ast.CodeSpan:
			out.WriteString(n.Value.Value(b.body))
		case *ast.AutoLink:
			out.WriteString(n.Label.Value(b.body))
		case *ast.Image:
		default:
			b.render(out, n)
		}
	}
}

// finish orders what was found out of order, and derives the rest of the outline.
func (b *builder) finish() {
	if len(b.Headings) > maxHeadings {
		exceed("it has more than %d headings", maxHeadings)
	}
	byStart := func(a, b source.Span) int { return a.Start - b.Start }
	slices.SortFunc(b.Comments, byStart)
	slices.SortFunc(b.CodeSpans, byStart)
	slices.SortFunc(b.Links, func(a, b Link) int { return byStart(a.Span, b.Span) })
	if cap(b.Links) > len(b.Links)+len(b.Links)/8 { // the index keeps them
		b.Links = slices.Clone(b.Links)
	}
	b.findTemplateLinks()
	b.findHTMLHeadings()
	b.nameAnchors()
	b.findIgnores()
	b.findGenerated()
	b.Conflicts = FindConflicts(b.Text, b.inCodeBlock)
	if edits := b.Tidy(); len(edits) > 0 {
		first := edits[0].Span
		b.Untidy = &first
	}
}
