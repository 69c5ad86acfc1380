package index

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index/markdown"
	"declog/index/record"
)

// A Likeness is what the words of a stale name say about the record that has its number today.
type Likeness struct {
	// Agrees is set when the name has no words, or the record has most of them, and one that few others have.
	Agrees bool
	// Closer are the other records of the series whose title is nearly the name, and nearer to it.
	Closer []*Record
}

// Likeness compares a name, such as "warm-caches", with the title and the file name of a record.
func (s Snapshot) Likeness(r *Record, name string) Likeness {
	s.note(aboutMembers, r.Series.Log.Path, "", 0)
	words, own := keywords(name), r.keywords()
	shared := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !slices.Contains(own, word) })
	// One word is a topic: "coupon" and "coupon-rules" need not mean "Local coupon cache".
	most := 2*len(shared) > len(words) && (len(shared) > 1 || len(own) <= 2)
	if len(shared) == len(words) {
		return Likeness{Agrees: most || len(words) == 0}
	}
	byWord, few := r.Series.words(), max(3, r.Series.Log.Size()/10)
	return Likeness{
		Agrees: most && slices.ContainsFunc(shared, func(word string) bool { return len(byWord[word]) <= few }),
		Closer: s.resembling(r.Series, words, len(shared)),
	}
}

// Resembling returns the records of a series whose title is nearly a name, the nearest first.
func (s Snapshot) Resembling(series *Series, name string) []*Record {
	s.note(aboutMembers, series.Log.Path, "", 0)
	return s.resembling(series, keywords(name), 0)
}

// resembling returns the records that have most of some words, more than toBeat of them, and few others.
func (s Snapshot) resembling(series *Series, words []string, toBeat int) (found []*Record) {
	byWord, scores := series.words(), map[*Record]int{}
	for _, word := range words {
		if holders := byWord[word]; len(holders) <= maxHolders {
			s.spend(len(holders) / 32)
			for _, r := range holders {
				scores[r]++
			}
		}
	}
	for r, n := range scores {
		if n > toBeat && 2*n > len(words) && 3*n >= len(r.keywords()) {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b *Record) int { return cmp.Or(scores[b]-scores[a], byPlace(a, b)) })
	return found
}

// maxHolders is how many records may have a word before it stops telling them apart.
const maxHolders = 200

// LinkLikeness is Likeness for the words that follow the id in a link's fragment, or else in its file name.
// Headings are often reworded, so a fragment agrees unless it is closer to another record.
func (s Snapshot) LinkLikeness(r *Record, link *markdown.Link) Likeness {
	if _, ok := record.FragmentID(link.Fragment); ok {
		fragment := strings.TrimLeft(link.Fragment, "-")
		w, _ := record.ReadID(fragment)
		return Likeness{Agrees: true, Closer: s.Likeness(r, fragment[w.Len:]).Closer}
	}
	name, ok := record.ParseName(strings.TrimSuffix(path.Base(link.Literal()), ".html"))
	if !ok || s.Follow(link) == r.File.Path {
		return Likeness{Agrees: true}
	}
	return s.Likeness(r, name.Stem[name.End:])
}

// Certain reports whether the name means the record, and nothing points elsewhere.
func (l Likeness) Certain() bool { return l.Agrees && len(l.Closer) == 0 }

func (r *Record) keywords() []string {
	if !r.Form.OwnsFile() {
		return keywords(r.Title)
	}
	name, _ := record.ParseName(path.Base(r.File.Path))
	return keywords(r.Title + " " + name.Stem[name.End:])
}

var commonWords = strings.Fields(`a add adopt adr an and are as at be by decision do for from in into is it new no not of on or our rfc
	should the to use using via we with`)

// keywords returns the distinct words of a title that could tell it from another, in lower case and in the singular.
func keywords(title string) (words []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		if slices.Contains(commonWords, word) {
			continue
		}
		if len(word) > 3 {
			word = strings.TrimSuffix(word, "s")
		}
		words = append(words, word)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// LinksSpelling yields, in no order, the links with a fragment whose first number, or that of their text, is one of some.
func (s Snapshot) LinksSpelling(numbers map[int]bool) iter.Seq2[*File, *markdown.Link] {
	return func(yield func(*File, *markdown.Link) bool) {
		for f := range s.state.spellersOf(numbers) {
			for l, n := range f.spelledNumbers {
				if numbers[n] && !yield(f, l) {
					return
				}
			}
		}
	}
}

func (s *state) spellersOf(numbers map[int]bool) (files set[*File]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	spellers := filled(s, &s.byContent.spellers, s.byContent.updateSpellers)
	for n := range numbers {
		for _, f := range spellers[n] {
			files.update(f, present)
		}
	}
	return files
}

func (m *contentMaps) updateSpellers(f *File, is presence) {
	for _, n := range f.spelledNumbers {
		m.spellers.update(n, f, is)
	}
}

// spelledNumbers yields each link that has a fragment with the first number in that, and in its text if that differs.
func (f *File) spelledNumbers(yield func(*markdown.Link, int) bool) {
	for i := range f.Links {
		if l := &f.Links[i]; l.Fragment != "" {
			inFragment, inText := firstNumber(l.Fragment), firstNumber(l.Text)
			if !yield(l, inFragment) || inText != inFragment && !yield(l, inText) {
				return
			}
		}
	}
}

// firstNumber returns the value of the first digits in a text, or 0.
func firstNumber(text string) (n int) {
	for i := range len(text) {
		if digit := text[i] - '0'; digit <= 9 {
			n = 10*n + int(digit)
		} else if n > 0 {
			break
		}
	}
	return n
}

// A folderAnchor is an anchor in any file of one folder.
type folderAnchor struct{ dir, name string }

// Siblings returns the first few other files of a folder that have an anchor, by path.
func (s Snapshot) Siblings(f *File, anchor string, limit int) []*File {
	s.note(aboutSlug, anchor, "", 0)
	s.state.mu.Lock()
	defer s.state.mu.Unlock()
	m := &s.state.byContent
	holders := filled(s.state, &m.anchors, m.updateAnchors)[folderAnchor{path.Dir(f.Path), anchor}]
	others := slices.DeleteFunc(slices.Clone(holders[:min(len(holders), limit+1)]), func(other *File) bool { return other == f })
	return others[:min(len(others), limit)]
}

func (m *contentMaps) updateAnchors(f *File, is presence) {
	if f.Template {
		return
	}
	dir := path.Dir(f.Path)
	for name := range f.Anchors() {
		m.anchors.updateSorted(folderAnchor{dir, name}, f, is, byPath)
	}
}
