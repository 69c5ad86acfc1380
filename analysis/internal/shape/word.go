package shape

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index"
	"declog/index/record"
)

// learnWords takes in the statuses of a series' peers, newest first.
func (sh *Shape) learnWords(statuses []record.Status) {
	exact := map[record.Meaning][]string{}
	for _, status := range slices.Backward(statuses) {
		if status.Meaning != "" && !status.Partial || sh.caseModel == "" {
			sh.Language, sh.caseModel = status.Language, status.Word
		}
	}
	for _, status := range statuses {
		if status.Meaning != "" && !status.Partial && status.IsExact() {
			exact[status.Meaning] = append(exact[status.Meaning], status.Word)
		}
	}
	sh.words = map[record.Meaning]string{}
	for meaning, words := range exact {
		sh.words[meaning], _ = commonest(words)
	}
	if !slices.ContainsFunc(statuses, func(status record.Status) bool { return status.Meaning != "" }) && sh.Recent != nil {
		for _, sample := range sh.read(sh.Recent[:1]) {
			for _, part := range sample.Parts {
				sh.Language = cmp.Or(sh.Language, record.LanguageOfField(part.Name.In(sample.Doc.Text)))
			}
		}
	}
}

// Word returns the log's word for a meaning, in the letter case of its statuses.
func (sh *Shape) Word(meaning record.Meaning) string {
	if own := sh.s.Config().For(sh.Series.Dir).Vocabulary.Configured(meaning); own != "" && sh.words[meaning] == "" {
		return CaseLike(own, cmp.Or(sh.caseModel, own))
	}
	if sh.caseModel == "" && sh.Recent == nil && sh.Form.OwnsFile() { // it starts with front matter
		return string(meaning)
	}
	if _, inHeader := sh.Field(sh.Form, func(f record.Field) bool { return f.Syntax == record.InHeader && isOwn(f.Key) }); inHeader && sh.caseModel == "" {
		return string(meaning)
	}
	return cmp.Or(sh.words[meaning], CaseLike(sh.Language.Word(meaning), sh.caseModel))
}

// GivesStatuses reports whether any record of the log does.
func (sh *Shape) GivesStatuses() bool { return sh.caseModel != "" }

// Uses reports whether some record has a status with just this meaning.
func (sh *Shape) Uses(meaning record.Meaning) bool { return sh.words[meaning] != "" }

// LanguageOf returns the language of a record's status, or else that of its series.
func LanguageOf(s index.Snapshot, r *index.Record) record.Language {
	if r.Status.Meaning != "" {
		return r.Status.Language
	}
	return Of(s, r.Series).Language
}

// CaseLike returns a word in the letter case of another.
func CaseLike(word, like string) string {
	switch {
	case like == strings.ToLower(like) && like != "":
		return strings.ToLower(word)
	case like == strings.ToUpper(like) && len(like) > 3:
		return strings.ToUpper(word)
	}
	return Capital(strings.ToLower(word))
}

// Capital returns text with its first letter in upper case.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
