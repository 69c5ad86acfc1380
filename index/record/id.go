package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An ID names a record within its series. D-12, D-012 and D012 are one ID.
type ID struct {
	Prefix string // in upper case; empty for a bare number
	Number int
	Stem   string // the file name, in lower case, of a record that is named by date and has no number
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
		if strings.EqualFold(written, common) {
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

// ParseID reads text that is one id and nothing else.
func ParseID(text string) (ID, bool) {
	w, ok := ReadID(text)
	return w.ID, ok && w.Len == len(text)
}

// A Name is what a file's name says of the record in it.
type Name struct {
	ID     ID
	Stem   string // the name without its extension
	Prefix string // as written
	// Stem[Start:End] is the number or the date.
	Start, End int
}

var datedName = regexp.MustCompile(`^(?:19|20)\d\d[-_]?(?:0[1-9]|1[0-2])[-_]?[0-3]\d(?:\d{4}|\d{6})?\b`)

// ParseName reads a file name, or a stem, such as "0001-slug.md" or "ADR-7".
func ParseName(base string) (Name, bool) {
	name := Name{Stem: Stem(base)}
	if w, ok := ReadID(name.Stem); ok {
		name.ID, name.Start, name.End = w.ID, w.Len-w.Digits, w.Len
		name.Prefix = name.Stem[:name.Start-len(w.Joint)]
	} else {
		name.ID.Number, name.End = readNumber(name.Stem)
	}
	if name.End == 0 {
		name.Start = max(strings.IndexAny(name.Stem, "0123456789"), 0)
		name.Prefix = strings.TrimRight(name.Stem[:name.Start], "-_")
		if name.Start > 0 && !IsUsualPrefix(upperPrefix(name.Prefix)) {
			return Name{}, false
		}
	}
	if rest := name.Stem[name.Start:]; len(rest) >= 8 && (rest[0] == '1' || rest[0] == '2') {
		if date := datedName.FindString(strings.ReplaceAll(rest, "_", "-")); date != "" {
			name.ID, name.End = ID{Prefix: upperPrefix(name.Prefix), Stem: strings.ToLower(name.Stem)}, name.Start+len(date)
		}
	}
	return name, name.End > 0
}

// IsMarkdown reports whether a path has a markdown extension.
func IsMarkdown(path string) bool { return len(Stem(path)) < len(path) }

// Stem returns a file name without its markdown extension.
func Stem(name string) string {
	for _, ext := range [...]string{".md", ".markdown"} {
		if n := len(name) - len(ext); n > 0 && strings.EqualFold(name[n:], ext) {
			return name[:n]
		}
	}
	return name
}

var (
	templateWords = []string{"template", "templates", "vorlage", "vorlagen", "plantilla", "modele", "modèle", "gabarit", "modelo"}
	fillerWords   = []string{"adr", "madr", "rfc", "decision", "record", "de", "nnn", "nnnn", "xxx", "xxxx"}
)

// IsTemplateName reports whether a file or folder is named as a template. "0012-use-a-template.md" is not.
func IsTemplateName(base string) bool {
	lower := strings.ToLower(Stem(base))
	if !slices.ContainsFunc(templateWords, func(w string) bool { return strings.Contains(lower, w) }) {
		return false
	}
	name, numbered := ParseName(lower)
	words := Words(lower[name.End:])
	others := slices.DeleteFunc(slices.Clone(words), func(w string) bool {
		return slices.Contains(templateWords, w) || slices.Contains(fillerWords, w)
	})
	switch {
	case len(others) == len(words):
		return false
	case !numbered:
		return slices.Contains(words, "template") || len(others) == 0
	}
	return len(others) == 0 && (len(words) == 1 || name.ID.Number == 0 && name.ID.Stem == "")
}
