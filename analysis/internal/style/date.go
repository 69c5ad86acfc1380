package style

import (
	"strings"
	"time"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/record"
)

var dateLayouts = []string{
	"January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006", "2-January-2006", "2-Jan-2006", "02.01.2006", "2006/01/02",
}

// Date writes a day as the log's newest dated record does. It is ISO where that could be misread.
func Date(d *edit.Draft, series *index.Series, day time.Time) string {
	for peer := range Peers(d.Snapshot, series) {
		if !peer.Date.Found() {
			continue
		}
		if peer.Date.ISO || d.Habits(series).Strict {
			break
		}
		written := peer.Date.Span.In(d.Original(peer.File.Path))
		for _, layout := range dateLayouts {
			if _, err := time.Parse(layout, strings.TrimSpace(written)); err == nil {
				return day.Format(layout)
			}
		}
		break
	}
	return day.Format(time.DateOnly)
}

// FieldDate returns the date in one of a record's fields, if it has a certain one.
func FieldDate(s index.Snapshot, r *index.Record, key record.Key) (time.Time, bool) {
	f := r.Field(key)
	if f == nil {
		return time.Time{}, false
	}
	return f.Date().Time(s.Habits(r.Series).Order)
}
