package record

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"declog/index/internal/naming"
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
	// PinAt returns what configuration says of the log that holds a path.
	PinAt func(file string) Pin
}

// A Pin is what configuration says of a log. It wins over all that its text suggests.
type Pin struct {
	Path          string // "" if configuration names no log there
	Form          string
	Kind          Kind
	Match         []Match
	DefaultStatus string
	NoRecords     bool
}

// A Vocabulary maps spellings to what they mean. It is safe for concurrent use.
type Vocabulary struct {
	dialect    Dialect
	keys       map[string]Key
	statuses   map[string]sense
	phrases    map[string]RelationType
	configured map[Meaning]string
	openers    map[string]bool // the words that a relation can start with

	lastFolder atomic.Pointer[folder]
}

type sense struct {
	meaning  Meaning
	language Language
	traits   Trait
	source   Source
}

// builtIn holds the spellings of every language. Copying them is far quicker than folding them again.
var builtIn = sync.OnceValue(func() *Vocabulary {
	v := &Vocabulary{keys: make(map[string]Key, 448), statuses: make(map[string]sense, 640), phrases: map[string]RelationType{}, openers: map[string]bool{}}
	for _, words := range partialWords {
		v.addOpener(words)
	}
	// English goes last, to win the words that languages share.
	for language, words := range slices.Backward(lexicons[:]) {
		for meaning, list := range words.statuses {
			for _, word := range items(list) {
				v.statuses[fold(word)] = sense{meaning: meaning, language: Language(language)}
			}
		}
		for trait, list := range words.traits {
			for _, word := range items(list) {
				known := v.statuses[fold(word)]
				known.traits |= trait
				v.statuses[fold(word)] = known
			}
		}
		for key, list := range words.fields {
			v.addKey(key, items(list))
		}
		for relation, list := range words.relations {
			v.addPhrases(relation, items(list))
		}
	}
	return v
})

// NewVocabulary returns the built-in spellings extended by d.
func NewVocabulary(d Dialect) *Vocabulary {
	base := builtIn()
	v := &Vocabulary{
		dialect: d, keys: maps.Clone(base.keys), statuses: maps.Clone(base.statuses),
		phrases: maps.Clone(base.phrases), openers: maps.Clone(base.openers), configured: map[Meaning]string{},
	}
	v.addWords(d.Fields, d.Statuses)
	for _, relation := range slices.Sorted(maps.Keys(d.Relations)) {
		v.addPhrases(relation, d.Relations[relation])
	}
	if d.Backlink != "" {
		v.addPhrases(ResolvedBy, []string{d.Backlink})
		v.statuses[fold(Words(d.Backlink)[0])] = sense{meaning: Resolved, source: Configured}
	}
	return v
}

// With returns the vocabulary with the words of one log.
func (v *Vocabulary) With(fields map[Key][]string, statuses map[Meaning][]string) *Vocabulary {
	own := NewVocabulary(v.dialect)
	own.addWords(fields, statuses)
	return own
}

func (v *Vocabulary) addWords(fields map[Key][]string, statuses map[Meaning][]string) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		v.addKey(key, fields[key])
	}
	for _, meaning := range slices.Sorted(maps.Keys(statuses)) {
		for _, word := range slices.Backward(statuses[meaning]) {
			v.statuses[fold(word)], v.configured[meaning] = sense{meaning: meaning, source: Configured}, word
		}
	}
}

// Configured returns the first word that configuration gives for a meaning, or "".
func (v *Vocabulary) Configured(meaning Meaning) string { return v.configured[meaning] }

func (v *Vocabulary) addKey(key Key, names []string) {
	for _, name := range names {
		v.keys[fold(name)] = key
	}
}

func (v *Vocabulary) addPhrases(relation RelationType, phrases []string) {
	v.addKey(Key(relation), phrases)
	for _, phrase := range phrases {
		if folded := fold(phrase); folded != "" {
			v.phrases[folded] = relation
			v.addOpener(phrase)
		}
	}
}

func (v *Vocabulary) addOpener(phrase string) {
	c := cursor{text: phrase}
	c.skipDecoration()
	v.openers[fold(c.word())] = true
}

// Key returns the key that a field's name spells, or OtherKey.
func (v *Vocabulary) Key(name string) Key {
	var buf [64]byte
	if key, ok := v.keys[string(appendFolded(buf[:0], name))]; ok {
		return key
	}
	// A name may be given in two languages, as in "Статус (Status)".
	if at := strings.IndexAny(name, "(（/"); at > 0 && strings.ContainsFunc(name, func(r rune) bool { return r >= 0x400 && unicode.IsLetter(r) }) {
		if key := v.Key(name[:at]); key != OtherKey {
			return key
		}
		return cmp.Or(v.keys[fold(name[at:])], OtherKey)
	}
	return OtherKey
}

// otherDates are the words that make a date one of something other than the record's making.
var otherDates = strings.Fields("due target review expiry expiration end release sunset update updated revision revised modified last removal deadline to")

// namesDate reports whether a field's name is a qualified date, such as "Accepted Date" or "Date of decision".
func namesDate(name string) bool {
	words := Words(strings.ToLower(name))
	isDate := func(word string) bool {
		return word == "date" || word == "datum" || word == "fecha" || word == "дата"
	}
	return len(words) > 1 && len(words) <= 4 && (isDate(words[0]) || isDate(words[len(words)-1])) &&
		!slices.ContainsFunc(words, func(word string) bool { return slices.Contains(otherDates, word) })
}

// partialWords are the ways to say "in part", in every language.
var partialWords = func() (all []string) {
	for _, words := range lexicons {
		all = append(all, items(words.inPart)...)
	}
	return all
}()

// fold keeps a spelling's letters, in lower case: "Superseded by" and "supersededBy" fold alike.
func fold(s string) string { return string(appendFolded(make([]byte, 0, 64), s)) }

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
func Words(s string) []string { return naming.Words(s) }
