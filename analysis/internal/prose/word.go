package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index/source"
)

// A Class is a kind of word. A phrase names one as it is spelled here.
type Class string

// The classes. A plain word has none.
const (
	Code     Class = "<code>" // a code span, a path, an address or a variable
	Money    Class = "<money>"
	Number   Class = "<number>"
	Percent  Class = "<percent>"
	Question Class = "<question>" // a question mark
)

// A Word is a word, a figure or a piece of code.
type Word struct {
	Span  source.Span
	Stem  string // in lower case and singular; for code, as written
	Class Class
}

// Words are the words of a sentence.
type Words []Word

// Split returns the words of a text that has no markup.
func Split(text string) Words { return split(text, text, source.Range(0, len(text))) }

// Has reports whether some word is of one of the classes.
func (ws Words) Has(classes ...Class) bool {
	return slices.ContainsFunc(ws, func(w Word) bool { return slices.Contains(classes, w.Class) })
}

// Key is equal for passages that differ only in markup, case, wrapping and punctuation.
// One passage holds another when its key does.
func (ws Words) Key() string {
	var key strings.Builder
	for _, w := range ws {
		key.WriteString(" " + w.Stem)
	}
	return key.String() + " "
}

const currencySigns = "$€£¥₹"

// split reads the words in a span of seen, which is text with its markup blanked out.
func split(text, seen string, span source.Span) (words Words) {
	seen = seen[:span.End]
	for at := span.Start; at < span.End; {
		r, size := utf8.DecodeRuneInString(seen[at:])
		w := Word{Span: source.Range(at, at+size)}
		opensChunk := at == span.Start || strings.IndexByte(" \t\r\n(", seen[at-1]) >= 0
		switch {
		case r == codeByte:
			w.Span.End = span.End - len(strings.TrimLeft(seen[at:], string(rune(codeByte))))
			w.Stem, w.Class = Flat(strings.Trim(w.Span.In(text), "`")), Code
		case opensChunk && r != '(' && isAddress(chunk(seen[at:])):
			w.Span.End = at + len(chunk(seen[at:]))
			w.Stem, w.Class = w.Span.In(text), Code
		case r == '?':
			w.Stem, w.Class = "?", Question
		case r == '/' && slices.ContainsFunc(words[max(len(words)-3, 0):], func(w Word) bool { return w.Class == Number || w.Class == Money }):
			w.Stem = "per"
		case isWordRune(r) || strings.ContainsRune(currencySigns, r):
			w.Span.End = wordEnd(seen, at+size)
			w.Stem, w.Class = classify(w.Span.In(seen))
		}
		if at = w.Span.End; w.Stem != "" {
			words = append(words, w)
		}
	}
	return markMoney(words, strings.Contains(span.In(seen), "|"))
}

// maxChunk is the length of the longest address.
const maxChunk = 512

// chunk returns the start of a text, up to a space.
func chunk(text string) string {
	text = text[:min(len(text), maxChunk)]
	if end := strings.IndexAny(text, " \t\r\n|\x00"); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, ".,;:?)]*")
}

func isAddress(chunk string) bool {
	first, _ := utf8.DecodeRuneInString(chunk)
	if unicode.IsDigit(first) || strings.ContainsAny(chunk, currencySigns) && !strings.Contains(chunk, "://") {
		return false // 5/seat/month
	}
	return len(chunk) > 1 && (strings.Count(chunk, "/") > 1 || chunk[0] == '/' && !isPeriod(chunk[1:]) || strings.HasSuffix(chunk, "/") || strings.Contains(chunk, "@") ||
		strings.Contains(chunk, "/") && strings.Contains(chunk, ".") || strings.HasPrefix(chunk, "--") && chunk != "--")
}

func isPeriod(word string) bool { return slices.Contains([]string{"mo", "month", "yr", "year"}, word) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// wordEnd keeps names such as refund_policy and plans.go, and figures such as 1,200.50, in one piece.
func wordEnd(text string, at int) int {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		next, _ := utf8.DecodeRuneInString(text[at+size:])
		afterDigit := '0' <= text[at-1] && text[at-1] <= '9'
		joins := strings.ContainsRune("._'’", r) && isWordRune(next) || afterDigit && (r == ',' && unicode.IsDigit(next) || strings.ContainsRune("%^"+currencySigns, r))
		if !isWordRune(r) && !joins {
			break
		}
		at += size
	}
	return at
}

func classify(written string) (stem string, class Class) {
	lower := strings.ToLower(written)
	isFigure := func(s string) bool {
		return s != "" && unicode.IsDigit(rune(s[0])) && strings.Trim(s, "0123456789.,") == ""
	}
	switch amount := strings.Trim(lower, currencySigns); {
	case isFigure(lower):
		return lower, Number
	case isFigure(strings.TrimSuffix(lower, "%")):
		return lower, Percent
	case utf8.RuneCountInString(lower)-utf8.RuneCountInString(amount) == 1 && isFigure(strings.TrimRight(amount, "km")):
		return lower, Money
	case amount != "" && strings.ContainsAny(lower, "$_"), strings.Contains(lower, ".") && len(lower) > len("e.g"):
		return written, Code
	}
	return Stem(lower), ""
}

// Stem returns the form of a word in lower case that its plural and its possessive share.
func Stem(word string) string {
	word = strings.TrimSuffix(strings.ReplaceAll(word, "’", "'"), "'s")
	switch {
	case len(word) <= 3 || strings.HasSuffix(word, "ss"):
		return word
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "sses"):
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}

var (
	currencies = []string{"usd", "eur", "gbp", "chf", "cad", "aud", "jpy", "dollar", "euro", "pound", "cent", "€", "£"}
	beforeSum  = []string{"cost", "charge", "charged", "pay", "fee", "price", "priced", "is", "at"}
	afterSum   = []string{"per", "a", "each", "monthly", "annually", "fee"}
)

// markMoney settles what only the neighbours can: "49 EUR" is money, and a bare $1 is an argument.
func markMoney(words Words, inRow bool) Words {
	near := func(i int, stems []string) bool {
		return 0 <= i && i < len(words) && slices.Contains(stems, words[i].Stem)
	}
	for i := range words {
		switch w := &words[i]; {
		case w.Class == Number && (near(i-1, currencies) || near(i+1, currencies)):
			w.Class = Money
		case w.Class == Money && len(w.Stem) == len("$1") && !inRow && !near(i-1, beforeSum) && !near(i-2, beforeSum) && !near(i+1, afterSum):
			w.Class = Code
		}
	}
	return words
}
