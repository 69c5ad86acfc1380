package record

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// This file reads the statuses that are no field: a tag in a title, a banner, an entry of a change log.

var titleTag = lazy.Regexp(`[\[(（【][^\[\]()（）【】]+[\])）】]|^[^:]{4,14}:\s|\s(?:[-–—]|\p{So}\x{fe0f}?)\s[^-–—]*[^-–—)]$`)

// readTitleTag reads a status such as "[SUPERSEDED]" or "— deprecated" in a heading.
func (p *parser) readTitleTag(r *Record, title source.Span) {
	text := p.doc.Text
	written := title.In(text)
	mayOpenTag := func(r rune) bool { return r == '[' || r == '(' || r > unicode.MaxASCII }
	if !strings.ContainsFunc(written, mayOpenTag) && !strings.Contains(written, "ED") && !strings.Contains(written, "ed: ") && !strings.HasSuffix(written, "ed") {
		return
	}
	for _, m := range titleTag().FindAllStringIndex(written, -1) {
		tag := source.Range(m[0], m[1]).Shift(title.Start)
		inner := strings.TrimRight(strings.TrimLeftFunc(tag.In(text), func(r rune) bool { return isOrnament(r) || strings.ContainsRune("(（-–—", r) }), "])）】: ")
		value := locate(text, tag, inner)
		status := p.statusWord(text, value)
		alone := status.Span == value
		shouted := status.Word == strings.ToUpper(status.Word) && (alone || text[tag.Start] != ' ') || alone && text[tag.Start] == '['
		// "(REJECTED, PAID)" lists other things. Beside a status field, "(LIVE)" is a part of the title too.
		next := cursor{text[:value.End], status.Span.End}
		next.skip(" ,/|&")
		_, isID := ReadID(next.rest())
		word, isPlain := next.word(), status.Is(Plain)
		listsOthers := len(word) > 1 && isUpper(word[1]) && !isID
		shouted = shouted && !listsOthers && (isPlain || r.Status.Text == "" || status.State() == Ended || status.Language != English)
		// Unless it is shouted, "(deprecated)" may be said of the subject.
		telling := status.Meaning == Superseded && (alone || text[tag.Start] != ' ' || p.namesSuccessor(r, value)) ||
			alone && (m[0] == 0 || m[1] == len(written)) && r.Status.Text == "" && isPlain
		escaped := strings.HasSuffix(text[:tag.Start], `\`)
		if status.Meaning == "" || escaped || p.doc.InLink(value.Start) || p.doc.InCode(value.Start) || !shouted && !telling {
			continue
		}
		p.readStatus(r, inTitle, unnamed(InTitle, r.Heading, value))
		r.Title = strings.TrimSpace(strings.Replace(r.Title, tag.In(text), "", 1))
		return
	}
}

func (p *parser) namesSuccessor(r *Record, value source.Span) bool {
	trial := Record{ID: r.ID}
	p.relationsIn(&trial, value, StatusKey, true)
	return len(trial.Relations) > 0
}

var bannerLead = lazy.Regexp(`^(?:(?i:\[!\w+\]|:::\w+|!!! \w+|(?:note|warning|important|caution|attention|update)\b[^:：]{0,16}[:：])[\PL]*)?` +
	`((?i:this (?:\w+ )?(?:adr|rfc|decision|record|document|proposal)(?: is| has been| was)(?: now)?)\s)?`)

// bannerOpeners spare most lines that pattern.
var bannerOpeners = strings.Fields("[! ::: !!! Note Warning Important Caution Attention Update This")

// readBanner reads a line at the top of a record, such as "**Superseded by D-30.**" or "This ADR is deprecated".
func (p *parser) readBanner(r *Record, line source.Span) bool {
	text := p.doc.Text
	if first := text[line.Start]; isLetter(first) && !isUpper(first) {
		return false
	}
	c := cursor{text: text[:line.End], at: line.Start}
	if strings.IndexByte("[:!", text[line.Start]) < 0 {
		c.skipDecoration()
	}
	var subject bool
	if slices.ContainsFunc(bannerOpeners, c.opensWith) {
		lead := bannerLead().FindStringSubmatch(c.rest())
		c.at, subject = c.at+len(lead[0]), lead[1] != ""
	}
	value := source.Range(c.at, line.End)
	status := p.statusWord(text, value)
	if status.Meaning == "" || p.doc.InLink(status.Span.Start) || p.doc.InCode(status.Span.Start) || p.doc.InComment(status.Span.Start) {
		return false
	}
	rest := cursor{text[:line.End], status.Span.End}
	alone := strings.Trim(rest.rest(), "*_.!。 ") == ""
	setOff := rest.endsClause() && status.Span.Start > line.Start && !strings.Contains(rest.rest()[:min(4, len(rest.rest()))], ":")
	ends := status.Meaning == Superseded || status.Meaning == Deprecated || status.Meaning == Withdrawn
	switch {
	case status.Partial && (r.Status.Text != "" || !p.namesSuccessor(r, value)):
		return false
	case status.Meaning == Superseded && p.namesSuccessor(r, value), ends && (subject || setOff),
		alone && r.Status.Text == "" && status.Is(Plain):
		p.suggest(inBanner, unnamed(InProse, source.Line(text, line.Start), value))
		return true
	}
	return false
}

// bannerIn returns the status in a heading that only says its record has ended, as "## RETIRED" and "# This RFC is deprecated" do.
// It is empty for any other.
func (p *parser) bannerIn(h *markdown.Heading) source.Span {
	value, isShouted := h.TextSpan, h.Level > 1 && !strings.ContainsFunc(h.Text, unicode.IsLower)
	if strings.HasPrefix(h.Text, "This ") {
		value.Start += len(bannerLead().FindString(value.In(p.doc.Text)))
	}
	if isShouted || value != h.TextSpan {
		if status := p.statusWord(p.doc.Text, value); status.Span == value && status.Language == English && status.State() == Ended {
			return value
		}
	}
	return source.Span{}
}

// changeLog takes a record's date from the earliest entry, and its status from the latest that is
// a status word and no more. The list may run either way.
func (p *parser) changeLog(r *Record, body []markdown.Block) {
	text := p.doc.Text
	var earliest Date
	var latest time.Time
	for _, b := range body {
		for _, line := range b.Lines {
			date := ParseDate(text, source.Range(line.Start, min(line.End, line.Start+160)))
			t, dated := date.Time(DayFirst)
			if first, known := earliest.Time(DayFirst); dated && (!known || t.Before(first)) {
				earliest = date
			}
			status := p.Status(text, line)
			if rest := (cursor{text[:line.End], status.Span.End}); status.Meaning != "" && rest.endsClause() && !t.Before(latest) && (dated || !strings.Contains(rest.rest(), ":")) { // not "Accepted: TBD"
				latest = t
				p.suggest(inChangeLog, Field{Syntax: InHistory, Lines: source.Line(text, line.Start), Name: source.At(line.Start), Value: status.Span})
			}
		}
	}
	if earliest.Found() && !r.Date.Found() {
		p.bareDate(r, earliest.Span, false)
	}
}

var shoutedWord = lazy.Regexp(`\b\p{Lu}{4,}(?: \p{Lu}{4,})?\b`)

// readAnswered reads how a register marks a question in its line: "— RESOLVED (D-4)", a tick, or struck-out words.
func (p *parser) readAnswered(r *Record, line source.Span) {
	if r.Kind() != Question || r.Status.Text != "" {
		return
	}
	text := p.doc.Text
	for _, m := range shoutedWord().FindAllStringIndex(line.In(text), -1) {
		value := source.Range(m[0], m[1]).Shift(line.Start)
		if status := p.Status(text, value); status.Meaning == Resolved || status.Meaning == Unanswered || strings.EqualFold(status.Word, "decided") {
			p.readStatus(r, inTitle, unnamed(InTitle, r.Heading, status.Span))
			if before, _, found := strings.Cut(r.Title, status.Word); found && len(Words(before)) > 0 {
				r.Title = strings.TrimRightFunc(before, func(r rune) bool { return isOrnament(r) || strings.ContainsRune("(-–—·|", r) })
			}
			return
		}
	}
	if written := strings.ToLower(line.In(text)); strings.HasPrefix(written, "[x]") || strings.Count(written, "~~") > 1 {
		r.imply(inTitle, p.StatusOf(string(Resolved)))
	}
}

var statusInMarkup = lazy.Regexp(`(?i)(?:^|[>\n])[\s*_-]*(status)[\s*_:"]*(?:</?\w+>[\s:]*)*[\s"']*([^<"'\n]+)`)

// readMarkup finds a status in a block that holds no fields for markdown: in HTML, or in front matter that is not at the top.
func (p *parser) readMarkup(b markdown.Block) {
	written := b.Span.In(p.doc.Text)
	if !strings.Contains(written, "tatus") && !strings.Contains(written, "TATUS") {
		return
	}
	if m := statusInMarkup().FindStringSubmatchIndex(written); m != nil && strings.ContainsAny(written[m[3]:m[4]], ":>") && !p.doc.InComment(b.Span.Start+m[2]) {
		value := source.Range(m[4], m[5]).Shift(b.Span.Start).Trim(p.doc.Text)
		p.suggest(inMarkup, unnamed(InProse, source.Line(p.doc.Text, value.Start), value))
	}
}
