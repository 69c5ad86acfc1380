package record

import (
	"regexp"
	"strings"

	"declog/index/source"
)

// A trigger and its condition must share a sentence and stand within a few words.
var promise = regexp.MustCompile(`(?i)^(?:` +
	`(?:delete|remove|sunset|kill[ -]switch|tear down)\b(?:[^.!?;\n]|\.\S|\n[^\n-]){0,60}?\bwhen|` +
	`must\s+(?:track|monitor|watch|follow)|` +
	`(?:revisit|deprecate|retire)\b(?:[^.!?;\n]|\.\S|\n[^\n-]){0,60}?\b(?:when|after|once))\b`)

var ticket = regexp.MustCompile(`\bT-\d+\b|(?:^|[\s(\[\\\w])#\d+\b|https?://\S+/(?:issues?|browse|tickets?|pull|work_items)/[\w-]*\d|(?i:tracked under)\W+\w+-\d`)

// triggers sifts text for the first four letters of any trigger, so that the pattern runs
// only there. Bit i of triggers[n][c] says that trigger i has c as its nth letter.
var triggers = func() (table [4][256]uint16) {
	for i, word := range []string{"dele", "remo", "suns", "kill", "tear", "must", "revi", "depr", "reti"} {
		for n, c := range []byte(word) {
			table[n][c] |= 1 << i
			table[n][c&^0x20] |= 1 << i
		}
	}
	return table
}()

// findPromises finds the phrases that promise later work.
func (p *parser) findPromises(r *Record) {
	for span := range p.doc.Prose(r.Span) {
		text := span.In(p.doc.Text)
		for i := 0; i+4 < len(text); i++ {
			if triggers[0][text[i]]&triggers[1][text[i+1]]&triggers[2][text[i+2]]&triggers[3][text[i+3]] == 0 ||
				i > 0 && isLetter(text[i-1]) {
				continue
			}
			at := span.Start + i
			if m := promise.FindString(text[i:min(len(text), i+160)]); m != "" && !p.doc.InCode(at) && !p.doc.InComment(at) && !r.Heading.Has(at) {
				r.Promises = append(r.Promises, Phrase{strings.Join(strings.Fields(strings.Clone(m)), " "), source.Range(at, at+len(m))})
				i += len(m)
			}
		}
	}
	if body := r.Span.In(p.doc.Text); len(r.Promises) > 0 {
		r.Ticketed = ticket.MatchString(body) || p.dialect.Ticket != nil && p.dialect.Ticket.MatchString(body)
	}
}
