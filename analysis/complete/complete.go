// Package complete suggests what may come next in a field or a link, and keeps out of prose and code.
package complete

import (
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// Kind is what an item stands for.
type Kind uint8

// The kinds of item.
const (
	Record Kind = iota
	Status
	Key
	File
	Folder
	Anchor
)

// An Item is one suggestion. It replaces the list's span with Text.
type Item struct {
	Label, Detail, Text string
	Kind                Kind
	// Filter is what an editor should match the typed text against.
	Filter string
	// Exact is set on the record whose id is what was typed. It comes first.
	Exact bool
}

// A List is the suggestions for a cursor.
type List struct {
	Span  source.Span
	Items []Item
	// Cut is set when there are more, so that typing on should ask again.
	Cut bool
	// OnRequest is set if what is typed may be finished, so that a list that came unasked would take the user's Enter.
	OnRequest bool
}

const maxItems = 100

// add reports whether there is room for more.
func (l *List) add(item Item) bool {
	l.Cut = len(l.Items) == maxItems
	if !l.Cut {
		l.Items = append(l.Items, item)
	}
	return !l.Cut
}

type cursor struct {
	index.Snapshot
	file   *index.File
	text   string
	doc    *markdown.Document
	offset int
	before string // the line, up to the cursor
}

// At returns the suggestions for a cursor in a markdown file.
func At(s index.Snapshot, f *index.File, offset int) List {
	if f.Source {
		return List{}
	}
	doc, err := s.Document(f)
	if err != nil {
		return List{}
	}
	c := cursor{Snapshot: s, file: f, text: doc.Text, doc: doc, offset: offset, before: doc.Text[min(source.Line(doc.Text, offset).Start, offset):offset]}
	for _, suggest := range []func() (List, bool){c.wikiName, c.destination, c.relation, c.status, c.key, c.id} {
		if list, applies := suggest(); applies && !c.inCode() {
			return list
		}
	}
	return List{}
}

// inCode reports whether the cursor is in code or a comment, even in a code span that is not yet closed.
func (c cursor) inCode() bool {
	doc, last := c.doc, max(c.offset-1, 0)
	switch {
	case doc.InComment(last) || strings.Count(c.before, "`")%2 == 1:
		return true
	case c.before == "":
		return doc.InCode(c.offset)
	case strings.HasSuffix(c.before, "`"): // a span may have just ended
		return doc.InCode(last) && doc.InCode(c.offset)
	}
	return doc.InCode(last)
}

func (c cursor) lineStart() int { return c.offset - len(c.before) }

func (c cursor) inHeader() bool {
	return c.doc.Header.Body.Len() > 0 && c.doc.Header.Body.Has(c.offset)
}

// restOfName matches the "2" of "Q-1|2", and the "ll.md" of "po|ll.md".
var restOfName = lazy.Regexp(`^[\pL\d%]*(?:[-_.][\pL\d%]+)*`)

// typed returns an empty list that replaces the last n bytes, and the rest of a name that they start.
func (c cursor) typed(n int) List {
	list := List{Span: source.Range(c.offset-n, c.offset)}
	if n > 0 {
		list.Span.End += len(restOfName().FindString(c.text[c.offset:]))
	}
	return list
}

// bracketed adds to a span the [ before it, and the ] that an editor may have put after it.
func (c cursor) bracketed(span source.Span) source.Span {
	if span.Start--; strings.HasPrefix(c.text[span.End:], "]") {
		span.End++
	}
	return span
}
