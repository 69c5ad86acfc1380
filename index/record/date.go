package record

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"declog/index/lazy"
	"declog/index/source"
)

// Order is whether a log's numeric dates put the day or the month first.
type Order uint8

// The orders of day and month.
const (
	EitherOrder Order = iota
	DayFirst
	MonthFirst
)

// A Date is a date as written. It may be impossible, or ambiguous as 03/04/2026 is.
type Date struct {
	Span  source.Span // empty if the value holds no date
	ISO   bool
	Shows Order // the order that only this reading of a numeric date allows

	year, month, day int16
	ambiguous        bool // month and day are in the order written
}

// Found reports whether there is a date, possible or not.
func (d Date) Found() bool { return d.Span.Len() > 0 }

// Time returns midnight UTC of the date. It fails for one that is absent, impossible, or
// ambiguous in a log whose order is not known.
func (d Date) Time(order Order) (time.Time, bool) {
	month, day := int(d.month), int(d.day)
	if d.ambiguous && order == DayFirst {
		month, day = day, month
	}
	t := time.Date(int(d.year), time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return t, d.Found() && t.Day() == day && int(t.Month()) == month && (!d.ambiguous || order != EitherOrder)
}

var (
	yearFirst  = lazy.Regexp(`\b(\d{4})[\p{Pd}/. ](\d\d?)[\p{Pd}/. ](\d\d?)|\b(20\d\d)(\d\d)(\d\d)\b`)
	yearLast   = lazy.Regexp(`\b(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b`)
	dayFirst   = lazy.Regexp(`\b(\d\d?)(?i:st|nd|rd|th|er|º)?[-./ ]*(?i:de +|of +)?([\pL\pM]{3,})[-.,/ ]+(?i:de +)?(\d{4}|\d\d)\b`)
	monthFirst = lazy.Regexp(`(\pL{3,})[-. ]+(\d\d?)(?i:st|nd|rd|th)?[-, ]+(?:\d\d:[\d:]+ (?i:[a-z]{3,4} )?)?(\d{4})\b`)
	namedISO   = lazy.Regexp(`\b(\d{4})[-/ ](\pL{3,})[-/ ](\d\d?)\b`)
	monthOnly  = lazy.Regexp(`(\pL{3,})[., ]+(?:de )?(\d{4})\b`)
	eastAsian  = lazy.Regexp(`(\d{4}) ?[年년.] ?(\d\d?) ?[月월.] ?(\d\d?)|(\d{4}) ?[年년] ?(\d\d?) ?[月월]`)
	isoMonth   = lazy.Regexp(`^\W*(\d{4})-(\d\d)(?:$|[^-\d])`)
)

// dateForms gives each form with the order of its groups (year, month, day) and the digits in a row that it needs.
var dateForms = []struct {
	pattern func() *regexp.Regexp
	groups  string
	digits  int
}{
	{yearFirst, "ymdymd", 4}, {yearLast, "??y", 2}, {dayFirst, "dmy", 2}, {monthFirst, "mdy", 4}, {namedISO, "ymd", 4}, {monthOnly, "my", 4},
	{isoMonth, "ym", 4}, {eastAsian, "ymdym", 4},
}

// ParseDate returns the first date in value. A month with no day counts as its first.
func ParseDate(text string, value source.Span) Date {
	written := value.In(text)
	if len(written) >= len(time.DateOnly) && isDigit(written[0]) {
		if t, err := time.Parse(time.DateOnly, written[:len(time.DateOnly)]); err == nil && !startsWithDigit(written[len(time.DateOnly):]) {
			span := source.Range(value.Start, value.Start+len(time.DateOnly))
			return Date{Span: span, ISO: true, year: int16(t.Year()), month: int16(t.Month()), day: int16(t.Day())}
		}
	}
	digits, longest := countDigits(written)
	if digits < 3 || longest < 2 {
		return Date{}
	}
	var first Date
	written = blankMarkup(written)
	for _, form := range dateForms {
		if longest < form.digits || first.Found() && first.Span.Start == 0 {
			continue
		}
		for _, m := range form.pattern().FindAllStringSubmatchIndex(written[:min(len(written), 200)], -1) {
			d, ok := dateFrom(written, m, form.groups)
			if ok && !startsWithDigit(written[d.Span.End:]) && (!first.Found() || d.Span.Start < first.Span.Start) {
				first = d
			}
		}
	}
	if first.Found() {
		_, err := time.Parse(time.DateOnly, first.Span.In(written))
		first.ISO, first.Span = err == nil, first.Span.Shift(value.Start)
	}
	return first
}

// countDigits returns how many digits s has in all, and the most in a row.
func countDigits(s string) (all, longest int) {
	for i, run := 0, 0; i < len(s); i++ {
		if run++; isDigit(s[i]) {
			all, longest = all+1, max(longest, run)
		} else {
			run = 0
		}
	}
	return all, longest
}

var markup = lazy.Regexp(`(?s)<!--.*?-->|[_\x{a0}\x{202f}]`)

// blankMarkup turns comments, underscores and unbreakable spaces into as many bytes of space.
func blankMarkup(written string) string {
	return markup().ReplaceAllStringFunc(written, func(found string) string { return strings.Repeat(" ", len(found)) })
}

func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }

func dateFrom(written string, match []int, groups string) (Date, bool) {
	d := Date{Span: source.At(match[0]), day: 1}
	var unordered []int16
	for i, role := range groups {
		start, end := match[2*i+2], match[2*i+3]
		if start < 0 {
			continue
		}
		d.Span.End = end
		number, err := strconv.ParseInt(written[start:end], 10, 16)
		n := int16(number)
		if err != nil {
			if n = monthNumber(written[start:end]); n == 0 {
				return Date{}, false
			}
		}
		switch role {
		case 'y':
			if d.year = n; end-start == 2 {
				d.year = fullYear(n)
			}
		case 'm':
			d.month = n
		case 'd':
			d.day = n
		default:
			unordered = append(unordered, n)
		}
	}
	if unordered != nil {
		d.order(unordered[0], unordered[1], strings.Contains(d.Span.In(written), "."))
	}
	return d, true
}

// fullYear reads a year of two digits as POSIX does.
func fullYear(short int16) int16 {
	if short >= 69 {
		return 1900 + short
	}
	return 2000 + short
}

// order settles which number is the day. Dates with dots put the day first everywhere.
func (d *Date) order(a, b int16, dotted bool) {
	d.month, d.day = a, b
	switch {
	case a > 12 || dotted && b <= 12:
		d.month, d.day, d.Shows = b, a, DayFirst
	case b > 12:
		d.Shows = MonthFirst
	default:
		d.ambiguous = a != b && a > 0 && b > 0
	}
}

// monthNumber reads a month's name or its abbreviation, and returns 0 for any other word.
func monthNumber(word string) int16 {
	word = fold(word)
	for _, language := range lexicons {
		for i, names := range strings.Fields(language.months) {
			if strings.Contains("/"+names, "/"+word) {
				return int16(i) + 1
			}
		}
	}
	return 0
}

// Date returns the first date in a field. Its span counts from the start of Text.
func (f *Field) Date() Date { return ParseDate(f.Text, source.Range(0, len(f.Text))) }
