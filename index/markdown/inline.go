package markdown

import (
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"declog/index/lazy"
	"declog/index/source"
)

// inline notes a node. read is what its parser consumed, which for a link may be only the tail.
func (b *builder) inline(node ast.Node, read source.Span) {
	read = read.Shift(b.base)
	switch n := node.(type) {
	case *ast.Link:
		b.link(Link{Span: source.Range(b.base+n.Pos(), read.End)}, read, n.Destination, n.Reference != nil)
	case *ast.Image:
		b.link(Link{Span: source.Range(b.base+n.Pos(), read.End), Image: true}, read, n.Destination, n.Reference != nil)
	case *ast.CodeSpan:
		b.CodeSpans = append(b.CodeSpans, read)
	case *ast.RawHTML:
		b.html(read)
	}
}

func (b *builder) link(l Link, read source.Span, dest text.SingleLineValue, byReference bool) {
	l.Span = l.Span.Trim(b.Text)
	l.TextSpan = source.Range(l.Span.Start+1, read.Start)
	if l.Image {
		l.TextSpan.Start++
	}
	if b.Text[read.Start] != ']' { // read in one step, so the text has no bracket but an escaped one
		l.TextSpan.End = l.TextSpan.Start
		for b.Text[l.TextSpan.End] != ']' {
			if b.Text[l.TextSpan.End] == '\\' {
				l.TextSpan.End++
			}
			l.TextSpan.End++
		}
	}
	l.Text = strings.Clone(l.TextSpan.In(b.Text))
	if byReference {
		l.Kind = Reference
		if b.defined == nil {
			b.defined = map[int]bool{}
		}
		if b.defined[dest.Index().Start] {
			l.Kind = Repeat
		}
		b.defined[dest.Index().Start] = true
	}
	b.addLink(l, dest)
}

func (b *builder) definition(n *ast.LinkReferenceDefinition) {
	if at := n.Destination.Index(); !b.defined[at.Start] {
		span := b.span(at.Start, at.Stop)
		b.addLink(Link{Span: span, TextSpan: source.At(span.Start), Kind: Unused}, n.Destination)
	}
}

func (b *builder) addLink(l Link, dest text.SingleLineValue) {
	if dest.IsOwned() || dest.IsEmpty() {
		return
	}
	l.Dest = b.span(dest.Index().Start, dest.Index().Stop)
	l.Target = strings.Clone(l.Dest.In(b.Text))
	decoded := l.Target
	if strings.Contains(decoded, `\`) || strings.Contains(decoded, "&") {
		decoded = strings.Clone(dest.Value(b.body))
	}
	l.resolve(b.path, decoded)
	b.Links = append(b.Links, l)
}

var headerLink = lazy.Regexp(`\[([^\[\]\n]*)\]\(([^()\s]+)\)`)

func (b *builder) headerLinks() {
	header := b.Text[:b.Header.Span.End]
	if !strings.Contains(header, "](") {
		return
	}
	for _, m := range headerLink().FindAllStringSubmatchIndex(header, -1) {
		l := b.linkAt(0, m)
		l.Kind = InHeader
		l.resolve(b.path, l.Target)
		b.Links = append(b.Links, l)
	}
}

// linkAt returns the link that a pattern matched from an offset. Its groups are the text and the target.
func (d *Document) linkAt(offset int, m []int) Link {
	group := func(i int) source.Span { return source.Range(m[2*i], m[2*i+1]).Shift(offset) }
	return Link{Span: group(0), TextSpan: group(1), Dest: group(2), Text: strings.Clone(group(1).In(d.Text)), Target: strings.Clone(group(2).In(d.Text))}
}

// AddLinks adds links that were found after the parse, such as its WikiLinks.
func (d *Document) AddLinks(links []Link) {
	if len(links) > 0 {
		d.Links = slices.Concat(d.Links, links)
		slices.SortFunc(d.Links, func(a, b Link) int { return a.Span.Start - b.Span.Start })
	}
}

func (d *Document) isHidden(offset int) bool { return d.InCode(offset) || d.InComment(offset) }

// These give the offsets of attribute values, which edits need and x/net/html does not give.
var (
	htmlToken     = lazy.Regexp(`<!--|<[A-Za-z](?:"[^"]*"|'[^']*'|[^<>"'])*>`)
	htmlAttribute = lazy.Regexp(`\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))`)
)

// html notes the comments, links and anchors in raw HTML.
func (b *builder) html(span source.Span) {
	for {
		m := htmlToken().FindStringIndex(span.In(b.Text))
		if m == nil {
			return
		}
		b.budget.spendInline(0)
		token := source.Range(m[0], m[1]).Shift(span.Start)
		if span.Start = token.End; token.In(b.Text) == "<!--" {
			_, after, _ := strings.Cut(span.In(b.Text), "-->")
			span.Start = span.End - len(after)
			b.Comments = append(b.Comments, source.Range(token.Start, span.Start))
			continue
		}
		for _, a := range htmlAttribute().FindAllStringSubmatchIndex(token.In(b.Text), -1) {
			value := source.Range(max(a[4], a[6], a[8]), max(a[5], a[7], a[9])).Shift(token.Start)
			b.attribute(source.Range(a[2], a[3]).Shift(token.Start).In(b.Text), value)
		}
	}
}

func (b *builder) attribute(name string, value source.Span) {
	written := strings.Clone(value.In(b.Text))
	switch name = strings.ToLower(name); {
	case written == "":
	case name == "id" || name == "name":
		id := strings.TrimPrefix(lower(html.UnescapeString(written)), "user-content-")
		b.TagIDs = append(b.TagIDs, Anchor{id, value.Start})
	case name == "href" || name == "src":
		l := Link{Span: value, TextSpan: source.At(value.Start), Dest: value, Target: written, Kind: Attribute, Image: name == "src"}
		l.resolve(b.path, strings.TrimSpace(html.UnescapeString(written)))
		b.Links = append(b.Links, l)
	}
}

var htmlHeading = lazy.Regexp(`(?is)<h[1-6](?:\s[^<>]*)?>(.*?)</h[1-6]>`)

// findHTMLHeadings notes the headings that are written as HTML.
func (d *Document) findHTMLHeadings() {
	for _, b := range d.Blocks {
		if b.Kind != HTML {
			continue
		}
		for _, m := range htmlHeading().FindAllStringSubmatchIndex(b.Span.In(d.Text), -1) {
			h := Heading{Span: source.Range(m[0], m[1]).Shift(b.Span.Start), TextSpan: source.Range(m[2], m[3]).Shift(b.Span.Start)}
			if !d.InComment(h.Span.Start) {
				h.Text = html.UnescapeString(anyTag().ReplaceAllString(h.TextSpan.In(d.Text), ""))
				d.HTMLHeadings = append(d.HTMLHeadings, h)
			}
		}
	}
}

var anyTag = lazy.Regexp(`<[^<>]*>`)
