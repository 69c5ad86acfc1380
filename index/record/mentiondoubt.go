package record

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

// A Doubt is why something that is shaped like an id may not cite a record.
type Doubt uint8

// The doubts.
const (
	NoDoubt Doubt = iota
	OutsideComment
	InDirective
	InTestData
	OtherProject
	InternetRFC
	OtherLog
)

func (d Doubt) String() string {
	return [...]string{
		OutsideComment: "is not in a comment", InDirective: "may be the code of a linter's rule", InTestData: "is in test data",
		OtherProject: "may be another project's", InternetRFC: "may be an Internet RFC", OtherLog: "is nearer to another log",
	}[d]
}

var directive = lazy.Regexp(`(?i)\b(?:noqa|nolint|pylint|pydocstyle|flake8|ruff|eslint|noinspection|(?:ignore|disable|select)\s*[:=])`)

var testFolders = strings.Fields("fixture testdata test-data test_data golden snapshot /test/data/ /tests/data/ /test/cases/ /tests/cases/ /test/resources/ /tests/resources/")

// IsTestData reports whether a path is in a folder of inputs to tests, whose ids and paths are samples.
func IsTestData(file string) bool {
	dir, _ := path.Split("/" + strings.ToLower(file))
	return slices.ContainsFunc(testFolders, func(name string) bool { return strings.Contains(dir, name) })
}

// CodeMentions is FindMentions for the whole of a source file, where only a comment or an annotation can cite a record.
func CodeMentions(file, text string) []Mention {
	found := slices.Clone(FindMentions(text, source.Range(0, len(text))))
	if len(found) == 0 {
		return nil
	}
	comments, sample := source.Comments(file, text), IsTestData(file)
	for i := range found {
		m := &found[i]
		for len(comments) > 0 && comments[0].End <= m.Span.Start {
			comments = comments[1:]
		}
		switch unjoined := m.Span.Len() == len(m.ID.Prefix)+m.Digits; {
		case !m.Annotation && (len(comments) == 0 || !comments[0].Has(m.Span.Start)):
			m.Doubt = OutsideComment
		case sample:
			m.Doubt = InTestData
		case unjoined && !m.Annotation && directive().MatchString(text[max(comments[0].Start, m.Span.Start-maxLead):m.Span.Start]):
			m.Doubt = InDirective
		}
	}
	return found
}

// maxLead is how many bytes before an id are read for what they say of it.
const maxLead = 80

// doubtOf returns what the words around a mention say against it. earlier are the mentions before it.
func doubtOf(text string, m Mention, earlier []Mention) Doubt {
	if n := len(earlier) - 1; n >= 0 && earlier[n].Doubt == OtherProject && earlier[n].Span.Len() == m.Span.Len() &&
		slices.Contains([]string{", ", " and ", ", and ", " or ", "/"}, text[earlier[n].Span.End:m.Span.Start]) {
		return OtherProject
	}
	if m.MayBeInternetRFC() && !strings.ContainsAny(m.Span.In(text), "-#") {
		return InternetRFC
	}
	lead := text[max(0, m.Span.Start-maxLead):m.Span.Start]
	if endsInName(lead[strings.LastIndexAny(lead, "\r\n")+1:]) {
		return OtherProject
	}
	return NoDoubt
}

// IsInternetNumber reports whether an RFC's number is too high for most logs, and so likely the Internet's.
func IsInternetNumber(number int) bool { return number >= 500 }

// MayBeInternetRFC reports whether a mention is written as "RFC 7519" is, and not as "RFC 0519".
func (m Mention) MayBeInternetRFC() bool {
	return m.ID.Prefix == "RFC" && IsInternetNumber(m.ID.Number) && len(strconv.Itoa(m.ID.Number)) == m.Digits
}

var openEnd = lazy.Regexp(`(?i)^(?:\+\B| (?:onwards?|and (?:later|up|above|beyond))\b)`)

// OpenEnd returns what makes a mention the start of an open range, as in "ADR-8+" or "ADR-8 onwards", or "".
func (m Mention) OpenEnd(text string) string { return openEnd().FindString(text[m.Span.End:]) }

// leadWords may stand before an id, in capitals too, and name no project.
var leadWords = strings.Fields(`a accepted adr adrs after also amended amends an and as at before both bug by cf decision decisions deprecated earlier entscheidung
	existing fixme for from hack implements important in it its later n.b nb new no not note of old on only open or our per previous proposed question rationale re ref
	rejected related replaces resolved resolves rfc rfcs see since superseded supersedes that the this to todo under update via vs warning why with xxx`)

var (
	endsInPointer = lazy.Regexp(`(?i)\b(?:see|per|cf\.?|in|from|under|via)(?: also)? $`)
	inRepository  = lazy.Regexp("^ (?:in|of|from|at) `?(?:github\\.com/)?([\\w-]+)/[\\w.-]*\\w")
)

// ownerAfter returns the "acme" of "ADR-2 in acme/billing", given what follows the id.
func ownerAfter(rest string) string {
	rest = rest[:min(len(rest), maxLead)]
	if !strings.HasPrefix(rest, " ") || !strings.Contains(rest, "/") {
		return ""
	}
	if m := inRepository().FindStringSubmatch(rest); m != nil {
		return strings.Clone(m[1])
	}
	return ""
}

// endsInName reports whether the start of a line ends in what may be a project's name, as "Cosmos SDK " and "Backstage's " do.
func endsInName(lead string) bool {
	lead, spaced := strings.CutSuffix(lead, " ")
	bare := strings.TrimSuffix(strings.TrimSuffix(lead, "'s"), "’s")
	start := len(bare)
	for start > 0 && isLetter(bare[start-1]) {
		start--
	}
	word, before := bare[start:], bare[:start]
	switch {
	case !spaced || len(word) < 2:
		return false
	case !isUpper(word[0]):
		// In "see billing ADR-2" the word can be no verb.
		return word == "upstream" || word == "their" || word == "external" || !slices.Contains(leadWords, word) && endsInPointer().MatchString(before[max(len(before)-len(" under also "), 0):])
	case slices.Contains(leadWords, strings.ToLower(word)):
		return false
	}
	// One capital shows nothing at the start of a sentence, or in a heading.
	n := len(before)
	midSentence := n > 1 && before[n-1] == ' ' && (isLetter(before[n-2]) || before[n-2] == ',') && !strings.HasPrefix(before, "##")
	return midSentence || len(bare) < len(lead) || word[1:] != strings.ToLower(word[1:])
}
