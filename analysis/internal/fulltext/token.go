// Package fulltext ranks texts by how well they match some words. It knows nothing of records.
package fulltext

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
	"golang.org/x/text/unicode/norm"

	"declog/index/source"
)

// maxToken is the length of the longest word. Anything longer is a hash or encoded data.
const maxToken = 64

// tokens yields the words of a text. Chinese, Japanese and Korean do not mark where a word ends,
// so there each character is a token, and so is each pair of neighbours.
func tokens(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		var previous source.Span // the last East Asian character
		for at := 0; at < len(text); {
			if c := text[at]; c < utf8.RuneSelf && !isAlphanumeric(c) {
				at++
				continue
			}
			if end := wordEnd(text, at); end > at {
				if end-at <= maxToken && !yield(source.Range(at, end)) {
					return
				}
				at = end
				continue
			}
			r, size := utf8.DecodeRuneInString(text[at:])
			if char := source.Range(at, at+size); isEastAsian(r) {
				if previous.Len() > 0 && previous.End == at && !yield(source.Range(previous.Start, char.End)) || !yield(char) {
					return
				}
				previous = char
			}
			at += size
		}
	}
}

func isAlphanumeric(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 }

func wordEnd(text string, at int) int {
	for at < len(text) {
		if isAlphanumeric(text[at]) {
			at++
			continue
		}
		if text[at] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !unicode.In(r, unicode.L, unicode.Nd, unicode.M) || isEastAsian(r) {
			break
		}
		at += size
	}
	return at
}

func isEastAsian(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// parts returns the words that an identifier such as "HTTPRoute" is made of, or nil for a plain word.
func parts(token string) (found []string) {
	runes, start := []rune(token), 0
	for i := 1; i < len(runes); i++ {
		// "APIs" is a plural, and no "AP" and "Is".
		opensWord := i+1 < len(runes) && unicode.IsLower(runes[i+1]) && string(runes[i+1:]) != "s"
		if unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) || opensWord) || unicode.IsDigit(runes[i]) && i-start > 2 && unicode.IsLetter(runes[i-1]) {
			found, start = append(found, string(runes[start:i])), i
		}
	}
	if found == nil {
		return nil
	}
	return append(found, string(runes[start:]))
}

const digits = "0123456789"

// fold returns a word in lower case, without the accents of Latin letters or the zeros that pad a number.
func fold(token string) string {
	if strings.Trim(token, digits) == "" {
		return token[min(len(token)-len(strings.TrimLeft(token, "0")), len(token)-1):]
	}
	var base rune
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			base = r
		} else if base < utf8.RuneSelf {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(token)))
}

// stem returns what the forms of a folded word share.
func stem(word string) string {
	if strings.Trim(word, digits) == "" {
		return word
	}
	env := snowballstem.NewEnv(american(word))
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Cyrillic, first) {
		russian.Stem(env)
	} else {
		english.Stem(env)
	}
	// The stemmer keeps the s of a word with no vowel, such as "CDNs".
	if stemmed := env.Current(); len(word) < 4 || strings.ContainsAny(word, "aeiouy") {
		return stemmed
	}
	return strings.TrimSuffix(env.Current(), "s")
}

// american respells the regular British endings, as in "behaviour" and "authorisation", which the stemmer does not know.
func american(word string) string {
	for _, ending := range [][2]string{{"our", "or"}, {"ise", "ize"}, {"isi", "izi"}, {"isa", "iza"}, {"yse", "yze"}, {"ysin", "yzin"}} {
		at := strings.LastIndex(word, ending[0])
		if at > 2 && slices.Contains([]string{"", "s", "d", "r", "rs", "ed", "ing", "ng", "g", "al", "tion", "tions", "ble"}, word[at+len(ending[0]):]) {
			return word[:at] + ending[1] + word[at+len(ending[0]):]
		}
	}
	return word
}

// fillers are the words that make a question of a topic: articles, pronouns, prepositions and auxiliaries.
const fillers = `a about after again all also am an and any are as at be because been before being between both but by can could
	did do does doing during each for from had has have having how i if in into is it its may me might must my no nor not of on or other our ours
	s shall should so some such t than that the their them then there these they this those through to too until us very vs
	was we were what when where whether which while who whom whose why will with would you your`

func isFiller(word string) bool { return slices.Contains(strings.Fields(fillers), word) }
