package history

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index/record"
	"declog/index/source"
)

// A word is a run of letters and digits, or one symbol. Punctuation and markup are no words, except in code.
type word struct {
	key  string // equal for two spellings of one id
	span source.Span
}

// scanWords yields the words of a span of text, but for those in hidden, which is sorted.
func scanWords(text string, span source.Span, hidden []source.Span, code bool, yield func(word)) {
	hidden = endingAfter(hidden, span.Start)
	for at := span.Start; at < span.End; {
		if text[at] == ' ' {
			at++
			continue
		}
		end := span.End
		if len(hidden) > 0 {
			if hidden[0].Start <= at {
				at, hidden = max(at, hidden[0].End), hidden[1:]
				continue
			}
			end = min(end, hidden[0].Start)
		}
		if code && (strings.HasPrefix(text[at:], "```") || strings.HasPrefix(text[at:], "~~~")) { // a fence, and its language
			at = source.NextLine(text, at)
			continue
		}
		n, counts := nextWord(text[at:end], code)
		if n == len("ADR") && at+n < end && text[at+n] == ' ' && text[at] < 'a' { // ADR 7
			if id, ok := record.ReadID(text[at:end]); ok && record.IsUsualPrefix(id.ID.Prefix) {
				n = id.Len
			}
		}
		if counts {
			yield(word{keyOf(text[at : at+n]), source.Range(at, at+n)})
		}
		at += n
	}
}

// nextWord returns the length of the word or other character that text starts with, and whether it is a word.
func nextWord(text string, code bool) (n int, counts bool) {
	for n < len(text) && (text[n]|0x20)-'a' < 26 { // most of any text
		n++
	}
	for n < len(text) {
		r, size := rune(text[n]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[n:])
		}
		switch {
		case isWordRune(r):
			n += size
		case n > 0 && r != ' ' && strings.ContainsRune(".-_/'", r) && n+1 < len(text) && isWordRune(rune(text[n+1])) && text[n+1] < utf8.RuneSelf: // 3.40.1, D-7
			n++
		case n > 0:
			return n, true
		case r == ' ' || unicode.IsSpace(r) || r == '\uFEFF':
			return size, false
		default:
			isSign := r == '-' && len(text) > 1 && '0' <= text[1] && text[1] <= '9'
			return size, code || isSign || r == '%' || unicode.IsLetter(r) || unicode.IsSymbol(r) && r != '`' && r != '|'
		}
	}
	return n, true
}

// isWordRune is false for the scripts that put no spaces between words, in which each character stands alone.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func keyOf(text string) string {
	if last := len(text) - 1; last > 0 && '0' <= text[last] && text[last] <= '9' {
		if id, ok := record.ParseID(text); ok {
			return id.Prefix + "-" + strconv.Itoa(id.Number)
		}
	}
	return text
}

// A renaming holds the pairs of words, old and new, that name one record.
type renaming map[[2]string]bool

func (names renaming) add(old, current string) { names[[2]string{keyOf(old), keyOf(current)}] = true }

func (names renaming) same(old, current string) bool {
	if old == current || names[[2]string{old, current}] {
		return true
	}
	return strings.Contains(old, "/") && slices.EqualFunc(idsIn(old), idsIn(current), names.same)
}

// idsIn returns the keys of the parts of a word such as "ADR-0020/0021", where a bare number has the prefix before it.
func idsIn(word string) (keys []string) {
	prefix := ""
	for part := range strings.SplitSeq(word, "/") {
		if id, ok := record.ParseID(part); ok && id.Prefix != "" {
			prefix = id.Prefix
		} else if _, err := strconv.Atoi(part); err == nil && prefix != "" {
			part = prefix + "-" + part
		}
		keys = append(keys, keyOf(part))
	}
	return keys
}

func (names renaming) equal(old, current []word) bool {
	return slices.EqualFunc(old, current, func(a, b word) bool { return names.same(a.key, b.key) })
}

// bag returns words without their order and letter case, which mean nothing in fields.
func bag(words []word) (keys []string) {
	for _, one := range words {
		keys = append(keys, strings.ToLower(one.key))
	}
	slices.Sort(keys)
	return keys
}
