package record

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Dialect is what configuration adds to the built-in spellings.
type Dialect struct {
	Fields       map[Key][]string
	Statuses     map[Meaning][]string
	Relations    map[RelationType][]string
	Backlink     string         // what a question says before the decision that resolves it
	HeadingLevel int            // of section records; 0 means 2 or 3
	Ticket       *regexp.Regexp // besides the built-in forms
	Extensions   []string       // of paths named in prose
}

// A Vocabulary maps spellings to what they mean. It is safe for concurrent use.
type Vocabulary struct {
	dialect  Dialect
	keys     map[string]Key
	statuses map[string]sense
	phrases  map[string]RelationType
	openers  map[string]bool // the words that a relation can start with
}

type sense struct {
	meaning  Meaning
	language Language
}

// NewVocabulary returns the built-in spellings extended by d.
func NewVocabulary(d Dialect) *Vocabulary {
	v := &Vocabulary{
		dialect: d, keys: map[string]Key{}, statuses: map[string]sense{},
		phrases: map[string]RelationType{}, openers: map[string]bool{},
	}
	for _, words := range partialWords {
		v.openers[fold(Words(words)[0])] = true
	}
	// English goes last, to win the words that languages share.
	for _, language := range slices.Backward(languages) {
		for meaning, words := range statusWords[language] {
			for word := range strings.SplitSeq(words, ", ") {
				v.statuses[fold(word)] = sense{meaning, language}
			}
		}
	}
	for key, names := range fieldNames {
		v.addKey(key, strings.Split(names, ", "))
	}
	for relation, phrases := range relationPhrases {
		v.addPhrases(relation, strings.Split(phrases, ", "))
	}
	for _, key := range slices.Sorted(maps.Keys(d.Fields)) {
		v.addKey(key, d.Fields[key])
	}
	for _, meaning := range slices.Sorted(maps.Keys(d.Statuses)) {
		for _, word := range d.Statuses[meaning] {
			v.statuses[fold(word)] = sense{meaning, English}
		}
	}
	for _, relation := range slices.Sorted(maps.Keys(d.Relations)) {
		v.addPhrases(relation, d.Relations[relation])
	}
	if d.Backlink != "" {
		v.addPhrases(ResolvedBy, []string{d.Backlink})
		v.statuses[fold(Words(d.Backlink)[0])] = sense{Resolved, English}
	}
	return v
}

func (v *Vocabulary) addKey(key Key, names []string) {
	for _, name := range names {
		v.keys[fold(name)] = key
	}
}

func (v *Vocabulary) addPhrases(relation RelationType, phrases []string) {
	v.addKey(Key(relation), phrases)
	for _, phrase := range phrases {
		if words := Words(phrase); len(words) > 0 {
			v.phrases[fold(phrase)] = relation
			v.openers[fold(words[0])] = true
		}
	}
}

// Key returns the key that a field's name spells, or OtherKey.
func (v *Vocabulary) Key(name string) Key {
	var buf [64]byte
	if key, ok := v.keys[string(appendFolded(buf[:0], name))]; ok {
		return key
	}
	return OtherKey
}

// fold keeps a spelling's letters, in lower case: "Superseded by" and "supersededBy" fold alike.
func fold(s string) string { return string(appendFolded(nil, s)) }

func appendFolded(buf []byte, s string) []byte {
	for _, r := range s {
		switch {
		case r < utf8.RuneSelf && isLetter(byte(r)):
			buf = append(buf, byte(r)|0x20)
		case r >= utf8.RuneSelf && unicode.IsLetter(r):
			buf = utf8.AppendRune(buf, unicode.ToLower(r))
		case isAccent(r):
			letter, size := utf8.DecodeLastRune(buf)
			buf = append(buf[:len(buf)-size], norm.NFC.String(string([]rune{letter, r}))...)
		}
	}
	return buf
}

// isAccent reports whether a character is an accent that is stored apart from its letter.
func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036f' }

// Words returns the runs of letters in s.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
}
