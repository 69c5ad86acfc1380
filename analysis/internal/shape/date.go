package shape

import (
	"cmp"
	"slices"
	"time"

	"declog/index/record"
)

var namedLayouts = []string{
	"January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006", "2-January-2006", "2-Jan-2006",
	"02.01.2006", "2006/01/02", "2006.01.02", "2006年1月2日",
}

// numericLayouts serve only where the log's dates show their order, or the new one could be misread.
var numericLayouts = map[record.Order][]string{
	record.DayFirst:   {"02/01/2006", "2/1/2006", "02-01-2006", "02/01/06"},
	record.MonthFirst: {"01/02/2006", "1/2/2006", "01-02-2006", "01/02/06"},
}

// DateLayout returns that of the newest dated record, for package time. It is ISO if no other fits.
func (sh *Shape) DateLayout() string {
	if sh.dated == nil || sh.dated.Date.ISO || sh.Strict {
		return time.DateOnly
	}
	for _, layout := range slices.Concat(namedLayouts, numericLayouts[sh.Order]) {
		if text := sh.text(sh.dated); text != "" && fits(layout, sh.dated.Date.Span.Trim(text).In(text)) {
			return layout
		}
	}
	return time.DateOnly
}

func fits(layout, date string) bool {
	_, err := time.Parse(layout, date)
	return err == nil
}

// Date writes a day as the log does.
func (sh *Shape) Date(day time.Time) string { return day.Format(sh.DateLayout()) }

// dayOf returns a record's date, or the zero time.
func dayOf(r *record.Record) time.Time {
	if t, ok := r.Date.Time(record.DayFirst); ok {
		return t
	}
	return time.Time{}
}

// NewestFirst reports whether most steps through a run of records go back, by number or else by date.
func NewestFirst(run []*record.Record) bool {
	back := 0
	for i := 1; i < len(run); i++ {
		a, b := run[i-1], run[i]
		if a.ID.Stem == "" {
			back += cmp.Compare(a.ID.Number, b.ID.Number)
		} else if a.Date.Found() && b.Date.Found() {
			back += dayOf(a).Compare(dayOf(b))
		}
	}
	return back > 0
}
