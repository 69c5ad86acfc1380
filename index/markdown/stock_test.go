package markdown

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"declog/index/source"
)

// stock has none of gfm's wrappers and shortcuts.
var stock = parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewFootnoteParser()))

// stockReading lists what stock goldmark finds in a text, by offset.
func stockReading(text string) (found []string) {
	b := &builder{Document: &Document{Text: text}, body: []byte(breakAtLoneCR(text))}
	note := func(format string, args ...any) { found = append(found, fmt.Sprintf(format, args...)) }
	var walk func(parent ast.Node, depth int, quoted bool)
	walk = func(parent ast.Node, depth int, quoted bool) {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			depth, quoted := depth, quoted
			paragraph := func(n ast.BlockNode) {
				if lines := n.Source(); len(lines) > 0 {
					note("paragraph %v %d %d %v", b.extent(lines).Trim(text), len(lines), depth, quoted)
				}
			}
			switch n := node.(type) {
			case *ast.ListItem:
				depth++
			case *ast.Blockquote:
				quoted = true
			case *ast.Paragraph:
				paragraph(n)
			case *ast.Heading:
				if isPhantom(text, n) {
					paragraph(n)
					break
				}
				var rendered strings.Builder
				b.render(&rendered, n)
				note("heading %d %q", n.Level, rendered.String())
			case *extast.Table:
				b.Blocks = nil
				b.table(n, Block{})
				for _, table := range b.Blocks {
					note("table %v", table.Rows)
				}
			case *ast.CodeBlock:
				if lines := n.Value.Segments(); len(lines) > 0 {
					note("code %v", b.extent(lines))
				}
			case *ast.ThematicBreak:
				note("rule %v", source.Line(text, n.Pos()))
			case *ast.HTMLBlock:
				note("html %v", b.extent(n.Value.Segments()))
			case *ast.CodeSpan:
				note("code span %d", len(text)-len(strings.TrimLeft(text[max(n.Pos(), 0):], "`")))
			case *ast.Link:
				if !n.Destination.IsEmpty() {
					note("link %d %v", n.Pos(), b.span(n.Destination.Index().Start, n.Destination.Index().Stop))
				}
			case *ast.Image:
				if !n.Destination.IsEmpty() {
					note("link %d %v", n.Pos(), b.span(n.Destination.Index().Start, n.Destination.Index().Stop))
				}
			}
			walk(node, depth, quoted)
		}
	}
	walk(stock.Parse(b.body), 0, false)
	slices.Sort(found)
	return found
}

// isPhantom reports whether goldmark took a rule after a table for the underline of the paragraph before it.
func isPhantom(text string, h *ast.Heading) bool {
	lines := h.Source()
	return h.HeadingKind == ast.HeadingKindSetext && strings.Trim(source.Line(text, source.NextLine(text, lines[len(lines)-1].Start)).In(text), "-=> \t") != ""
}

// ownReading lists the same of a document.
func ownReading(doc *Document) (found []string) {
	note := func(format string, args ...any) { found = append(found, fmt.Sprintf(format, args...)) }
	for _, b := range doc.Blocks {
		switch b.Kind {
		case Paragraph:
			note("paragraph %v %d %d %v", b.Span, len(b.Lines), b.Depth, b.Quoted)
		case HeadingBlock:
			note("heading %d %q", doc.Headings[b.Heading].Level, doc.Headings[b.Heading].Text)
		case Table:
			note("table %v", b.Rows)
		case Code:
			note("code %v", b.Span)
		case Rule:
			note("rule %v", b.Span)
		case HTML:
			note("html %v", b.Span)
		}
	}
	for _, span := range doc.CodeSpans {
		note("code span %d", span.End-len(strings.TrimLeft(span.In(doc.Text), "`")))
	}
	for _, l := range doc.Links {
		if l.Kind <= Repeat {
			note("link %d %v", l.Span.Start, l.Dest)
		}
	}
	slices.Sort(found)
	return found
}

func TestShortcutsReadAsStockGoldmarkDoes(t *testing.T) {
	bullets := []string{"- a\n", "- a\n", "* b `c` \\`\r\n", "- **D:** e  \n", "- a|b\n", "- `", "-\n", "\n", "\n", "  ", "2. f\n", "_", "!", "<x:y>", "\n# a &amp; b", "\n## c #", "[r] c", "[r](", "[r][", ")", " >", "\n\n[r]: u\n\n"}
	lines := []string{
		"a\n", "é `b\n", "c` [d](e)\n", "1. f\n", "10. g\n", "+ *h*\n", "- [ ] i\n", "[r\n", "s]: t\n", "\n", "\r\n", " \n", " ", "  ", "   ", "\t", "- ", "**", "===\n", "---\n", "# j\n", "```\n",
		"```\n", "```go\nk\n", "````\n", "\n```\r\n", "```", "\n---\r\n",
		"\n|a|b|\n|-|:-:|\n", "\n| a |\n| --: |\n", "| `k` | [l](m) |\n", "| `n | o` |\n", "|[p|q](r)|\n", "| |x|\n", "| <a> \n", "| \\| | `q` |\n", "|-|-|\n", "|",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		text := "\n<!-- no front matter -->\n\n"
		mix := [][][]string{{bullets, pieces, pieces}, {lines}, {lines, lines, bullets, pieces}}[random.IntN(3)]
		for range random.IntN(14) {
			from := mix[random.IntN(len(mix))]
			text += from[random.IntN(len(from))]
		}
		text = strings.ReplaceAll(text, "{#id}", "") // which is no part of GitHub's markdown
		if got, want := ownReading(parse(t, text)), stockReading(text); !slices.Equal(got, want) {
			t.Fatalf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}
