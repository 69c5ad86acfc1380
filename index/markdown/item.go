package markdown

import (
	"slices"

	"declog/index/source"
)

// WithNested extends a span that ends a paragraph over the lists that are nested under that.
func WithNested(blocks []Block, span source.Span) source.Span {
	i := slices.IndexFunc(blocks, func(b Block) bool { return b.Span.Has(span.Start) })
	if i < 0 || blocks[i].Kind != Paragraph || span.End < blocks[i].Span.End {
		return span
	}
	for _, b := range blocks[i+1:] {
		if b.Depth < blocks[i].Depth || b.Depth == blocks[i].Depth && (b.OpensItem || b.Depth == 0) {
			break
		}
		span.End = b.Span.End
	}
	return span
}
