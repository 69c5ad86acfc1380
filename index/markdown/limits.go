package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"declog/index/internal/files"
)

// The limits keep goldmark's time and memory in proportion. They count work and never time,
// so a file is readable or not on every machine alike.
const (
	MaxSize       = 16 << 20
	maxLines      = 200_000
	maxLineSize   = 256 << 10
	maxImageLine  = 8 << 20 // with the data of embedded images
	maxHeadings   = 20_000
	maxIgnores    = 2_000
	maxPathDepth  = 64
	maxNesting    = 64
	maxTableCells = 500_000
	maxInlines    = 1_000_000
	maxRescan     = 100_000_000
	maxHeaderSize = 64 << 10
)

// A limitError ends a parse. It travels as a panic, since goldmark's hooks cannot fail.
type limitError string

func (e limitError) Error() string { return string(e) }

func exceed(format string, limit int) {
	panic(limitError(fmt.Sprintf(format, limit)))
}

// A budget counts the work of one parse.
type budget struct{ cells, inlines, rescan int }

func (b *budget) spendInline(rescan int) {
	if b.inlines++; b.inlines > maxInlines {
		exceed("it has more than %d inline marks", maxInlines)
	}
	b.spendRescan(rescan)
}

func (b *budget) spendCells(n int) {
	if b.cells += n; b.cells > maxTableCells {
		exceed("its tables have more than %d cells", maxTableCells)
	}
}

func (b *budget) spendRescan(n int) {
	if b.rescan += n; b.rescan > maxRescan {
		panic(limitError("a paragraph has too many brackets or unclosed marks; break it up with blank lines"))
	}
}

// tableGuard refuses tables before goldmark pads each of their rows to the header's width.
type tableGuard struct{}

func (tableGuard) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, src, b := node.Source(), reader.Source(), &builderOf(pc).budget
	if len(lines) > 0 && src[lines[0].Start] == '[' {
		b.spendRescan(len(lines) * len(lines) / 4) // link definitions are taken off one at a time
	}
	for i := 1; i < len(lines); i++ {
		line := src[lines[i].Start:lines[i].Stop]
		if len(bytes.TrimLeft(line, "|-: \t\r\n")) > 0 {
			continue
		}
		b.spendCells((bytes.Count(line, []byte("|")) + 1) * (len(lines) - i))
		return
	}
}

// nestingGuard refuses a container that would open too deep.
type nestingGuard struct{ parser.BlockParser }

func (g nestingGuard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) > 2*maxNesting { // a list and its item are two blocks
		exceed("its lists or quotes nest more than %d deep", maxNesting)
	}
	return g.BlockParser.Open(parent, reader, pc)
}

func checkSize(text string) (lines int, err error) {
	lines = strings.Count(text, "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		lines++
	}
	switch {
	case len(text) > MaxSize:
		err = files.TooLarge(MaxSize)
	case lines > maxLines:
		err = fmt.Errorf("it has more than %d lines", maxLines)
	case len(text) > maxLineSize && hasEndlessLine(text):
		err = fmt.Errorf("it has a line of more than %d KiB, or %d MiB with embedded images", maxLineSize>>10, maxImageLine>>20)
	}
	return lines, err
}

// hasEndlessLine reports whether a line is too long, other than by an embedded image.
func hasEndlessLine(text string) bool {
	for line := range strings.Lines(text) {
		if len(line) > maxImageLine || len(line) > maxLineSize && lenWithoutData(line) > maxLineSize {
			return true
		}
	}
	return false
}

// lenWithoutData returns a line's length, less that of what it embeds in base 64.
func lenWithoutData(line string) (n int) {
	for part := range strings.SplitSeq(line, ";base64,") {
		if n > 0 {
			part = strings.TrimLeft(part, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=")
		}
		n += len(part) + len(";base64,")
	}
	return n
}
