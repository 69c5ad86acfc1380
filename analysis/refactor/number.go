package refactor

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
)

// NextNumber returns the number after the highest that a series has used.
func NextNumber(s index.Snapshot, series *index.Series) int {
	highest := slices.Max(append(ForeignNumbers(s, series), 0))
	for _, r := range s.Members(series) {
		stated, _ := r.FieldNumber()
		highest = max(highest, r.ID.Number, stated)
	}
	return highest + 1
}

// ForeignNumbers returns the numbers of a series that records in reStructuredText or AsciiDoc hold.
func ForeignNumbers(s index.Snapshot, series *index.Series) (numbers []int) {
	for _, file := range s.WithExtension(".rst", ".adoc") {
		name, ok := record.ParseName(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		if ok && (name.Prefix == "" || name.ID.Prefix == series.Prefix) && strings.HasPrefix(file, strings.TrimPrefix(series.Dir+"/", "./")) {
			numbers = append(numbers, name.ID.Number)
		}
	}
	return numbers
}

// digitsFor writes a number with the zero padding of a series.
func digitsFor(s index.Snapshot, series *index.Series, form record.Form, n int) string {
	members := s.Members(series)
	for _, r := range slices.Backward(members) {
		written := style.Digits(r.Label)
		padded := strings.HasPrefix(written, "0") && written != "0"
		// A number as wide as the new one does not show whether the series pads.
		if r.Form == form && (padded || len(written) < len(strconv.Itoa(n))) {
			return style.Pad(n, written)
		}
	}
	return strconv.Itoa(n)
}
