package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"declog/index/source"
)

// gfm is CommonMark with GitHub's tables and footnotes. Its inline parsers are wrapped,
// because goldmark's nodes do not say where they end.
var gfm = parser.New(
	parser.WithDefaultParsers(false),
	parser.WithBlockParsers(
		util.Prioritized[parser.BlockParser](runParser{}, 50),
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized[parser.BlockParser](nestingGuard{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized[parser.BlockParser](nestingGuard{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(parser.NewHTMLBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized[parser.InlineParser](observed{parser.NewCodeSpanParser()}, 100),
		util.Prioritized[parser.InlineParser](observed{parser.NewLinkParser()}, 200),
		util.Prioritized[parser.InlineParser](observed{parser.NewAutoLinkParser()}, 300),
		util.Prioritized[parser.InlineParser](observed{parser.NewRawHTMLParser()}, 400),
		util.Prioritized[parser.InlineParser](headingsOnly{parser.NewEmphasisParser()}, 500),
	),
	parser.WithParagraphTransformers(
		util.Prioritized[parser.ParagraphTransformer](tableGuard{}, 50),
		util.Prioritized[parser.ParagraphTransformer](parser.LinkReferenceParagraphTransformer, 100),
		util.Prioritized[parser.ParagraphTransformer](plainSkipper{}, 1000),
	),
	parser.WithExtensions(extension.NewTableParser(), extension.NewFootnoteParser()),
)

var builderKey = parser.NewContextKey()

func builderOf(pc parser.Context) *builder { return pc.Get(builderKey).(*builder) }

// observed hands each node that a parser makes to the builder, with its extent.
type observed struct{ parser.InlineParser }

func (o observed) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	b := builderOf(pc)
	_, before := block.Position()
	node := o.InlineParser.Parse(parent, block, pc)
	_, after := block.Position()
	b.budget.spendInline(rescanCost(parent, node, b.body[before.Start], before.Start))
	if node != nil {
		b.inline(node, source.Range(before.Start, after.Start))
	}
	return node
}

func (o observed) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := o.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// rescanCost estimates how much of its paragraph goldmark read again for one mark.
func rescanCost(parent, node ast.Node, mark byte, offset int) int {
	lines := parent.(ast.BlockNode).Source()
	switch node.(type) {
	case *ast.Link, *ast.Image, *ast.CodeSpan, *ast.RawHTML, *ast.AutoLink:
		return len(lines)
	}
	if mark == '!' || mark == '[' {
		return 4 * len(lines)
	}
	return 4*len(lines) + (lines[len(lines)-1].Stop-offset)/4
}

// headingsOnly leaves emphasis alone where its rendering does not shape a slug.
type headingsOnly struct{ parser.InlineParser }

func (h headingsOnly) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	heading, ok := parent.(*ast.Heading)
	if !ok {
		return nil
	}
	lines := heading.Source()
	builderOf(pc).budget.spendInline(lines[len(lines)-1].Stop - lines[0].Start)
	return h.InlineParser.Parse(parent, block, pc)
}
