package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
)

// maxSlug is the length from which a heading is a paragraph, and no match for anything.
const maxSlug = 500

func isPunctuation(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
}

func unpunctuated(slug string) string {
	return strings.Join(strings.FieldsFunc(slug, isPunctuation), "")
}

// respells reports whether a fragment has the words of a slug, apart from punctuation and typos.
func respells(fragment, slug string) bool {
	return unpunctuated(fragment) == unpunctuated(slug) ||
		slices.EqualFunc(strings.FieldsFunc(fragment, isPunctuation), strings.FieldsFunc(slug, isPunctuation), isTypo)
}

// minTypo is the length below which one letter more or less often makes another word, as in "http" and "https".
const minTypo = 5

// isTypo reports whether two words are the same but for one letter that was dropped, or two that
// were swapped. A changed letter or a prefix makes another word: "stage" and "state", "typed" and "untyped".
func isTypo(a, b string) bool {
	short, long := []rune(a), []rune(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	if a == b || len(short) < minTypo || short[0] != long[0] {
		return a == b
	}
	at := 0
	for at < len(short) && short[at] == long[at] {
		at++
	}
	if len(short) == len(long) && at+1 < len(long) {
		long[at], long[at+1] = long[at+1], long[at]
	} else if len(short) < len(long) {
		long = slices.Delete(long, at, at+1)
	}
	return slices.Equal(short, long)
}

var numbers = lazy.Regexp(`\d+`)

// resembles reports whether a slug is near enough to a fragment to be offered first.
func resembles(fragment, slug string) bool {
	short, long := fragment, slug
	if len(short) > len(long) {
		short, long = long, short
	}
	near := len(short) > 2 && len(long) < maxSlug && (isPartOf(short, long) || withinTwoEdits(short, long) || respells(short, long))
	return near && slices.EqualFunc(numbers().FindAllString(fragment, -1), numbers().FindAllString(slug, -1), func(a, b string) bool {
		return strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
	})
}

// withinTwoEdits looks at lengths first, since the distance costs their product.
func withinTwoEdits(short, long string) bool {
	return len(long)-len(short) <= 2*utf8.UTFMax && levenshtein.ComputeDistance(short, long) <= 2
}

// isPartOf reports whether one slug is whole words of another, or half of it: "meta" is no part of "metadata-file".
func isPartOf(short, long string) bool {
	return strings.Contains(long, short) && (2*len(short) >= len(long) || strings.Contains("-"+long+"-", "-"+short+"-"))
}

// maxCompared bounds the work of one finding in a file of very many headings.
const maxCompared = 300

func nearestHeadings(fragment string, page *index.File, headings []markdown.Heading) (nearest []heading) {
	distances := map[string]int{}
	for _, h := range headings[:min(len(headings), maxCompared)] {
		if h.Slug != "" && len(h.Slug) < maxSlug {
			nearest = append(nearest, heading{page, h.Slug})
			distances[h.Slug] = levenshtein.ComputeDistance(fragment[:min(len(fragment), 60)], h.Slug[:min(len(h.Slug), 60)])
		}
	}
	slices.SortStableFunc(nearest, func(a, b heading) int { return cmp.Compare(distances[a.slug], distances[b.slug]) })
	return nearest
}
