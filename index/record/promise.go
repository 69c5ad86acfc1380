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

// triggers finds the first four letters of any trigger in one pass, so that the pattern runs only
// there. It is a shift-and search: each trigger has four bits, one for each letter matched so far.
var triggers = func() (masks [256]uint64) {
	for i, word := range []string{"dele", "remo", "suns", "kill", "tear", "must", "revi", "depr", "reti"} {
		for n, c := range []byte(word) {
			masks[c] |= 1 << (4*i + n)
			masks[c&^0x20] |= 1 << (4*i + n)
		}
	}
	return masks
}()

// nextTrigger returns the offset of the first trigger in text, or -1.
func nextTrigger(text string) int {
	const first, fourth = 0x111111111, 0x888888888
	var state uint64
	for i := range len(text) {
		if state = (state<<1 | first) & triggers[text[i]]; state&fourth != 0 {
			return i - 3
		}
	}
	return -1
}

// withoutComments lets a phrase run on past a comment, such as the one that silences it.
func withoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return text
	}
	return comment.ReplaceAllString(text, "")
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
			if i += n; i > 0 && isLetter(text[i-1]) {
				continue
			}
			at := span.Start + i
			if m := promise.FindString(withoutComments(text[i:min(len(text), i+400)])); m != "" && !p.doc.InCode(at) && !p.doc.InComment(at) && !r.Heading.Has(at) {
				r.Promises = append(r.Promises, Phrase{strings.Join(strings.Fields(strings.Clone(m)), " "), source.Range(at, at+len(m))})
				i += len(m)
			}
		}
	}
	if body := r.Span.In(p.doc.Text); len(r.Promises) > 0 {
		r.Ticketed = ticket.MatchString(body) || p.dialect.Ticket != nil && p.dialect.Ticket.MatchString(body)
	}
}
