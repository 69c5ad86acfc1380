package record

import (
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"declog/index/lazy"
	"declog/index/source"
)

// promise matches a trigger and its condition in one clause. Its groups are what stands between them.
var promise = lazy.Regexp(`(?i)^(?:(?:delete|remove|sunset|kill[ -]switch|tear down)\b` + inClause + `when|(?:deprecate|retire)\b` + inClause + `(?:when|after|once))\b`)

const (
	inClause = `((?:[^.!?;()\n]|\.\S|\n[^\n-])*?)\b`
	// maxApart is how many characters may stand between a trigger and its condition.
	maxApart = 60
)

var ticket = lazy.Regexp(`\bT-\d+\b|(?:^|[\s(\[\\\w])#\d+\b|https?://\S+/(?:issues?|browse|tickets?|pull|work_items)/[\w-]*\d|(?i:tracked under)\W+\w+-\d`)

// triggers finds the first four letters of any trigger in one pass, so that the pattern runs only
// there. It is a shift-or search: bit i of an entry's byte n is clear if it is letter n of trigger i.
var triggers = func() (masks [256]uint64) {
	for c := range masks {
		masks[c] = math.MaxUint32
	}
	for i, word := range []string{"dele", "remo", "suns", "kill", "tear", "depr", "reti"} {
		for n, c := range []byte(word) {
			bit := uint64(1) << (8*n + i)
			masks[c] &^= bit
			masks[c&^0x20] &^= bit
		}
	}
	return masks
}()

// nextTrigger returns the offset of the first trigger in text, or -1. It reads four bytes at a
// time, and may miss one at the very end, where no promise has room.
func nextTrigger(text string) int {
	state := uint64(math.MaxUint32)
	for rest := text; len(rest) >= 4; rest = rest[4:] {
		state = state<<32 | triggers[rest[0]]<<24 | triggers[rest[1]]<<16 | triggers[rest[2]]<<8 | triggers[rest[3]]
		if found := ^uint32(state >> 24); found != 0 {
			return len(text) - len(rest) - 3 + bits.LeadingZeros32(found)/8
		}
	}
	return -1
}

// findPromises finds the phrases that promise later work.
func (p *parser) findPromises(r *Record) {
	for span := range p.doc.Prose(r.Span) {
		text := span.In(p.doc.Text)
		for i := 0; i < len(text); i++ {
			n := nextTrigger(text[i:])
			if n < 0 {
				break
			}
			if i += n; i > 0 && isLetter(text[i-1]) || i > 1 && text[i-1] == '-' && isLetter(text[i-2]) { // "auto-delete"
				continue
			}
			if p.triggers++; p.triggers > maxTriggers {
				return
			}
			at, clause := span.Start+i, withoutComments(text[i:min(len(text), i+400)]) // a comment may be the one that silences it
			if !namesCondition(clause) {
				continue
			}
			m := promise().FindStringSubmatch(clause)
			if m != nil && utf8.RuneCountInString(m[1]+m[2]) <= maxApart && !p.doc.InCode(at) && !p.doc.InComment(at) && !p.doc.InLink(at) && !r.Heading.Has(at) {
				r.Promises = append(r.Promises, Phrase{strings.Join(strings.Fields(strings.Clone(m[0])), " "), source.Range(at, at+len(m[0]))})
				i += len(m[0])
			}
		}
	}
}

// namesCondition reports whether a clause has a word that promise needs. It is far cheaper than the pattern.
func namesCondition(clause string) bool {
	clause = strings.ToLower(clause)
	return strings.Contains(clause, "when") || strings.Contains(clause, "after") || strings.Contains(clause, "once")
}

// NamesTicket reports whether a text has the number or the address of a ticket.
func (v *Vocabulary) NamesTicket(text string) bool {
	return ticket().MatchString(text) || v.dialect.Ticket != nil && v.dialect.Ticket.MatchString(text)
}
