package record

import (
	"slices"
	"strings"
	"unicode/utf8"

	"declog/index/source"
)

const maxKeyLength = 40

// fieldOn finds the key and the value of a line that is a field, with a colon or without.
func (p *parser) fieldOn(line source.Span) (name, value source.Span, ok bool) {
	if name, value, ok = splitField(p.doc.Text, line); ok {
		return name, value, ok
	}
	return p.splitWithoutColon(line)
}

// keyOn is splitField that also gives the key, which is "" if the line is no field.
func (p *parser) keyOn(line source.Span) (key Key, name, value source.Span) {
	name, value, ok := splitField(p.doc.Text, line)
	if !ok {
		return "", name, value
	}
	return p.Key(name.In(p.doc.Text)), name, value
}

// splitField finds the key and the value of "Key: v", "**Key:** v" or "**Key**: v".
func splitField(text string, line source.Span) (name, value source.Span, ok bool) {
	written := line.In(text)
	colon, mark := findColon(written)
	if colon < 0 {
		return name, value, false
	}
	c := cursor{text: text[:line.Start+colon], at: line.Start}
	c.skipDecoration()
	key := strings.TrimRightFunc(c.rest(), func(r rune) bool { return r == '*' || r == '_' || r == ' ' || r == '\u00a0' })
	if key == "" || strings.ContainsFunc(c.text[line.Start:], isNeverInKey) || strings.HasPrefix(written[colon:], "://") {
		return name, value, false
	}
	name = source.Range(c.at, c.at+len(key))
	opening := text[line.Start:name.Start]
	marks := opening[len(strings.TrimRightFunc(opening, func(r rune) bool { return r == '*' || r == '_' })):]
	value = source.Range(line.Start+colon+utf8.RuneLen(mark), line.Start+len(trimHardBreak(written)))
	if marks != "" && !strings.Contains(text[name.End:value.Start], marks) {
		if strings.HasPrefix(value.In(text), marks) {
			value.Start += len(marks)
		} else if strings.HasSuffix(value.In(text), marks) { // **Status: Accepted**
			value.End -= len(marks)
		}
	}
	if trimmed := value.Trim(text); trimmed.Len() > 0 {
		return name, trimmed, true
	}
	return name, source.At(value.End), true
}

func isNeverInKey(r rune) bool {
	return r == '[' || r == '`' || r == '<' || r == '|' || r == '.' || r == ','
}

// findColon returns the offset of a colon that is near enough to the start of a line to end a key, or -1.
func findColon(line string) (offset int, mark rune) {
	if near := line[:min(len(line), utf8.UTFMax*maxKeyLength)]; strings.IndexByte(near, ':') < 0 && !strings.Contains(near, "：") {
		return -1, 0
	}
	letters := 0
	for at, r := range line {
		if letters++; letters > maxKeyLength {
			break
		}
		if r == ':' || r == '：' {
			return at, r
		}
	}
	return -1, 0
}

// splitWithoutColon reads "**Status** Proposed", "**Status.** Done", "Supersedes · D-1" or "Date - 2026-01-02". Since a sentence can
// start so too, the value must be what the key calls for.
func (p *parser) splitWithoutColon(line source.Span) (name, value source.Span, ok bool) {
	text := p.doc.Text
	if line.Len() > 2*maxKeyLength && !strings.Contains(text[line.Start:line.Start+maxKeyLength], " · ") {
		return name, value, false
	}
	c := cursor{text: text[:line.Start+len(trimHardBreak(line.In(text)))], at: line.Start}
	c.skip("*_")
	start := c.at
	key, _ := longest(&c, p.keys, nil)
	name = source.Range(start, c.at)
	bold := start > line.Start && (c.take(text[line.Start:start]) || c.take("."+text[line.Start:start]))
	dotted := strings.HasPrefix(c.rest(), " · ")
	if key != StatusKey && key != DateKey && key != OwnerKey && (!dotted || !key.IsRelation()) {
		return name, value, false
	}
	c.skip(" \t-–—=·")
	if value = source.Range(c.at, len(c.text)).Trim(text); value.Len() == 0 {
		return name, source.At(len(c.text)), bold && p.Status(text, name).Meaning == ""
	}
	switch key {
	case StatusKey:
		status := p.Status(text, value)
		ok = status.Span == value && (bold || status.Meaning != "") || (bold || dotted) && status.Meaning != ""
	case DateKey:
		date := ParseDate(text, value)
		ok = date.Span == value || bold && date.Found() && date.Span.Start == value.Start
	case OwnerKey:
		ok = bold
	default:
		ok = true
	}
	return name, value, ok
}

// trimHardBreak drops the mark that ends a line of fields, which is no part of the last value.
func trimHardBreak(line string) string {
	for _, mark := range [...]string{`\`, "<br>", "<br/>", "<br />"} {
		if trimmed, ok := strings.CutSuffix(line, mark); ok {
			return trimmed
		}
	}
	return line
}

// fieldsOnLine splits "Date: x · Status: y". After a mark that prose has too, only a field that every log has may follow.
func (p *parser) fieldsOnLine(line source.Span) []source.Span {
	text := p.doc.Text
	p.parts = append(p.parts[:0], line)
	if written := line.In(text); strings.Count(written, ":")+strings.Count(written, "：") < 2 && !strings.Contains(written, "·") {
		return p.parts
	}
	for at := line.Start + 1; at < line.End; {
		n := strings.IndexAny(text[at:line.End], "·•|｜—*<\u3000")
		if n < 0 {
			break
		}
		mark, size := utf8.DecodeRuneInString(text[at+n:])
		end := at + n
		at = end + size
		next := source.Range(at, line.End)
		switch rest := text[end:line.End]; {
		case mark == '*' && text[end-1] == ' ' && strings.HasPrefix(rest, "**"):
			next.Start = end
		case strings.HasPrefix(rest, "<br"):
			next.Start = end + strings.IndexByte(rest, '>') + 1
		case mark == '*' || mark == '<':
			continue
		}
		next = next.Trim(text)
		name, _, ok := splitField(text, next)
		last := &p.parts[len(p.parts)-1]
		if ok && end > last.Start && (mark == '·' || slices.Contains([]Key{StatusKey, DateKey, OwnerKey}, p.fieldKey(name))) {
			*last = source.Range(last.Start, end).Trim(text)
			p.parts, at = append(p.parts, next), name.End
		}
	}
	return p.parts
}
