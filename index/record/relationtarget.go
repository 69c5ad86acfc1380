package record

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// This file reads the targets of a relation.

var (
	partOf      = lazy.Regexp(`(?i)^(?:the\s[^.;\[]{1,60}?\s(?:of|in|from)|(?:parts?|portions?|some|sections?\s\S+|clause\s\S+)\s(?:of|in))\s`)
	partOfRef   = lazy.Regexp(`(?i)^(?:['’]s\b|\s*§|,?\s+(?:section|clause)\b|\s*\([^)]*\b(?:only|in part|partly|partial(?:ly)?|section|clause)\b)`)
	pluralOfRef = lazy.Regexp(`^(?:ADR|RFC)s\s+`)
)

// targets makes a relation of each target in a list, and leaves the cursor after the last.
func (p *parser) targets(r *Record, c *cursor, rel Relation, inField bool) (rels []Relation) {
	ahead := *c
	allPartial := ahead.listOpening() || rel.Partial
	for {
		ref, ok := p.target(&ahead, inField || len(rels) > 0 && rels[0].Target.Link == nil)
		if !ok && (r.ID.Stem != "" || rel.Type == Resolves) && !ahead.done() {
			ref, ok = ahead.name()
		}
		if !ok {
			break
		}
		rel.Target, rel.Partial = ref, ahead.targetClosing()
		rels = append(rels, rel)
		*c = ahead
		ahead.skip(" ")
		if ahead.skipBetween("(", ")") {
			*c = ahead
		}
		if ahead.skipBetween("#", "\n"); !ahead.separator() {
			break
		}
	}
	inPassing := rel.Host == OtherKey || rel.Host == TitleKey
	for i := range rels {
		end := len(c.text)
		if i+1 < len(rels) {
			end = rels[i+1].Target.Span.Start
		}
		if inPassing || hasRemark(c.text[rels[i].Target.Span.End:end]) {
			rels[i].Source = Guessed
		}
	}
	// "In part" after the last target may be meant of them all, and that reading ends no record.
	if allPartial || len(rels) > 0 && rels[len(rels)-1].Partial {
		for i := range rels {
			rels[i].Partial = true
		}
	}
	return rels
}

var sentenceEnd = lazy.Regexp(`[\r\n;·。；]|\.(?:\s|$)|<!--| # `)

// hasRemark reports whether the text after a target says more of it, in its sentence, than a date or "and".
func hasRemark(after string) bool {
	if after = after[:min(len(after), maxSentence)]; !strings.ContainsFunc(after, unicode.IsLetter) {
		return false
	}
	after = sentenceEnd().Split(after, 2)[0]
	date := ParseDate(after, source.Range(0, len(after)))
	if date.Found() && len(Words(after[:date.Span.Start])) <= 1 {
		after = after[date.Span.End:]
	}
	c := cursor{text: after}
	c.skip("]\"'`*_")
	c.separator()
	return len(Words(c.rest())) > 0
}

// listOpening skips what stands before the first target, and reports whether that limits the
// relation, as "in part" and "the retry clause of" do.
func (c *cursor) listOpening() (partial bool) {
	c.skip(" \t\r\n:：*_→⇒=->\"'`")
	partial = c.partial()
	c.skip(" \t:,")
	if !c.done() && strings.ContainsAny(c.rest()[:1], "tpscTPSC") { // spares most lists the pattern
		if part := partOf().FindString(c.rest()); part != "" {
			partial = c.take(part)
		}
	}
	c.take(pluralOfRef().FindString(c.rest()))
	return partial
}

// targetClosing skips the marks that close a target, and reports whether what follows limits the relation.
func (c *cursor) targetClosing() (partial bool) {
	possessive := slices.ContainsFunc([]string{"'s ", "의 ", "の", "的"}, func(mark string) bool { return strings.HasPrefix(c.rest(), mark) })
	if c.skip("]\"'`*_"); c.done() {
		return false
	}
	partial = possessive || c.limited() || partOfRef().MatchString(c.rest())
	c.partial()
	return partial
}

func (c *cursor) separator() bool {
	before := c.at
	c.skip(" \t\r\n,;&/+、，；和与及と")
	c.take("- ")
	c.take("* ")
	c.takeWords("and", "und", "et", "y", "e", "en", "i", "и")
	c.skip(" ")
	return c.at > before || before > 0 && (c.text[before-1] == ' ' || c.text[before-1] == '\n')
}

func (c cursor) endsClause() bool {
	c.skip(" \t*_\"'`")
	return c.done() || !unicode.IsLetter([]rune(c.rest()[:min(4, len(c.rest()))])[0])
}

// target reads one target. A link to anything counts, so that a list goes on past it.
func (p *parser) target(c *cursor, inList bool) (Ref, bool) {
	for ; !c.done(); c.at++ {
		if links := p.doc.LinksIn(source.Range(c.at, c.at+1)); len(links) > 0 && links[0].Span.End <= len(c.text) {
			link := &links[0]
			c.at = link.Span.End
			ref := Ref{Span: link.Span, Written: link.Target, Link: link}
			if link.File == "" {
				ref = urlRef(link.Span, link.Target)
			}
			return ref, true
		}
		if c.text[c.at] == '[' && strings.HasPrefix(strings.TrimLeft(c.text[c.at+1:], " \r"), "\n") { // a list with an item a line
			c.at += strings.IndexByte(c.rest(), '\n')
		} else if strings.IndexByte("[<\"'`*_ ", c.text[c.at]) < 0 {
			break
		}
	}
	token := c.rest()
	if n := strings.IndexAny(token, " \t\r\n,;\"'`)]>|*、，；。（）"); n >= 0 {
		token = token[:n]
	}
	if n := strings.IndexFunc(token, isEastAsian); n > 0 && isDigit(token[n-1]) { // the id runs into the next word
		token = token[:n]
	}
	token = strings.TrimRight(token, ".:")
	ref, ok := ParseRef(token)
	if w, isID := ReadID(c.rest()); isID && w.Len > len(token) && isSpacedID(w, token) {
		token, ref, ok = c.rest()[:w.Len], Ref{ID: w.ID, HasID: true}, true
	}
	if !ok {
		return Ref{}, false
	}
	ref.Span, ref.Written = source.Range(c.at, c.at+len(token)), strings.Clone(token)
	after := cursor{c.text, ref.Span.End}
	if ref.ID.Prefix == "" && ref.Stem == "" && ref.URL == "" && token[0] != '0' {
		// "2 older plans" and "2026" are not record numbers.
		if list := after; !after.endsClause() && !list.takeWords("and") || len(token) == 4 && !inList {
			return Ref{}, false
		}
	}
	*c = after
	return ref, true
}

var slugToken = lazy.Regexp(`^[\pL\d./]*[\pL\d](?:[-_][\pL\d]+)+(?:\.\w+)?|^[\pL\d./]+\.md\b`)

// name reads a target such as "use-one-queue", which is how records with no number are known.
func (c *cursor) name() (Ref, bool) {
	token := strings.Clone(slugToken().FindString(c.rest()))
	after := cursor{c.text, c.at + len(token)}
	if token == "" || !after.endsClause() {
		return Ref{}, false
	}
	stem := Stem(path.Base(token))
	ref := Ref{Span: source.Range(c.at, after.at), Written: token, Stem: stem, ID: ID{Stem: strings.ToLower(stem)}, HasID: true}
	*c = after
	return ref, true
}

// isSpacedID tells "ADR 12" and "PEP 8" from "on 12" and "A 12". prefix is as written.
func isSpacedID(w Written, prefix string) bool {
	return len(w.ID.Prefix) > 1 && (IsUsualPrefix(w.ID.Prefix) || prefix == w.ID.Prefix)
}

// ParseRef reads one word that names a record: an id, a number, a stem, a path or a URL.
func ParseRef(token string) (Ref, bool) {
	token = strings.Clone(token)
	if strings.Contains(token, "://") {
		return urlRef(source.Span{}, token), true
	}
	ref := Ref{Written: token}
	if id, ok := ParseID(token); ok {
		ref.ID, ref.HasID = id, true
	} else if number, digits := readNumber(token); digits > 0 && digits == len(token) {
		ref.ID.Number, ref.HasID = number, true
	} else if name, ok := ParseName(path.Base(token)); ok && (name.End < len(name.Stem) || IsMarkdown(token)) &&
		(name.Prefix == "" || IsUsualPrefix(name.ID.Prefix) || IsMarkdown(token)) && (!strings.Contains(token, "/") || IsMarkdown(token)) {
		ref.Stem, ref.ID, ref.HasID = name.Stem, name.ID, true
	}
	return ref, ref.HasID
}

func urlRef(span source.Span, url string) Ref {
	ref := Ref{Span: span, Written: url, URL: url}
	if file, _ := markdown.Resolve(".", url); IsMarkdown(file) {
		ref.Stem = Stem(path.Base(file))
		if name, ok := ParseName(ref.Stem); ok {
			ref.ID, ref.HasID = name.ID, true
		}
	}
	return ref
}
