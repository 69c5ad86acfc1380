package record

import (
	"cmp"
	"slices"
	"strings"
)

// A Language is one that declog has words for.
type Language uint8

// The languages of the built-in words.
const (
	English Language = iota
	German
	Spanish
	French
	Portuguese
	Italian
	Dutch
	Polish
	Russian
	Chinese
	Japanese
	Korean
)

func (l Language) String() string {
	return strings.Fields("English German Spanish French Portuguese Italian Dutch Polish Russian Chinese Japanese Korean")[l]
}

// A Trait is something that a status word tells besides its meaning.
type Trait uint8

// The traits of status words.
const (
	Decisive  Trait = 1 << iota // tasks, posts and specifications seldom have it
	Plain                       // it is seldom anything but a record's status
	Delivered                   // it tells what became of the work, not whether the decision still stands
	Topical                     // as a folder's name, it is more often a subject than a state
	Synonym                     // it stands for its meaning exactly
	PutOff                      // the record was left open on purpose
	Shelved                     // it tells that the record was put away, and not why
)

// A lexicon is the words of one language. Each entry is a list, whose first item is the one that declog writes.
type lexicon struct {
	statuses  map[Meaning]string
	traits    map[Trait]string // of some of those words
	fields    map[Key]string
	relations map[RelationType]string
	inPart    string
	// months has a word for each month, with a slash between its spellings.
	months string
}

var lexicons = [...]*lexicon{
	English: &english, German: &german, Spanish: &spanish, French: &french, Portuguese: &portuguese, Italian: &italian,
	Dutch: &dutch, Polish: &polish, Russian: &russian, Chinese: &chinese, Japanese: &japanese, Korean: &korean,
}

func items(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, ", ")
}

func firstItem(list string) string {
	item, _, _ := strings.Cut(list, ", ")
	return item
}

// Word returns the usual word for a meaning, in lower case.
func (l Language) Word(m Meaning) string { return firstItem(lexicons[l].statuses[m]) }

// Phrase returns the usual phrase for a relation, capitalised.
func (l Language) Phrase(t RelationType) string {
	switch t {
	case FromRFC:
		return "RFC"
	case DecidedBy:
		return "Decision"
	}
	return firstItem(cmp.Or(lexicons[l].relations[t], english.relations[t]))
}

// InPart returns the usual words for "in part".
func (l Language) InPart() string { return firstItem(cmp.Or(lexicons[l].inPart, english.inPart)) }

// FieldName returns the usual name of a field, or "" if its key serves as the name.
func (l Language) FieldName(key Key) string {
	if key != StatusKey && key != DateKey && key != OwnerKey {
		return ""
	}
	return firstItem(lexicons[l].fields[key])
}

// LanguageOfField returns the language of a field's name. It is English for one that is not known.
func LanguageOfField(name string) Language {
	for language, words := range lexicons {
		for _, list := range words.fields {
			if slices.ContainsFunc(items(list), func(known string) bool { return fold(known) == fold(name) }) {
				return Language(language)
			}
		}
	}
	return English
}
