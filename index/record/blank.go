package record

import (
	"slices"
	"strings"

	"declog/index/lazy"
)

// Blank is the pattern of what stands for a number or a year that is yet to be filled in, in any letter case.
const Blank = `nnn+|xxx+|yyyy|aaaa`

var (
	blankWord   = lazy.Regexp(`\b(?:` + strings.ToUpper(Blank) + `)\b`)
	anyBlank    = lazy.Regexp(`(?:^|\PL)(?i:` + Blank + `)(?:\PL|(?i:mm)|$)`)
	blankLeader = lazy.Regexp(`^(?:[a-z]+[-_])?(?:` + Blank + `)(?:[-_m]|$)`)
)

// mayHaveBlank spares most text the patterns, since a blank has one letter three times.
func mayHaveBlank(text string) bool {
	for i := 2; i < len(text); i++ {
		if text[i] == text[i-1] && text[i] == text[i-2] && isLetter(text[i]) {
			return true
		}
	}
	return false
}

// hasBlank reports whether a text has a blank in capitals, as "ADR-NNNN" does.
func hasBlank(text string) bool { return mayHaveBlank(text) && blankWord().MatchString(text) }

// hasAnyBlank is hasBlank in any letter case, as for "yyyy-mm-dd".
func hasAnyBlank(text string) bool { return mayHaveBlank(text) && anyBlank().MatchString(text) }

var placeholder = lazy.Regexp(`(?i)^(?:[*_\s]*(?:\{.*\}|<[^@:]*>|\[(?:list|insert|your|name)\b[^\]]*\]|\?+|tb[dac]|todo|\.{3}|…)[*_.\s]*$|\W*(?:insert|fill in|your name)\b)`)

// IsPlaceholder reports whether a value is a template's prompt, or a note that the value is to come.
func IsPlaceholder(value string) bool {
	if len(value) >= 5 && !strings.ContainsAny(value, "{<[(?.… -/*_") {
		return false
	}
	start := strings.TrimLeft(value, "*_ ")
	plainWord := start != "" && isLetter(start[0]) && strings.IndexByte("fity", start[0]|0x20) < 0 // most values, which the pattern cannot match
	return !plainWord && placeholder().MatchString(value) || len(value) < maxKeyLength && hasAnyBlank(value)
}

var vacant = lazy.Regexp(`(?i)^[\s*_"'(\[]*(?:n/?a|none|null|nil|nothing|[-–—~]*)[\s*_"').\]]*$|^\(put `)

// IsVacant reports whether a value names nothing, so that writing over it loses nothing.
func IsVacant(value string) bool { return vacant().MatchString(value) || IsPlaceholder(value) }

// HasSubject reports whether a file whose number is blank is named for its title, as a draft is and a template is not.
func HasSubject(base, title string) bool {
	name := strings.ToLower(Stem(base))
	words, titled := Words(name[len(blankLeader().FindString(name)):]), Words(strings.ToLower(title))
	isGeneric := func(word string) bool {
		return slices.Contains(templateWords, word) || word == "title" || word == "name" || word == "feature"
	}
	return blankLeader().MatchString(name) && !IsPlaceholder(title) && !slices.ContainsFunc(words, isGeneric) &&
		slices.ContainsFunc(words, func(word string) bool { return len(word) > len("adr") && slices.Contains(titled, word) })
}
