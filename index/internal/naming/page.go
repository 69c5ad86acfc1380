package naming

import (
	"path"
	"slices"
	"strings"
)

// Stem returns a file name without its markdown extension.
func Stem(name string) string {
	if stem, ok := strings.CutSuffix(name, ".md"); ok && stem != "" {
		return stem
	}
	for _, ext := range [...]string{".md", ".mdx", ".markdown"} {
		if n := len(name) - len(ext); n > 0 && strings.EqualFold(name[n:], ext) {
			return name[:n]
		}
	}
	return name
}

var (
	folderPages = strings.Fields(`readme index _index`)
	mainPages   = strings.Fields(`adr rfc decision proposal record`)
	frontPages  = strings.Fields(`readme index toc summary contents indice índice inhalt sommaire sidebar home`)
	guideWords  = strings.Fields(`overview about introduction intro contributing agents claude glossary process guide guidelines howto how
		changelog license faq conventions principles list`)
	companionWords = strings.Fields(`notes appendix addendum annex attachment research review analysis evidence summary plan checklist
		diagram diagrams examples faq benchmark benchmarks results discussion`)
)

func lowerStem(name string) string { return strings.ToLower(Stem(Untranslated(name))) }

// SpeaksForFolder reports whether a page, such as a README, is known by the name of its folder.
func SpeaksForFolder(name string) bool {
	if len(name) > len("decision.zh-hans.markdown") { // as most names are
		return false
	}
	stem := lowerStem(name)
	return slices.Contains(folderPages, stem) || slices.Contains(mainPages, stem)
}

// IsMainPage reports whether a page is named as the record of its folder, as "proposal.md" is.
func IsMainPage(name string) bool { return slices.Contains(mainPages, lowerStem(name)) }

// IsRegister reports whether a page is named as the one list of a project's questions.
func IsRegister(name string) bool {
	if !strings.Contains(name, "uestion") && !strings.Contains(name, "UESTION") { // as most names do not
		return false
	}
	words := slices.DeleteFunc(ownWords(lowerStem(name)), func(w string) bool { return w == "open" || w == "register" })
	return len(words) == 1 && strings.TrimSuffix(words[0], "s") == "question"
}

// IsFrontPage reports whether a page is named as the index of its folder, perhaps after a number.
func IsFrontPage(file string) bool {
	stem := lowerStem(path.Base(file))
	isOnlyWord := func(word string) bool {
		return strings.Contains(stem, word) && slices.Equal(ownWords(stem), []string{word})
	}
	return slices.ContainsFunc(frontPages, isOnlyWord) || !strings.ContainsAny(stem, "0123456789") && stem == strings.ToLower(path.Base(path.Dir(file)))
}

// IsGuide reports whether a page is named as one that explains a log.
func IsGuide(name string) bool {
	words := ownWords(lowerStem(name))
	return len(words) == 0 || slices.Contains(guideWords, words[0]) && (len(words) == 1 || words[0] == "how" || words[0] == "about")
}

// ownWords returns the words of a name, less those that only say that it is in a log.
func ownWords(stem string) []string {
	return slices.DeleteFunc(Words(stem), func(w string) bool {
		return slices.Contains(logWords, w) || w == "table" || w == "of" || w == "record" || w == "records" || w == "log" || w == "architecture"
	})
}

// IsCompanion reports whether a name ends as that of a note on a record does.
func IsCompanion(name string) bool {
	words := Words(lowerStem(name))
	return len(words) > 0 && slices.Contains(companionWords, words[len(words)-1])
}

// locales leaves out the codes that are also common words or endings, such as "id" and "cs".
var locales = strings.Fields(`en de es fr pt it nl pl ru zh ja ko cn jp kr tr uk vi sv ar`)

// isLocale reports whether a word names a language, as "nl" and "zh-CN" do.
func isLocale(word string) bool {
	if len(word) < 2 || len(word) > 2 && word[2] != '-' && word[2] != '_' {
		return false
	}
	language, region, hasRegion := strings.Cut(strings.ReplaceAll(strings.ToLower(word), "_", "-"), "-")
	return slices.Contains(locales, language) && (!hasRegion || len(region) == 2 || region == "hans" || region == "hant")
}

// Untranslated returns the path that a translation such as "a.nl.md" or "a_zh-CN.md" would be made from.
// It returns any other path as it is.
func Untranslated(file string) string {
	stem := Stem(file)
	for i := max(1, len(stem)-len(".zh-hans")); i < len(stem)-2 && len(stem) < len(file); i++ {
		if (stem[i] == '.' || stem[i] == '_' || stem[i] == '-') && isLocale(stem[i+1:]) {
			return stem[:i] + file[len(stem):]
		}
	}
	return file
}

var copyFolders = strings.Fields(`versioned_docs i18n translations translated locales locale backup backups generated site public static`)

// SuggestsCopy reports whether a path leads through a folder in which tools and translators keep copies.
func SuggestsCopy(file string) bool {
	for part := range strings.SplitSeq(file, "/") {
		if part != "." && (part[0] == '.' || part[0] == '_') || part != "en" && isLocale(part) || slices.Contains(copyFolders, part) {
			return true
		}
	}
	return false
}
