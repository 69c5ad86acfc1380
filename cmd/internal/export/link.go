package export

import (
	"cmp"
	"net/url"
	"slices"
	"sort"
	"strconv"
	"strings"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/markdown"
	"declog/index/source"
)

// A target is where a link leads: to an address in the page, or else to a file of the workspace.
type target struct{ address, file string }

func (b *body) key(t target) string {
	key := "declog:" + strconv.Itoa(len(b.targets))
	b.targets[key] = t
	return key
}

// markLinks returns the edits that put a key in each local link of a span, and make a link of each bare id.
func (b *body) markLinks(span source.Span, refs []navigate.Reference) (edits []source.Edit) {
	from := func(offset int) int {
		return sort.Search(len(refs), func(i int) bool { return refs[i].Span.Start >= offset })
	}
	meant := map[source.Span]*index.Record{} // by a link, even if its anchor is dead
	for _, ref := range refs[from(span.Start):from(span.End)] {
		if ref.Link != nil {
			meant[ref.Span] = cmp.Or(meant[ref.Span], ref.Record)
		} else if id := b.ids[ref.Record]; id != "" && ref.Record != b.record && !b.doc.InCode(ref.Span.Start) && !b.doc.InLink(ref.Span.Start) {
			edits = append(edits, source.Edit{Span: ref.Span, New: `<a href="` + b.key(target{address: id}) + `">` + ref.Span.In(b.doc.Text) + "</a>"})
		}
	}
	for _, l := range b.record.File.LinksIn(span) {
		dest := "<" + l.Target + ">"
		if l.Local() {
			dest = b.key(target{b.address(&l, cmp.Or(b.Target(&l), meant[l.Span])), b.Follow(&l)})
		}
		switch {
		case l.Kind == markdown.Unused || !l.Local() && span.Covers(l.Dest):
		case l.Notation == markdown.WikiName:
			edits = append(edits, source.Edit{Span: l.Span, New: map[bool]string{true: "!"}[l.Image] + "[" + cmp.Or(l.Text, l.Target) + "](" + dest + ")"})
		case l.Kind == markdown.Attribute || l.Kind == markdown.Inline:
			edits = append(edits, source.Edit{Span: l.Dest, New: dest})
		default: // its definition may be outside the record
			edits = append(edits, source.Edit{Span: source.Range(l.TextSpan.End, l.Span.End), New: "](" + dest + ")"})
		}
	}
	return edits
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

func (b *body) holdsRecords(file string) bool {
	f := b.Page(file)
	return f != nil && len(f.Records) > 0
}

// href returns the attributes of a link. Only one to the web or into the page leads anywhere.
func (b *body) href(written string) markup {
	switch t, marked := b.targets[written]; {
	case t.address != "":
		return htmlf(` href="#%s"`, t.address)
	case marked && b.holdsRecords(t.file): // the file's name may be a title
		return ` class="absent" title="This record is not in this page"`
	case marked:
		return htmlf(` class="absent" title="%s is not in this page"`, t.file)
	case strings.HasPrefix(written, "#"): // a footnote
		return htmlf(` href="#%s/%s"`, b.ids[b.record], written[1:])
	}
	if u, err := url.Parse(written); err == nil && among(" http https mailto ", u.Scheme) {
		return htmlf(` href="%s" rel="noreferrer"`, written)
	}
	return ""
}
