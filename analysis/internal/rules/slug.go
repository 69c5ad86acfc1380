package rules

import (
	"slices"
	"strconv"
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
	initial := func(text string) rune {
		r, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, isPunctuation))
		return r
	}
	if initial(fragment) != initial(slug) {
		return false
	}
	return unpunctuated(fragment) == unpunctuated(slug) ||
		slices.EqualFunc(strings.FieldsFunc(fragment, isPunctuation), strings.FieldsFunc(slug, isPunctuation), isTypo)
}

// mayBeMisspelled reports whether a slug lacks a letter of a word that a link has in both its text and its
// fragment, as "apendix-a" does for [appendix](#appendix-a).
func mayBeMisspelled(slug string, l *markdown.Link) bool {
	words, text := strings.FieldsFunc(slug, isPunctuation), strings.FieldsFunc(strings.ToLower(l.Text), isPunctuation)
	return slices.ContainsFunc(strings.FieldsFunc(l.Fragment, isPunctuation), func(word string) bool {
		isShortOf := func(other string) bool { return len(other) < len(word) && isTypo(other, word) }
		return slices.Contains(text, word) && !slices.Contains(words, word) && slices.ContainsFunc(words, isShortOf)
	})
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

// numbersOf returns the numbers in a slug. Slugs that differ in those are not alike.
func numbersOf(slug string) (numbers string) {
	for digits := range strings.FieldsFuncSeq(slug, func(r rune) bool { return r < '0' || r > '9' }) {
		numbers += strings.TrimLeft(digits, "0") + " "
	}
	return numbers
}

// slugsLike returns the slugs of a page that are near enough to a fragment to be offered first.
func (p *pass) slugsLike(fragment string, page *index.File) (near []string) {
	type key struct{ *index.File }
	headings := p.Headings(page)
	slugs := index.Memo(p.Snapshot, key{page}, func() map[string][]string {
		byNumbers := make(map[string][]string, len(headings))
		for _, h := range headings {
			numbers := numbersOf(h.Slug)
			byNumbers[numbers] = append(byNumbers[numbers], h.Slug)
		}
		return byNumbers
	})[numbersOf(fragment)]
	p.meter.Spend(len(slugs) / 2)
	for _, slug := range slugs {
		short, long := fragment, slug
		if len(short) > len(long) {
			short, long = long, short
		}
		if len(short) > 2 && len(long) < maxSlug && (isPartOf(short, long) || withinTwoEdits(short, long) || respells(short, long)) {
			near = append(near, slug)
		}
	}
	return near
}

var (
	codeSpan = lazy.Regexp("`[^`]+`")
	htmlTag  = lazy.Regexp(`</?[a-zA-Z][^>]*>`)
)

// slugLessCode returns the slug of the heading that some generators of a table of contents would
// spell as a fragment, or "". They leave out code spans, and then number the repeats.
func (p *pass) slugLessCode(fragment string, page *index.File) string {
	type key struct{ *index.File }
	if !strings.Contains(fragment, "-") || unpunctuated(fragment) == "" {
		return ""
	}
	p.Watch(page.Path)
	return index.Memo(p.Snapshot, key{page}, func() map[string]string {
		if !slices.ContainsFunc(page.Headings, func(h markdown.Heading) bool { return h.TextSpan.Len() != len(h.Text) }) {
			return nil // none has any markup, so the file need not be read
		}
		slugs, repeats := map[string]string{}, map[string]int{}
		text, err := p.Text(page.Path)
		for _, h := range page.Headings {
			if err == nil && strings.Contains(h.TextSpan.In(text), "`") {
				bare := markdown.Slug(codeSpan().ReplaceAllString(h.TextSpan.In(text), ""))
				if repeats[bare]++; repeats[bare] > 1 {
					bare += "-" + strconv.Itoa(repeats[bare]-1)
				}
				slugs[bare] = h.Slug
			}
		}
		return slugs
	})[fragment]
}

// titled returns the slugs of the headings whose text is all of a link's text.
func (p *pass) titled(l *markdown.Link, page *index.File) (slugs []string) {
	title := markdown.Slug(htmlTag().ReplaceAllString(l.Label(), ""))
	for _, h := range p.Headings(page) {
		if title != "" && strings.HasPrefix(h.Slug, title) && markdown.Slug(h.Text) == title {
			slugs = append(slugs, h.Slug)
		}
	}
	return slugs
}

// rewords reports whether a slug has a fragment's numbers and most of its words.
func rewords(fragment, slug string) bool {
	words, others := strings.FieldsFunc(fragment, isPunctuation), strings.FieldsFunc(slug, isPunctuation)
	lost := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
	return 2*len(lost) < len(words) && numbersOf(fragment) == numbersOf(slug)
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

// nearestHeadings returns the headings of a page that are fewest edits from a fragment, the nearest first.
func (p *pass) nearestHeadings(fragment string, page *index.File) []heading {
	type key struct {
		page     *index.File
		fragment string
	}
	headings := p.Headings(page)
	headings = headings[:min(len(headings), maxCompared)]
	p.meter.Spend(len(headings))
	return index.Memo(p.Snapshot, key{page, fragment}, func() (nearest []heading) {
		var distances []int
		for _, h := range headings {
			if h.Slug == "" || len(h.Slug) >= maxSlug {
				continue
			}
			distance := levenshtein.ComputeDistance(fragment[:min(len(fragment), 60)], h.Slug[:min(len(h.Slug), 60)])
			if at, _ := slices.BinarySearch(distances, distance+1); at < maxChoices {
				distances, nearest = slices.Insert(distances, at, distance), slices.Insert(nearest, at, heading{page, h.Slug})
			}
		}
		return nearest
	})
}
