package shape

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
)

var (
	dayInName  = lazy.Regexp(`^\d{4}(\D?)\d\d(?:(\D?)\d\d)?`)
	serialLead = lazy.Regexp(`^[-_](\d{2,4})[-_]`)
	yearLead   = lazy.Regexp(`^(?:19|20)\d\d[-_]`)
)

// serialOf returns the digits that count a record whose name opens with a date, as in "2026-01-02-003-poll".
func serialOf(r *index.Record) string {
	if name := record.NameOf(r.File.Path); r.Form.OwnsFile() && name.IsDate() {
		if m := serialLead().FindStringSubmatch(name.Stem[name.End:]); m != nil {
			return m[1]
		}
	}
	return ""
}

// NextSerial returns the count for a new record of a series that is named by dates. It may start again each day.
func (sh *Shape) NextSerial(day time.Time) int {
	highest, today, taken, restarts := 0, 0, map[int]bool{}, false
	for _, r := range sh.s.Members(sh.Series) {
		if n, err := strconv.Atoi(serialOf(r)); err == nil {
			restarts, taken[n], highest = restarts || taken[n] && n <= 1, true, max(highest, n)
			if strings.Contains(strings.NewReplacer("-", "", "_", "").Replace(r.ID.Stem), day.Format("20060102")) {
				today = max(today, n)
			}
		}
	}
	if restarts {
		return today + 1
	}
	return highest + 1
}

// splitName returns the pattern of what a record's name has before its words, and those words.
func splitName(r *index.Record) (lead, words string) {
	name := record.NameOf(r.File.Path)
	id, rest := name.Stem[name.Start:name.End], name.Stem[name.End:]
	switch {
	case name.IsDate():
		m := dayInName().FindStringSubmatch(id)
		if id = "{year}" + m[1] + "{month}"; len(m[0]) > len("2026-01") {
			id += m[2] + "{day}"
		}
		if serial := serialOf(r); serial != "" {
			id, rest = id+rest[:1]+numberLike(serial), rest[1+len(serial):]
		}
	case name.End > 0 && !r.IsNamed():
		id = numberLike(id)
	case yearLead().MatchString(name.Stem):
		id = "{year}"
	case name.End == 0 || !name.IsSureNumber(): // or else it is the 0000 that they all keep
		return "", name.Stem
	}
	words = strings.TrimLeft(rest, "-_ .")
	return name.Stem[:name.Start] + id + rest[:len(rest)-len(words)], words
}

// learnName finds the pattern of a record's file or folder, and how its words are joined.
func (l *Layout) learnName(sh *Shape) {
	var names []Pattern
	var joints []rune
	capitals := 0
	for _, r := range sh.Recent {
		lead, words := splitName(r)
		if words != "" {
			lead += "{slug}"
		}
		names = append(names, Pattern(strings.Replace(lead, "{year}-{month}-{day}", "{date}", 1)))
		if joint, uses := commonest(slices.DeleteFunc([]rune(words), func(r rune) bool { return !strings.ContainsRune("-_ ", r) })); uses > 0 {
			joints = append(joints, joint)
		}
		if capitalised().MatchString(words) {
			capitals++
		}
	}
	joint, _ := commonest(joints)
	l.Name, _ = commonest(names)
	l.Joint, l.Capitals = string(cmp.Or(joint, '-')), 2*capitals > len(sh.Recent)
	if log := sh.s.Config().LogAt(sh.Series.Dir); log != nil && log.Name != "" {
		padded := strings.Repeat("0", len(sh.Digits(1)))
		if sh.Recent == nil {
			padded = "0000"
		}
		l.Name = Pattern(strings.ReplaceAll(record.Stem(string(log.Name)), "{number}", numberLike(padded)))
	}
}

var capitalised = lazy.Regexp(`^\p{Lu}\p{Ll}+(?:[-_ ]\P{Ll}.*)?$`)

// Digits writes a number with the zero padding of the series.
func (sh *Shape) Digits(n int) string {
	for _, r := range slices.Backward(sh.s.Members(sh.Series)) {
		written := r.Label[len(strings.TrimRight(r.Label, "0123456789")):]
		// A number as wide as the new one does not show whether the series pads.
		if pattern := Pattern(numberLike(written)); r.Form == sh.Form && r.ID.Stem == "" && (pattern != "{number}" || len(written) < len(strconv.Itoa(n))) {
			return pattern.Fill(Facts{Number: n})
		}
	}
	return strconv.Itoa(n)
}
