// Package markdown reads a file as GitHub renders it, and reports where its parts are.
package markdown

import (
	"iter"
	"slices"
	"sort"

	"declog/index/source"
)

// An Outline is what the index keeps of a document. It holds no reference to the text.
type Outline struct {
	Headings  []Heading
	Links     []Link // in text order
	Ignores   []Ignore
	Lines     int
	BodyStart int           // after any front matter
	Untidy    *source.Span  // the first stray white space, if any
	Conflicts []source.Span // the markers of a merge that is not finished
	Generated []source.Span // what lies under "generated, do not edit"

	otherIDs []Anchor       // all but the slugs of Headings
	bySlug   map[string]int // nil where a search of Headings is as quick
}

// A Document is an outline with the detail that is needed only while the text is at hand.
type Document struct {
	Outline
	Text      string
	Header    Header
	Blocks    []Block       // the leaf blocks, in text order
	CodeSpans []source.Span // with their backticks
	Comments  []source.Span
	HardBreak []int // the ends of lines whose trailing spaces render as a break
	// HTMLHeadings have anchors, but no part in a document's structure.
	HTMLHeadings []Heading
	TagIDs       []Anchor // the ids that HTML gives

	budget budget // at least what its parse spent
}

// A Heading is an ATX or setext heading.
type Heading struct {
	Level    int
	Span     source.Span // its first line, with any #
	TextSpan source.Span
	Text     string // as rendered
	Slug     string // GitHub's, with its suffix if it repeats
}

// BlockKind tells leaf blocks apart.
type BlockKind uint8

// The kinds of leaf block.
const (
	Paragraph BlockKind = iota
	HeadingBlock
	Table
	Code
	HTML
	Rule
)

// A Block is a leaf block.
type Block struct {
	Kind      BlockKind
	Span      source.Span
	Lines     []source.Span // of a paragraph, without list and quote markers
	Rows      []Row         // of a table, header first
	Heading   int           // of a heading, its index in Headings
	Depth     int           // the number of enclosing lists
	OpensItem bool
	Quoted    bool
}

// A Row is a line of a table.
type Row struct {
	Span  source.Span
	Cells []source.Span // trimmed
}

// An Ignore is a declog-ignore comment.
type Ignore struct {
	Span      source.Span
	Rules     []string    // as written; none means every rule
	Covers    source.Span // the line or the file that it silences
	WholeFile bool
}

// LinksIn returns the links that start in span.
func (o *Outline) LinksIn(span source.Span) []Link {
	links := o.Links[sort.Search(len(o.Links), func(i int) bool { return o.Links[i].Span.Start >= span.Start }):]
	n := 0
	for n < len(links) && links[n].Span.Start < span.End {
		n++
	}
	return links[:n]
}

// LinkAt returns the innermost link under a cursor, which may be on its definition, or nil.
func (o *Outline) LinkAt(offset int) *Link {
	var found *Link
	for i := range o.Links {
		if l := &o.Links[i]; l.Span.Has(offset) || found == nil && l.Dest.Touches(offset) {
			found = l
		}
	}
	return found
}

// Prose yields the parts of span that are paragraphs, headings or tables.
func (d *Document) Prose(span source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for _, b := range d.BlocksIn(span) {
			if b.Kind <= Table && !yield(source.Range(max(b.Span.Start, span.Start), min(b.Span.End, span.End))) {
				return
			}
		}
	}
}

// BlocksIn returns the blocks that overlap span.
func (d *Document) BlocksIn(span source.Span) []Block {
	from := sort.Search(len(d.Blocks), func(i int) bool { return d.Blocks[i].Span.End > span.Start })
	to := sort.Search(len(d.Blocks), func(i int) bool { return d.Blocks[i].Span.Start >= span.End })
	return d.Blocks[from:max(from, to)]
}

// InCode reports whether offset is in a code span or a code block.
func (d *Document) InCode(offset int) bool {
	return inAny(d.CodeSpans, offset) || d.inCodeBlock(offset)
}

// InComment reports whether offset is in an HTML comment.
func (d *Document) InComment(offset int) bool { return inAny(d.Comments, offset) }

// InLink reports whether offset is in the text or the destination of a link.
func (d *Document) InLink(offset int) bool {
	i := sort.Search(len(d.Links), func(i int) bool { return d.Links[i].Span.Start > offset })
	// An image can sit inside a link, so the last two to start are candidates.
	return i > 0 && d.Links[i-1].Span.Has(offset) || i > 1 && d.Links[i-2].Span.Has(offset)
}

func inAny(sorted []source.Span, offset int) bool {
	i := sort.Search(len(sorted), func(i int) bool { return sorted[i].End > offset })
	return i < len(sorted) && sorted[i].Has(offset)
}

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
