package record

import (
	"slices"
	"strconv"
	"strings"

	"declog/index/lazy"
)

// An ID names a record within its series. D-12, D-012 and D012 are one ID.
type ID struct {
	Prefix string // in upper case; empty for a bare number
	Number int
	Stem   string // of a record that has no number: its file's name or its anchor, in lower case
}

// SameNumber reports whether two ids agree, prefixes aside.
func (id ID) SameNumber(other ID) bool { return id.Number == other.Number && id.Stem == other.Stem }

// KindOf returns the kind of record that an upper-case prefix stands for.
func KindOf(prefix string) Kind {
	switch {
	case prefix == "D":
		return Decision
	case prefix == "ADR":
		return ADR
	case prefix == "Q" || prefix == "OQ":
		return Question
	case prefix == "R":
		return Rejected
	case hasWord(prefix, "RFC"):
		return RFC
	case hasWord(prefix, "ADR"):
		return ADR
	}
	return Decision
}

func hasWord(prefix, word string) bool {
	for part := range strings.SplitSeq(prefix, "-") {
		if part == word {
			return true
		}
	}
	return false
}

var usualPrefixes = []string{"D", "Q", "R", "OQ", "DL", "DR", "DD", "AD", "DEC", "DECISION"}

// IsUsualPrefix reports whether an upper-case prefix is one that decision logs are known to use.
func IsUsualPrefix(prefix string) bool {
	return slices.Contains(usualPrefixes, prefix) || KindOf(prefix) != Decision
}

// isLongUsual is IsUsualPrefix for those that no word opens with, as "D3" opens with D.
func isLongUsual(prefix string) bool { return len(prefix) > 2 && IsUsualPrefix(prefix) }

// A Written is an id at the start of some text.
type Written struct {
	ID     ID
	Len    int    // of the id in the text
	Digits int    // how many of those bytes are the number
	Joint  string // what stands between prefix and number
}

// ReadID reads an id with a prefix, in any letter case, from the start of text.
func ReadID(text string) (Written, bool) {
	end := 0
	for {
		start := end
		for end < len(text) && isLetter(text[end]) {
			end++
		}
		if end == start || end > maxPrefix {
			return Written{}, false
		}
		if end+1 >= len(text) || text[end] != '-' || !isLetter(text[end+1]) {
			break
		}
		end++
	}
	from := end
	for _, joint := range joints {
		if strings.HasPrefix(text[end:], joint) {
			from += len(joint)
			break
		}
	}
	number, digits := readNumber(text[from:])
	if digits == 0 {
		return Written{}, false
	}
	return Written{
		ID:  ID{Prefix: upperPrefix(text[:end]), Number: number},
		Len: from + digits, Digits: digits, Joint: text[end:from],
	}, true
}

const maxPrefix = 40

var joints = []string{" #", "-", " ", "#", "_", "\u2011", "\u00a0"}

// upperPrefix returns a string that does not share memory with the text.
func upperPrefix(written string) string {
	for _, common := range [...]string{"D", "ADR", "Q", "R", "RFC"} {
		if len(written) == len(common) && strings.EqualFold(written, common) {
			return common
		}
	}
	return strings.ToUpper(strings.Clone(written))
}

// readNumber reads a decimal number that is a whole word: not 12 of "12a" or "12.5".
func readNumber(text string) (number, digits int) {
	for digits < len(text) && isDigit(text[digits]) {
		digits++
	}
	rest := text[digits:]
	if digits == 0 || digits > 7 || rest != "" && isLetter(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
		return 0, 0
	}
	number, _ = strconv.Atoi(text[:digits])
	return number, digits
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// partsBase makes one number of an id's two, so that Q-56-01 is 56001.
const partsBase = 1000

// readFullID is ReadID for an id that may have a second number, after one of some marks.
func readFullID(text, marks string) (Written, bool) {
	at := 0
	for at < len(text) && (isDigit(text[at]) || at == 0 || !isDigit(text[at-1])) { // to the end of the first number
		at++
	}
	if at+1 < len(text) && strings.IndexByte(marks, text[at]) >= 0 {
		minor, digits := readNumber(text[at+1:])
		if w, ok := ReadID(text[:at]); ok && w.Digits <= 4 && 0 < digits && digits <= 3 && !strings.HasPrefix(text[at+1+digits:], "-") {
			w.ID.Number, w.Len, w.Digits = w.ID.Number*partsBase+minor, at+1+digits, w.Digits+1+digits
			return w, true
		}
	}
	return ReadID(text)
}

var twoNumbers = lazy.Regexp(`\d[-.]\d{1,3}$`)

// HasTwoParts reports whether a label is like Q-56-01.
func HasTwoParts(label string) bool { return twoNumbers().MatchString(label) }

// Serial returns the part of a number that counts on from a label: all of it, or the 1 of Q-56-01.
func Serial(label string, n int) int {
	if HasTwoParts(label) {
		return n % partsBase
	}
	return n
}

// ParseID reads text that is one id and nothing else.
func ParseID(text string) (ID, bool) {
	w, ok := readFullID(text, "-.")
	return w.ID, ok && w.Len == len(text)
}
