package record_test

import (
	"testing"
	"time"

	"declog/index/record"
	"declog/index/source"
)

const (
	noDate     = "none"
	impossible = "impossible"
	ambiguous  = "ambiguous"
)

var dateTests = []struct{ text, want string }{
	{"2026-03-09", "2026-03-09"},
	{"2026-03-09T23:30:00-08:00", "2026-03-09"},
	{"2026-3-9", "2026-03-09"},
	{"2026/03/09", "2026-03-09"},
	{"2026.03.09", "2026-03-09"},
	{"2026–03–09", "2026-03-09"},
	{"2026\u201103\u201109", "2026-03-09"},
	{"20260309", "2026-03-09"},
	{"2026-Mar-09", "2026-03-09"},
	{"**2026-03-09**", "2026-03-09"},
	{"_2026-03-09_", "2026-03-09"},
	{"2026-03-09 (revised 2026-04-01)", "2026-03-09"},
	{"{2026-03-09 when the decision was last updated}", "2026-03-09"},
	{"Oct 29, 2022", "2022-10-29"},
	{"Oct\u00a029,\u00a02022", "2022-10-29"},
	{"Sept. 5, 2023", "2023-09-05"},
	{"Sep 5th, 2023", "2023-09-05"},
	{"Tuesday, September 5, 2023 at 10:30", "2023-09-05"},
	{"Tue Sep 5 10:30:00 2023", "2023-09-05"},
	{"8 Jun 2024", "2024-06-08"},
	{"_8 Jun 2024_", "2024-06-08"},
	{"8th of June, 2024", "2024-06-08"},
	{"11-April-2023", "2023-04-11"},
	{"11-Apr-23", "2023-04-11"},
	{"11-Apr-99", "1999-04-11"},
	{"1. März 2026", "2026-03-01"},
	{"3 de marzo de 2026", "2026-03-03"},
	{"1er février 2026", "2026-02-01"},
	{"2 fevrier 2026", "2026-02-02"},
	{"2º de março de 2026", "2026-03-02"},
	{"March 2026", "2026-03-01"},
	{"2026-03", "2026-03-01"},
	{"13/02/26", "2026-02-13"},
	{"02/13/2026", "2026-02-13"},
	{"03.04.2026", "2026-04-03"},
	{"04/04/2026", "2026-04-04"},
	{"2024-02-29", "2024-02-29"},
	{"03/04/2026", ambiguous},
	{"2026-02-29", impossible},
	{"2026-13-01", impossible},
	{"2026-03-091", noDate},
	{"31 April 2026", impossible},
	{"13/13/2026", impossible},
	{"", noDate},
	{"YYYY-MM-DD", noDate},
	{"Q3 2026", noDate},
	{"Sprint 12, 2026", noDate},
	{"v1.2.26", noDate},
}

func parseDate(text string) record.Date { return record.ParseDate(text, source.Range(0, len(text))) }

func TestParseDate(t *testing.T) {
	for _, test := range dateTests {
		date := parseDate(test.text)
		day, ok := date.Time(record.EitherOrder)
		_, possible := date.Time(record.DayFirst)
		got := day.Format(time.DateOnly)
		switch {
		case !date.Found():
			got = noDate
		case !ok && possible:
			got = ambiguous
		case !ok:
			got = impossible
		}
		if got != test.want {
			t.Errorf("%q: got %s, want %s", test.text, got, test.want)
		}
	}
}

func TestOrderSettlesOnlyAmbiguousDates(t *testing.T) {
	for _, test := range []struct {
		text  string
		order record.Order
		want  string
	}{
		{"03/04/2026", record.DayFirst, "2026-04-03"},
		{"03/04/2026", record.MonthFirst, "2026-03-04"},
		{"13/04/2026", record.MonthFirst, "2026-04-13"},
		{"2026-03-04", record.DayFirst, "2026-03-04"},
	} {
		if day, ok := parseDate(test.text).Time(test.order); !ok || day.Format(time.DateOnly) != test.want {
			t.Errorf("%q in order %d: got %v, %t; want %s", test.text, test.order, day, ok, test.want)
		}
	}
}

// A fix replaces a date's span with its ISO form, so that must read as the same day.
func FuzzParseDate(f *testing.F) {
	for _, test := range dateTests {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const key = "Date: "
		date := record.ParseDate(key+text, source.Range(0, len(text)).Shift(len(key)))
		day, ok := date.Time(record.DayFirst)
		if !date.Found() {
			if ok {
				t.Fatalf("no date, yet the day %v", day)
			}
			return
		}
		written, iso := date.Span.Shift(-len(key)).In(text), day.Format(time.DateOnly)
		if date.ISO != (ok && written == iso) {
			t.Errorf("%q is %s, yet ISO is %t", written, iso, date.ISO)
		}
		if again, _ := parseDate(iso).Time(record.EitherOrder); ok && !again.Equal(day) {
			t.Errorf("%q is %s, which reads as %v", written, iso, again)
		}
	})
}
