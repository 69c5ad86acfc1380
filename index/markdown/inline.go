package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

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
	if strings.ContainsAny(decoded, `\&`) {
		decoded = strings.Clone(dest.Value(b.body))
	}
	l.resolve(b.path, decoded)
	b.Links = append(b.Links, l)
}

var headerLink = regexp.MustCompile(`\[([^\[\]\n]*)\]\(([^()\s]+)\)`)

func (b *builder) headerLinks() {
	header := b.Text[:b.Header.Span.End]
	if !strings.Contains(header, "](") {
		return
	}
	for _, m := range headerLink.FindAllStringSubmatchIndex(header, -1) {
		l := Link{Span: source.Range(m[0], m[1]), TextSpan: source.Range(m[2], m[3]), Dest: source.Range(m[4], m[5]), Kind: InHeader}
		l.Text, l.Target = strings.Clone(l.TextSpan.In(header)), strings.Clone(l.Dest.In(header))
		l.resolve(b.path, l.Target)
		b.Links = append(b.Links, l)
	}
}

// These give the offsets of attribute values, which edits need and x/net/html does not give.
var (
	htmlToken     = regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|<[A-Za-z](?:"[^"]*"|'[^']*'|[^<>"'])*>`)
	htmlAttribute = regexp.MustCompile(`\s([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))`)
)

// html notes the comments, links and anchors in raw HTML.
func (b *builder) html(span source.Span) {
	for _, m := range htmlToken.FindAllStringIndex(span.In(b.Text), -1) {
		b.budget.spendInline(0)
		token := source.Range(m[0], m[1]).Shift(span.Start)
		if strings.HasPrefix(token.In(b.Text), "<!--") {
			b.Comments = append(b.Comments, token)
			continue
		}
		for _, a := range htmlAttribute.FindAllStringSubmatchIndex(token.In(b.Text), -1) {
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
		b.tagIDs = append(b.tagIDs, anchor{id, value.Start})
	case name == "href" || name == "src":
		l := Link{Span: value, TextSpan: source.At(value.Start), Dest: value, Target: written, Kind: Attribute, Image: name == "src"}
		l.resolve(b.path, strings.TrimSpace(html.UnescapeString(written)))
		b.Links = append(b.Links, l)
	}
}
