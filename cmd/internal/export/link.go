package export

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// A target is where a link leads: to an address in the page, or else to a file of the workspace.
type target struct {
	address, file string
	link          *markdown.Link // nil for a bare id
}

// targetOf returns the target of a local link. meant is the record that it means even if its anchor is dead, or nil.
func (b *body) targetOf(l markdown.Link, meant *index.Record) target {
	return target{b.address(&l, cmp.Or(b.Target(&l), meant)), b.Follow(&l), &l}
}

func (b *body) key(t target) string {
	key := "declog:" + strconv.Itoa(len(b.targets))
	b.targets[key] = t
	return key
}

// lookUp returns the target of a key, or of a local link that the index did not see, as in an indented box.
func (b *body) lookUp(written string) (t target, isLocal bool) {
	if t, isLocal = b.targets[written]; isLocal || written == "" || strings.Contains(written, "://") {
		return t, isLocal
	}
	doc, err := b.Parse(b.record.File.Path, "[](<"+written+">)")
	if err != nil || len(doc.Links) != 1 || !doc.Links[0].Local() {
		return target{}, false
	}
	return b.targetOf(doc.Links[0], nil), true
}

var keyed = lazy.Regexp(`<a href="declog:\d+">([^<]*)</a>|declog:\d+`)

// withoutKeys undoes markLinks in what turns out to be shown as it is written, such as a video's tag.
func (b *body) withoutKeys(text string) string {
	if !strings.Contains(text, "declog:") {
		return text
	}
	return keyed().ReplaceAllStringFunc(text, func(found string) string {
		if l := b.targets[found].link; l != nil {
			return l.Target
		}
		return cmp.Or(keyed().FindStringSubmatch(found)[1], found)
	})
}

// markLinks returns the edits that put a key in each local link of a span, and make a link of each bare id.
func (b *body) markLinks(span source.Span) (edits []source.Edit) {
	from := func(offset int) int {
		return sort.Search(len(b.refs), func(i int) bool { return b.refs[i].Span.Start >= offset })
	}
	meant := map[source.Span]*index.Record{}
	for _, ref := range b.refs[from(span.Start):from(span.End)] {
		if ref.Link != nil {
			meant[ref.Span] = cmp.Or(meant[ref.Span], ref.Record)
		} else if id := b.ids[ref.Record]; id != "" && ref.Record != b.record && !b.doc.InCode(ref.Span.Start) && !b.doc.InLink(ref.Span.Start) {
			edits = append(edits, source.Edit{Span: ref.Span, New: `<a href="` + b.key(target{address: id}) + `">` + ref.Span.In(b.doc.Text) + "</a>"})
		}
	}
	for _, l := range b.record.File.LinksIn(span) {
		dest := "<" + l.Target + ">"
		if l.Local() {
			dest = b.key(b.targetOf(l, meant[l.Span]))
		}
		switch {
		case l.Kind == markdown.Unused || !l.Local() && span.Covers(l.Dest):
		case l.Notation == markdown.WikiName:
			edits = append(edits, source.Edit{Span: l.Span, New: b.wikiAsInline(&l) + "(" + dest + ")"})
		case l.Kind == markdown.Attribute || l.Kind == markdown.Inline:
			edits = append(edits, source.Edit{Span: l.Dest, New: dest})
		default: // its definition may be outside the record
			edits = append(edits, source.Edit{Span: source.Range(l.TextSpan.End, l.Span.End), New: "](" + dest + ")"})
		}
	}
	return append(edits, b.markWrappedWikiLinks(span)...)
}

var (
	wrappedWikiLink = lazy.Regexp(`!?\[\[[^\[\]\n]+\n[^\[\]\n]+\]\]`)
	lineBreak       = lazy.Regexp(`\s*\n[\s>]*`)
)

// markWrappedWikiLinks is markLinks for wiki links that run on to a second line, which the index takes for text.
func (b *body) markWrappedWikiLinks(span source.Span) (edits []source.Edit) {
	if !b.UsesWikiLinks(b.record.File.Path) {
		return nil
	}
	for _, m := range wrappedWikiLink().FindAllStringIndex(span.In(b.doc.Text), -1) {
		at := source.Range(m[0], m[1]).Shift(span.Start)
		if b.doc.InCode(at.Start) {
			continue
		}
		doc, err := b.Parse(b.record.File.Path, lineBreak().ReplaceAllString(at.In(b.doc.Text), " "))
		if err == nil && len(doc.Links) == 1 {
			l := doc.Links[0]
			edits = append(edits, source.Edit{Span: at, New: b.wikiAsInline(&l) + "(" + b.key(b.targetOf(l, nil)) + ")"})
		}
	}
	return edits
}

// wikiAsInline returns a wiki link's text in brackets. ![[chart.png]] is an image, and ![[a page]] a link.
func (b *body) wikiAsInline(l *markdown.Link) string {
	text := "[" + cmp.Or(l.Text, l.Target) + "]"
	if l.Image && b.Page(b.Follow(l)) == nil {
		return "!" + text
	}
	return text
}

// address returns the place in the page of a link into a record, or "" if the page does not have that record.
func (b *body) address(l *markdown.Link, to *index.Record) string {
	id, fragment := b.ids[to], b.Fragment(l)
	if id == "" || fragment == "" {
		return id
	}
	offset, ok := b.Anchor(to.File, fragment)
	if !ok || !to.Span.Has(offset) || to.Heading.Has(offset) || to.Form.HasColumns() {
		return id
	}
	if i := slices.IndexFunc(to.File.Headings, func(h markdown.Heading) bool { return h.Span.Start == offset }); i >= 0 {
		fragment = to.File.Headings[i].Slug
	}
	return id + "/" + fragment
}

// isWithheld reports whether a file has a record that the page does not. Its name or an anchor may give that one's title.
func (b *body) isWithheld(file string) bool {
	f := b.Page(file)
	return f != nil && slices.ContainsFunc(f.Records, func(r *index.Record) bool { return b.ids[r] == "" })
}

var footnoteAnchor = lazy.Regexp(`^#fn(ref\d*)?:\d+$`)

// href returns the attributes of a link. Only one to the web or into the page leads anywhere.
// For a file that has no address, it returns a path to show after the link's text.
func (b *body) href(written string) (attributes, after markup) {
	if footnoteAnchor().MatchString(written) {
		return htmlf(` href="#%s/%s"`, b.ids[b.record], written[1:]), ""
	}
	if t, isLocal := b.lookUp(written); isLocal {
		return b.lead(t)
	}
	if u, err := url.Parse(written); err == nil && among(" http https mailto ", u.Scheme) {
		return htmlf(` href="%s" rel="noreferrer"`, written), ""
	}
	return "", ""
}

// lead is href for a local link.
func (b *body) lead(t target) (attributes, after markup) {
	if t.address != "" {
		return htmlf(` href="#%s"`, t.address), ""
	}
	if b.isWithheld(t.file) {
		return ` title="This record is not in this page"`, ""
	}
	if address := b.SourceURL(t.file); address != "" {
		fragment := t.link.FragmentPart() // as written, since #L10 is not #l10
		if b.Page(t.file) != nil && t.link.Fragment != "" {
			fragment = "#" + url.PathEscape(b.Fragment(t.link))
		}
		return htmlf(` href="%s" rel="noreferrer"`, address+fragment), ""
	}
	b.gaps.FileLinks++
	attributes = htmlf(` title="%s is not in this page"`, t.file)
	if t.link.Notation == markdown.WikiName || strings.Contains(t.link.Text, path.Base(t.file)) { // its text names the file
		return attributes, ""
	}
	return attributes, htmlf(` <span class="path">(%s)</span>`, t.file)
}

// sourceOf returns the address of a record on its host, or "".
func (p *page) sourceOf(r *index.Record) string {
	address := p.SourceURL(r.File.Path)
	if address == "" || r.Form.OwnsFile() || r.Slug == "" {
		return address
	}
	return address + "#" + url.PathEscape(r.Slug)
}
