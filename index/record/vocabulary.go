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
	Words        []Spellings    // the later win
	Backlink     string         // what a question says before the decision that resolves it
	HeadingLevel int            // of section records; 0 means 2 or 3
	Ticket       *regexp.Regexp // besides the built-in forms
	Extensions   []string       // of paths named in prose
	// PinAt returns what configuration says of the log that holds a path.
	PinAt func(file string) Pin
}

// Spellings are the words of a workspace or of one log.
type Spellings struct {
	Fields    map[Key][]string
	Statuses  map[Meaning][]string
	Relations map[RelationType][]string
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
	dialect Dialect
	*tables
	lastFolder atomic.Pointer[folder]
}

type tables struct {
	keys       table[Key]
	statuses   table[sense]
	phrases    table[RelationType]
	configured map[Meaning]string
}

// A table holds folded spellings. They are also sorted, which shows whether any goes on after some words.
type table[T any] struct {
	of     map[string]T
	sorted []string
	opens  *[1024]bool // by openingOf, which rules out most words at once
}

func tableOf[T any](of map[string]T) table[T] {
	t := table[T]{of, slices.Sorted(maps.Keys(of)), new([1024]bool)}
	for _, spelling := range t.sorted {
		if len(spelling) > 1 {
			t.opens[openingOf(spelling)] = true
		}
	}
	return t
}

// mayOpen reports whether a text could start with one of the spellings.
func (t table[T]) mayOpen(text string) bool {
	isPlain := len(text) > 2 && isLetter(text[0]) && isLetter(text[1]) && text[2] < utf8.RuneSelf // or it may be an accent
	return !isPlain || t.opens[openingOf(text)]
}

// openingOf numbers the first two letters of a word, in any case.
func openingOf(word string) int { return int(word[0]&31)<<5 | int(word[1]&31) }

type sense struct {
	meaning  Meaning
	language Language
	traits   Trait
	source   Source
}

var builtIn = sync.OnceValue(func() *tables { return newTables(Dialect{}) })

// NewVocabulary returns the built-in spellings extended by d.
func NewVocabulary(d Dialect) *Vocabulary {
	if d.Words == nil && d.Backlink == "" {
		return &Vocabulary{dialect: d, tables: builtIn()}
	}
	return &Vocabulary{dialect: d, tables: newTables(d)}
}

func newTables(d Dialect) *tables {
	keys, statuses, phrases := make(map[string]Key, 448), make(map[string]sense, 640), make(map[string]RelationType, 128)
	configured := map[Meaning]string{}
	addKey := func(key Key, names []string) {
		for _, name := range names {
			keys[fold(name)] = key
		}
	}
	addPhrases := func(relation RelationType, list []string) {
		for _, phrase := range list {
			keys[fold(phrase)], phrases[fold(phrase)] = Key(relation), relation
		}
	}
	// English goes last, to win the words that languages share.
	for language, words := range slices.Backward(lexicons[:]) {
		for meaning, list := range words.statuses {
			for _, word := range items(list) {
				statuses[fold(word)] = sense{meaning: meaning, language: Language(language)}
			}
		}
		for trait, list := range words.traits {
			for _, word := range items(list) {
				known := statuses[fold(word)]
				known.traits |= trait
				statuses[fold(word)] = known
			}
		}
		for key, list := range words.fields {
			addKey(key, items(list))
		}
		for relation, list := range words.relations {
			addPhrases(relation, items(list))
		}
	}
	for _, words := range d.Words {
		for _, key := range slices.Sorted(maps.Keys(words.Fields)) {
			addKey(key, words.Fields[key])
		}
		for _, meaning := range slices.Sorted(maps.Keys(words.Statuses)) {
			for _, word := range slices.Backward(words.Statuses[meaning]) {
				statuses[fold(word)], configured[meaning] = sense{meaning: meaning, source: Configured}, word
			}
		}
		for _, relation := range slices.Sorted(maps.Keys(words.Relations)) {
			addPhrases(relation, words.Relations[relation])
		}
	}
	if d.Backlink != "" {
		addPhrases(ResolvedBy, []string{d.Backlink})
		statuses[fold(Words(d.Backlink)[0])] = sense{meaning: Resolved, source: Configured}
	}
	return &tables{tableOf(keys), tableOf(statuses), tableOf(phrases), configured}
}

// Configured returns the first word that configuration gives for a meaning, or "".
func (v *Vocabulary) Configured(meaning Meaning) string { return v.configured[meaning] }

// Key returns the key that a field's name spells, or OtherKey.
func (v *Vocabulary) Key(name string) Key {
	var buf [64]byte
	if v.keys.mayOpen(name) {
		if key, ok := v.keys.of[string(appendFolded(buf[:0], name))]; ok {
			return key
		}
	}
	// A name may be given in two languages, as in "Статус (Status)".
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= 0x400 && unicode.IsLetter(r) }) {
		return OtherKey
	}
	if at := strings.IndexAny(name, "(（/"); at > 0 {
		if key := v.Key(name[:at]); key != OtherKey {
			return key
		}
		return cmp.Or(v.keys.of[fold(name[at:])], OtherKey)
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
var partialWords = func() table[bool] {
	all := map[string]bool{}
	for _, words := range lexicons {
		for _, phrase := range items(words.inPart) {
			all[fold(phrase)] = true
		}
	}
	return tableOf(all)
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
