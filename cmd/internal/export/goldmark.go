package export

import (
	"io"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"declog/index/lazy"
)

// goldmark reads GitHub's markdown, with what the usual site generators add. Its HTML is not yet safe.
var goldmark = sync.OnceValues(func() (parser.Parser, html.Renderer) {
	reader := parser.New(
		parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser()),
		parser.WithBlockParsers(
			util.Prioritized[parser.BlockParser](quotedBox, 750), // before a plain quote
			util.Prioritized[parser.BlockParser](fencedBox, 750),
			util.Prioritized[parser.BlockParser](indentedBox, 750)),
		parser.WithInlineParsers(util.Prioritized[parser.InlineParser](spacedImageParser{}, 150))) // before a link
	return reader, html.New(html.WithUnsafe(),
		html.WithExtensions(
			extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewStrikethroughHTMLRenderer(), extension.NewTaskListItemHTMLRenderer(), extension.NewFootnoteHTMLRenderer()),
		html.WithNodeRenderer(boxKind, html.NodeRendererFunc(renderBox)),
		html.WithNodeRenderer(labelKind, html.NodeRendererFunc(renderLabel)),
		html.WithNodeRendererDecorator(ast.KindCodeBlock, decorateCode))
})

func write(w io.Writer, content markup) (ast.WalkStatus, error) {
	_, err := io.WriteString(w, string(content))
	return ast.WalkContinue, err
}

// codeTitle finds a file's name after a fence: js title="app.js", js {data-filename="app.js"} or ./app.js.
var codeTitle = lazy.Regexp(`(?:title|filename)=["']([^"']+)|^([\w./-]*\w\.\w+)$`)

// decorateCode writes a block of Mermaid as one tag, which sanitize replaces, and any other under its title.
func decorateCode(code html.NodeRenderer) html.NodeRenderer {
	return html.NodeRendererFunc(func(w io.Writer, source []byte, node ast.Node, entering bool, rc renderer.Context) (ast.WalkStatus, error) {
		block := node.(*ast.CodeBlock)
		if language, _ := block.Language(source); strings.EqualFold(language, "mermaid") {
			if !entering {
				return ast.WalkContinue, nil
			}
			return write(w, htmlf(`<%s text="%s">`, diagramTag, block.Value.Str(source)))
		}
		if m := codeTitle().FindStringSubmatch(block.Info.Str(source)); m != nil && entering {
			_, _ = write(w, htmlf(`<p class="caption">%s</p>`, m[1]+m[2])) // an error would come again below
		}
		return code.Render(w, source, node, entering, rc)
	})
}

// spacedImageParser reads ![a chart](the chart.png), which is an image to MkDocs and Obsidian, and text to CommonMark.
type spacedImageParser struct{}

var spacedImage = lazy.Regexp(`^!\[([^\[\]]*)\]\( *([^\s\[\]()<>"]+(?: +[^\s\[\]()<>"]+)+\.\w+)(?: +"[^"]*")? *\)`)

func (spacedImageParser) Trigger() []byte { return []byte("!") }

func (spacedImageParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	m := spacedImage().FindSubmatch(line)
	if m == nil {
		return nil
	}
	block.Advance(len(m[0]))
	image := ast.NewImage(text.NewSingleLineValueFromString(string(m[2]), block.Decoder()))
	image.AppendChild(ast.NewText(text.NewSingleLineValueFromString(string(m[1]), block.Decoder())))
	return image
}
