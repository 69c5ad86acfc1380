package record

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index/lazy"
)

// A cursor reads a field's value or a line. text ends where the value does.
// Copying a cursor is how a reader looks ahead.
type cursor struct {
	text string
	at   int
}

func (c *cursor) rest() string { return c.text[c.at:] }
func (c *cursor) done() bool   { return c.at >= len(c.text) }

// skip moves past some marks, which are never letters.
func (c *cursor) skip(marks string) {
	for !c.done() && !isLetter(c.text[c.at]) {
		r, size := utf8.DecodeRuneInString(c.rest())
		if !strings.ContainsRune(marks, r) {
			return
		}
		c.at += size
	}
}

func (c *cursor) take(s string) bool {
	ok := strings.HasPrefix(c.rest(), s)
	if ok {
		c.at += len(s)
	}
	return ok
}

// opensWith reports whether some ASCII text comes next, all but its first letter in any case.
func (c cursor) opensWith(s string) bool {
	return len(c.rest()) >= len(s) && c.text[c.at] == s[0] && strings.EqualFold(c.rest()[:len(s)], s)
}

// skipBetween skips a stretch that starts with opening and ends with closing.
func (c *cursor) skipBetween(opening, closing string) bool {
	inner, ok := strings.CutPrefix(c.rest(), opening)
	if !ok {
		return false
	}
	_, after, ok := strings.Cut(inner, closing)
	if ok {
		c.at = len(c.text) - len(after)
	}
	return ok
}

var shortcode = lazy.Regexp(`^:[a-z0-9_+-]+:`)

// skipDecoration moves to the first letter that is not in a comment, a tag, an emoji or struck-out text.
func (c *cursor) skipDecoration() {
	for !c.done() {
		r, size := utf8.DecodeRuneInString(c.rest())
		switch {
		case r == '*' || r == ' ':
			c.at++
		case unicode.IsLetter(r) && r != 'ℹ':
			return
		case r == '[' && (c.take("[x]") || c.take("[X]")):
		case c.skipBetween("<!--", "-->") || c.skipBetween("~~", "~~"):
		case r == '<' && strings.Contains(c.rest(), "</") && c.skipBetween("<", ">"):
		case r == ':' && c.take(shortcode().FindString(c.rest())+" "):
		default:
			c.at += size
		}
	}
}

// word reads the next run of letters, or one East Asian letter, past spaces and emphasis.
func (c *cursor) word() string {
	ahead := *c
	for !ahead.done() && isGap(ahead.text[ahead.at]) {
		ahead.at++
	}
	if ahead.take("%20") || ahead.take("\u00a0") { // the first is a space in a badge's address
		ahead.skip(" ")
	}
	rest, n := ahead.rest(), 0
	for n < len(rest) {
		if isLetter(rest[n]) {
			n++
			continue
		}
		r, size := utf8.DecodeRuneInString(rest[n:])
		if isEastAsian(r) { // with no spaces to part words, a table is tried after each letter
			if n == 0 && unicode.IsLetter(r) {
				n = size
			}
			break
		}
		if !unicode.IsLetter(r) && !isAccent(r) {
			break
		}
		n += size
	}
	if n > 0 {
		c.at = ahead.at + n
	}
	return rest[:n]
}

func isGap(c byte) bool {
	return c == ' ' || c == '*' || c == '_' || c == '-' || c == '\t' || c == '\r' || c == '\n'
}

// takeWords reads one of some words, in any letter case.
func (c *cursor) takeWords(words ...string) bool {
	ahead := *c
	word := ahead.word()
	ok := slices.ContainsFunc(words, func(known string) bool { return len(known) == len(word) && strings.EqualFold(known, word) })
	if ok {
		*c = ahead
	}
	return ok
}

// partial reads "in part" or the like.
func (c *cursor) partial() bool {
	_, ok := longest(c, partialWords, nil)
	return ok
}

// takePartialClause is partial for words that may be in brackets, or after a comma.
func (c *cursor) takePartialClause() bool {
	ahead := *c
	ahead.skip(" ,(（*_")
	ok := ahead.partial()
	if ok {
		c.at = ahead.at
	}
	return ok
}

var onlyIn = lazy.Regexp(`(?i)^[\s,(*_]*(?:only (?:in|for|on)\b|(?:in|for|on|as to|regarding)\s[^.;()\[]{1,60}\bonly\b)`)

// limited reports whether what comes next confines a status, as "in part" and "in layout only" do.
func (c cursor) limited() bool {
	return strings.Contains(c.rest(), "only") && onlyIn().MatchString(c.rest()) || c.takePartialClause()
}

// longest reads the longest run of words that a table has. Unless partial is nil, "in part" may stand between them, which sets it.
func longest[T any](c *cursor, t table[T], partial *bool) (found T, ok bool) {
	if !t.mayOpen(c.rest()) {
		return found, false
	}
	var buf [64]byte
	folded, ahead, inPart := buf[:0], *c, false
	for words := 0; words < 4 && len(folded) < 48; {
		word := ahead.word()
		if word == "" {
			break
		}
		if letter, _ := utf8.DecodeRuneInString(word); !isEastAsian(letter) {
			words++
		}
		folded = appendFolded(folded, word)
		i := sort.Search(len(t.sorted), func(i int) bool { return t.sorted[i] >= string(folded) })
		if i == len(t.sorted) || !strings.HasPrefix(t.sorted[i], string(folded)) {
			break
		}
		if len(t.sorted[i]) == len(folded) {
			if found, ok, c.at = t.of[t.sorted[i]], true, ahead.at; inPart {
				*partial = true
			}
		}
		if partial != nil && ahead.takePartialClause() {
			ahead.skip(",)）")
			inPart = true
		}
	}
	return found, ok
}
