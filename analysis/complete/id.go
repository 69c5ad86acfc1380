package complete

import (
	"strconv"
	"strings"

	"declog/analysis/internal/style"
	"declog/index/lazy"
	"declog/index/record"
)

var lastID = lazy.Regexp(`(?:^|[\s(*_])(\[?)(([A-Za-z]+(?:-[A-Za-z]+)*)-(\d*))$`)

// id expands the start of an id, once its hyphen is typed, to a link.
func (c cursor) id() (List, bool) {
	m := lastID().FindStringSubmatch(c.before[max(0, len(c.before)-80):])
	if m == nil || strings.HasPrefix(c.before, "#") {
		return List{}, false
	}
	bracket, typed, prefix, digits := m[1], m[2], m[3], m[4]
	if isWord := bracket == "" && prefix != strings.ToUpper(prefix); isWord {
		return List{}, false
	}
	_, home := c.Lookup(c.file, record.ID{Prefix: strings.ToUpper(prefix), Number: -1})
	if home == nil || c.inHeader() || c.doc.InLink(c.offset-1) {
		return List{}, false
	}
	list := c.typed(len(typed))
	list.Span.End = c.offset + len(style.Leading(c.text[c.offset:], "0123456789")) // "D-|4-based" keeps its word
	if list.OnRequest = bracket == "" && digits != ""; bracket != "" {
		list.Span = c.bracketed(list.Span)
	}
	for _, r := range c.Members(home) {
		if !strings.HasPrefix(strconv.Itoa(r.ID.Number), strings.TrimLeft(digits, "0")) {
			continue
		}
		if !list.add(Item{Label: r.Label, Detail: r.Title, Text: c.link(r), Kind: Record, Exact: strconv.Itoa(r.ID.Number) == strings.TrimLeft(digits, "0"), Filter: bracket + typed + " " + r.Label}) {
			break
		}
	}
	list.Cut = true // the filter is what was typed, so another digit must ask again
	return list, true
}
