package link

import (
	"hash/maphash"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Letters returns the letters and digits of a name in lower case, without accents. Most slugs of one text agree in them.
func Letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

// SameWords reports whether two names have Letters, and the same ones.
func SameWords(a, b string) bool {
	letters := Letters(a)
	return letters != "" && letters == Letters(b)
}

// HashAnchors returns a hash of the page's anchors that is the same wherever in it they are.
func (p *Page) HashAnchors(seed maphash.Seed) (sum uint64) {
	for _, published := range p.shared(p) {
		for i, a := range published.Anchors {
			a.Offset = i
			sum += maphash.Comparable(seed, a)
		}
		sum += maphash.Comparable(seed, published.Includes)
	}
	return sum
}

// shared returns what becomes of the page on each site that has another page too.
func (p *Page) shared(other *Page) (found []Publication) {
	for i := 0; p != nil && i < len(p.published); i++ {
		if d := p.published[i].dialect; d != (Wiki{}) && len(other.In(d)) > 0 {
			found = append(found, p.published[i].Publication)
		}
	}
	return found
}

// SharesSite reports whether one site has both pages.
func (p *Page) SharesSite(other *Page) bool { return p.shared(other) != nil }

// Find returns the offset that a fragment, decoded, points at for the reader of another page on the same site.
// If there is none, includes says whether the fragment may still work.
func (p *Page) Find(from *Page, fragment string, exactly bool) (offset int, ok, includes bool) {
	for _, published := range p.shared(from) {
		for _, a := range published.Anchors {
			if a.Name == fragment || !exactly && SameWords(a.Name, fragment) {
				return a.Offset, true, false
			}
		}
		includes = includes || published.Includes
	}
	return 0, false, includes
}

// AnchorAt returns the fragment by which another page on the same site points at an offset, or "" if that is not known.
func (p *Page) AnchorAt(from *Page, offset int) string {
	for _, published := range p.shared(from) {
		for _, a := range published.Anchors {
			if a.Offset == offset {
				return a.Name
			}
		}
	}
	return ""
}
