package shape

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"declog/index/lazy"
	"declog/index/record"
)

// A Pattern is a text with placeholders for a record's facts, such as "# ADR-{number:4}: {title}".
// {number:4} pads the number to four digits, and {number+1} adds to it.
type Pattern string

// Facts are what a pattern is filled with.
type Facts struct {
	Number                           int
	Title, Slug, Status, Owner, Date string
	Day                              time.Time
}

var hole = lazy.Regexp(`\{(title|slug|status|owner|date|year|month|day|number)(?::(\d)|([+-]\d+))?\}`)

// Fill puts facts in the placeholders. It leaves those that the facts lack.
func (p Pattern) Fill(f Facts) string {
	return hole().ReplaceAllStringFunc(string(p), func(found string) string {
		m := hole().FindStringSubmatch(found)
		width, _ := strconv.Atoi(m[2])
		offset, _ := strconv.Atoi(m[3])
		return cmp.Or(map[string]string{
			"title": f.Title, "slug": f.Slug, "status": f.Status, "owner": f.Owner, "date": f.Date,
			"year": f.Day.Format("2006"), "month": f.Day.Format("01"), "day": f.Day.Format("02"),
			"number": fmt.Sprintf("%0*d", width, f.Number+offset),
		}[m[1]], found)
	})
}

// IsFixed reports whether the pattern is the same for every record.
func (p Pattern) IsFixed() bool { return !hole().MatchString(string(p)) }

// Has reports whether the pattern has a placeholder, such as "title".
func (p Pattern) Has(name string) bool { return strings.Contains(string(p), "{"+name) }

// isOnlyFacts reports whether a field's value is no more than the record's facts, as "adr-{number}" is.
// Only front matter repeats the title, and more words must be those of several records.
func (p Pattern) isOnlyFacts(inHeader bool, uses int) bool {
	rest := hole().ReplaceAllString(string(p), " ")
	if strings.Contains(rest, "://") || strings.Contains(strings.TrimPrefix(rest, "- "), "\n") {
		return false
	}
	return len(record.Words(rest)) <= 1 && (inHeader || !p.Has("title")) || inHeader && uses > 1
}

var digits = lazy.Regexp(`\d+`)

// generalise is the inverse of Fill: it puts placeholders where a text of a sample has that record's facts.
func (s *Sample) generalise(text string) Pattern {
	var pairs []string
	for _, fact := range [][2]string{{s.title(), "{title}"}, {s.slug(), "{slug}"}, {s.Date.Span.In(s.Doc.Text), "{date}"}} {
		if len(fact[0]) > 2 {
			pairs = append(pairs, fact[:]...)
		}
	}
	number, numbered := s.number()
	return Pattern(digits().ReplaceAllStringFunc(strings.NewReplacer(pairs...).Replace(text), func(written string) string {
		if n, _ := strconv.Atoi(written); !numbered || n != number {
			return written
		}
		return numberLike(written)
	}))
}

func numberLike(written string) string {
	if len(written) > 1 && written[0] == '0' {
		return "{number:" + strconv.Itoa(len(written)) + "}"
	}
	return "{number}"
}

var (
	placeholder = lazy.Regexp(`(?i)(?:\$?\{\{? ?|<|\[)(title|date|number|status|author|owner|yyyy-mm-dd)(?: ?\}\}?|>|\]\(?)|\b(yyyy-mm-dd|(?-i:TITLE|DATE|NUMBER|STATUS))\b`)
	blank       = lazy.Regexp(`(?i)\b(?:` + record.Blank + `)\b`)
	// otherDay matches a line whose date is not the day of writing.
	otherDay = lazy.Regexp(`(?i)releas|review|due|until|deadline|format|expir|clos|target|accept|approv|\bby\b|\be\.g\b`)
)

// fromTemplate turns a template's placeholders, such as {{title}} and YYYY-MM-DD, into a pattern's.
func fromTemplate(text string) Pattern {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(placeholder().ReplaceAllStringFunc(line, func(found string) string {
			name := strings.ToLower(strings.Trim(found, "${}<>[] "))
			switch {
			case strings.HasSuffix(name, "("): // the text of a link
				return found
			case name == "author":
				return "{owner}"
			case (name == "date" || name == "yyyy-mm-dd") && otherDay().MatchString(line):
				return found
			case name == "yyyy-mm-dd":
				return "{year}-{month}-{day}"
			}
			return "{" + name + "}"
		}))
	}
	return Pattern(out.String())
}

// numberBlanks makes the record's own number of each NNNN.
func numberBlanks(p Pattern) Pattern {
	return Pattern(blank().ReplaceAllStringFunc(string(p), func(found string) string { return numberLike(strings.Repeat("0", len(found))) }))
}
