package record

import (
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

var (
	annotationLead = lazy.Regexp(`(?i)(?:^|[^\pL\pN])(@adr(?:[ \t]*\([ \t]*(?:value[ \t]*=[ \t]*)?[{\[]?[ \t]*["']?|:?[ \t]+#?|[-:])(?:adr-)?)$`)
	annotationTail = lazy.Regexp(`^["']?[ \t]*[}\]]?\)`)
)

// annotationAt reads the number of "@adr 0012" or "@ADR(12)", or a later one of "@adr 12, 14". earlier are the mentions before it.
func annotationAt(text string, floor, digits int, earlier []Mention) (Mention, bool) {
	lead := text[max(floor, digits-24):digits]
	n := len(earlier) - 1
	continues := n >= 0 && earlier[n].Annotation && digits-earlier[n].Span.End <= 4 && strings.Trim(text[earlier[n].Span.End:digits], " \"'") == ","
	if !continues && strings.IndexByte(lead, '@') < 0 {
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
