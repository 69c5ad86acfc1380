package record

import (
	"encoding/binary"
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// A Mention is something shaped like an id, outside any link. It names a record only if a
// log defines its prefix.
type Mention struct {
	ID     ID
	Span   source.Span
	Digits int
	InCode bool
	// Loose marks a form such as "Q3" or "R2", which is an id only in a log that writes ids so.
	Loose bool
	// Annotation marks a form such as "@adr 0012", which cites a record outside a comment too.
	Annotation bool
	Doubt      Doubt
	// Under is the "acme" of "ADR-2 in acme/billing": a folder, or else the owner of another repository.
	Under string
}

func (p *parser) mentions(records []Record) (found []Mention) {
	doc := p.doc
	var near []Mention
	collect := func(span source.Span) {
		near = appendMentions(near[:0], doc.Text, span)
		for _, m := range near {
			at := m.Span.Start
			if doc.InLink(at) || doc.InComment(at) || definesAt(records, m.Span) {
				continue
			}
			m.InCode = doc.InCode(at)
			found = append(found, m)
		}
	}
	collect(doc.Header.Body)
	for span := range doc.Prose(source.Range(0, len(doc.Text))) {
		for _, link := range doc.LinksIn(span) { // most of a log's digits are in its links
			if link.Span.Start >= span.Start && link.Span.End <= span.End && link.Kind == markdown.Inline {
				collect(source.Range(span.Start, link.Span.Start))
				span.Start = link.Span.End
			}
		}
		collect(span)
	}
	return slices.Clone(found)
}

// definesAt reports whether an id is a record stating its own.
func definesAt(records []Record, id source.Span) bool {
	i := sort.Search(len(records), func(i int) bool { return records[i].Span.End > id.Start })
	return i < len(records) && (records[i].IDSpan.Has(id.Start) ||
		slices.ContainsFunc(records[i].Numbers, func(n Number) bool { return id.Covers(n.Span) }))
}

// FindMentions returns what is shaped like an id in a span of any text.
func FindMentions(text string, span source.Span) []Mention { return appendMentions(nil, text, span) }

func appendMentions(found []Mention, text string, span source.Span) []Mention {
	text = text[:span.End]
	// Digits are rare in prose, so look for them and then back for a prefix.
	for at := span.Start; at < len(text); at++ {
		for at+8 < len(text) && !mayHaveDigit(text[at:at+8]) {
			at += 8
		}
		if !isDigit(text[at]) {
			continue
		}
		if m, ok := annotationAt(text, span.Start, at, found); ok {
			found = append(found, m)
		} else if m, ok := mentionBefore(text, span.Start, at); ok {
			m.Doubt, m.Under = doubtOf(text, m, found), ownerAfter(text[m.Span.End:])
			found = append(found, m)
		}
		for at < len(text) && isDigit(text[at]) {
			at++
		}
	}
	return found
}

// mayHaveDigit reports whether any of eight bytes is from 0x30 to 0x3F, where the digits are.
func mayHaveDigit(eight string) bool {
	const ones = 0x0101010101010101
	x := binary.LittleEndian.Uint64([]byte(eight))&(0xF0*ones) ^ 0x30*ones
	return (x-ones)&^x&(0x80*ones) != 0
}

func mentionBefore(text string, floor, digits int) (Mention, bool) {
	start := digits
	for _, joint := range joints {
		if strings.HasSuffix(text[floor:digits], joint) {
			start -= len(joint)
			break
		}
	}
	end := start
	for start > floor && end-start < maxPrefix && (isLetter(text[start-1]) || text[start-1] == '-' && start < end && start-1 > floor && isLetter(text[start-2])) {
		start--
	}
	// In "pre-ADR-12" the id starts after the words in lower case.
	for start < end && !isUpper(text[start]) {
		n := strings.IndexByte(text[start:end], '-')
		if n < 0 {
			break
		}
		start += n + 1
	}
	if start == end || !isUpper(text[start]) && !strings.EqualFold(text[start:digits], "adr-") && !strings.EqualFold(text[start:digits], "rfc-") {
		return Mention{}, false
	}
	w, ok := readFullID(text[start:min(len(text), digits+maxPrefix)], "-")
	if !ok || start+w.Len-w.Digits != digits || partOfName(text, floor, start, start+w.Len) {
		return Mention{}, false
	}
	kind := KindOf(w.ID.Prefix)
	if (w.Joint != "-" || text[start:end] != w.ID.Prefix) && kind != ADR && kind != RFC && (w.Joint != "" || !IsUsualPrefix(w.ID.Prefix) && len(w.ID.Prefix) > 1) && w.Joint != "\u2011" {
		return Mention{}, false
	}
	loose := w.Joint == "" && len(w.ID.Prefix) < 3 && (w.Digits < 3 || !IsUsualPrefix(w.ID.Prefix))
	if strings.Contains(text[digits:start+w.Len], "-") && kind != Question { // more likely a range, or a date
		return Mention{}, false
	}
	return Mention{ID: w.ID, Span: source.Range(start, start+w.Len), Digits: w.Digits, Loose: loose}, true
}

// partOfName reports whether an id is a piece of a URL, a path, a file name or an identifier.
func partOfName(text string, floor, start, end int) bool {
	if start > floor {
		before := text[start-1]
		afterID := before == '/' && start-1 > floor && isDigit(text[start-2]) && isUpper(text[start]) // "D-1/D-2"
		if isDigit(before) || before >= 0x80 && isLetterBefore(text[floor:start]) || strings.IndexByte("/#=\\", before) >= 0 && !afterID && !isCommentMark(text[floor:start]) {
			return true
		}
		if (before == '_' || before == '.') && start-1 > floor && (isLetter(text[start-2]) || isDigit(text[start-2])) {
			return true
		}
	}
	rest := text[end:]
	if len(rest) < 2 {
		return false
	}
	continues := isLetter(rest[1]) || isDigit(rest[1])
	return continues && (rest[0] == '_' || rest[0] == '.' && !isUpper(rest[1]) || rest[0] == '-' && (!isUpper(text[start]) || isDigit(rest[1]) || namesFile(rest)))
}

func isLetterBefore(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last) && !isEastAsian(last)
}

// isCommentMark reports whether text ends in the // or # that opens a comment.
func isCommentMark(text string) bool {
	before := strings.TrimRight(text, "/#")
	return before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n") && !strings.HasSuffix(text, " /")
}

func namesFile(rest string) bool {
	word, _, _ := strings.Cut(rest[:min(len(rest), 200)], " ")
	return strings.Contains(word, ".md")
}

// LinkedID returns the id that a link's fragment, or else its file name, starts with.
func LinkedID(link *markdown.Link) (ID, bool) {
	if id, ok := FragmentID(link.Fragment); ok {
		return id, true
	}
	if link.PathPart() == "" {
		return ID{}, false
	}
	name, ok := ParseName(path.Base(PlaceOf(link.File)))
	return name.ID, ok
}

// FragmentID returns the id that a fragment such as "d-12-keep-logs" starts with.
func FragmentID(fragment string) (ID, bool) {
	w, ok := ReadID(strings.TrimLeft(fragment, "-"))
	return w.ID, ok && IsUsualPrefix(w.ID.Prefix) || ok && !strings.Contains(w.ID.Prefix, "-") && len(w.ID.Prefix) <= 4
}

var (
	annotationLead = lazy.Regexp(`(?i)(?:^|[^\pL\pN])(@adr(?:[ \t]*\([ \t]*(?:value[ \t]*=[ \t]*)?[{\[]?[ \t]*["']?|:?[ \t]+#?|[-:])(?:adr-)?)$`)
	annotationTail = lazy.Regexp(`^["']?[ \t]*[}\]]?\)`)
)

// annotationAt reads the number of "@adr 0012" or "@ADR(12)", or a later one of "@adr 12, 14". earlier are the mentions before it.
func annotationAt(text string, floor, digits int, earlier []Mention) (Mention, bool) {
	lead := text[max(floor, digits-24):digits]
	n := len(earlier) - 1
	continues := n >= 0 && earlier[n].Annotation && digits-earlier[n].Span.End <= 4 && strings.Trim(text[earlier[n].Span.End:digits], " \"'") == ","
	if !continues && (strings.IndexByte(lead, '@') < 0 || !strings.Contains(strings.ToLower(lead), "@adr")) {
		return Mention{}, false
	}
	number, length := readNumber(text[digits:])
	m := Mention{ID: ID{Prefix: "ADR", Number: number}, Span: source.Range(digits, digits+length), Digits: length, Annotation: true}
	after := cursor{text, m.Span.End}
	if length == 0 || !after.done() && (isLetter(text[after.at]) || isDigit(text[after.at])) {
		return Mention{}, false
	}
	if continues { // but "@adr 12, 3 tries at most" has one citation
		rest := strings.TrimLeft(after.rest(), " \t")
		return m, text[digits] == '0' || rest == "" || !isLetter(rest[0])
	}
	found := annotationLead().FindStringSubmatch(lead)
	if found == nil {
		return Mention{}, false
	}
	if m.Span.Start -= len(found[1]); strings.Contains(found[1], "(") {
		m.Span.End += len(annotationTail().FindString(after.rest()))
	}
	return m, true
}
