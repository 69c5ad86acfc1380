package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"declog/index/source"
)

// TableHead returns the header row that holds an offset, with the line of dashes under it.
func TableHead(text string, offset int) source.Span {
	return source.Range(source.LineStart(text, offset), source.Line(text, source.NextLine(text, offset)).End)
}

func (b *builder) table(table ast.Node, block Block) {
	var rows []Row
	var visit func(ast.Node)
	visit = func(parent ast.Node) {
		for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
			cell, ok := node.(*extast.TableCell)
			if !ok {
				visit(node)
			} else if lines := cell.Source(); len(lines) > 0 {
				rows = append(rows, SplitRow(b.Text, source.Line(b.Text, b.base+lines[0].Start)))
				return
			}
		}
	}
	visit(table)
	b.tableOf(rows, block)
}

func (b *builder) tableOf(rows []Row, block Block) {
	if len(rows) > 0 {
		block.Kind, block.Rows, block.Span = Table, rows, source.Range(rows[0].Span.Start, rows[len(rows)-1].Span.End)
		b.Blocks = append(b.Blocks, block)
	}
}

// SplitRow finds the cells of one line of a table.
func SplitRow(text string, line source.Span) Row {
	row := Row{Span: line}
	start := line.End - len(strings.TrimPrefix(strings.TrimLeft(line.In(text), " \t>"), "|"))
	for i := start; i < line.End; i++ {
		if text[i] == '|' && text[i-1] != '\\' {
			cell := source.Range(start, i).Trim(text)
			if cell.Len() == 0 {
				cell = source.At(min(start+1, i))
			}
			row.Cells, start = append(row.Cells, cell), i+1
		}
	}
	if last := source.Range(start, line.End).Trim(text); last.Len() > 0 {
		row.Cells = append(row.Cells, last)
	}
	return row
}
