// Package naming tells what the names of files and folders say of their contents.
package naming

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Hint is how strongly a name suggests a log.
type Hint int8

// The degrees of a hint.
const (
	Against Hint = iota - 1 // it names something that only looks like a log, such as a blog
	None
	Weak   // "architecture"
	Strong // "routing-decisions"
	Exact  // "decisions"
)

var (
	logWords = strings.Fields(`decision decisions adr adrs madr madrs rfc rfcs rfd rfds decisionlog decisionrecords
		entscheidungen architekturentscheidungen decisiones décisions decisões decisoes decisioni besluiten beslissingen decyzje решения
		决策 決策 决策记录 決策紀錄 架构决策 意思決定 決定事項 결정 의사결정`)
	// qualifiers say which decisions a log holds without changing the subject.
	qualifiers = strings.Fields(`architecture architectural arch design technical tech key project product engineering implementation
		log logs record records register registry archive history journal index md and of de any arquitectura arquitetura técnicas tecnicas`)
	proposalWords = strings.Fields(`proposals enhancements`)
	weakWords     = strings.Fields(`arch architecture text governance proposal questions rejected`)
	lookalikes    = strings.Fields(`blog blogs posts news minutes meetings meeting runbooks playbooks tasks tickets issues bugs stories backlog
		plans specs phases tutorial tutorials lessons chapters incidents postmortems retrospectives sprints skills prompts`)
)

// Of returns the hint of one name.
func Of(name string) Hint {
	words := Words(strings.ToLower(camelCase(Stem(Untranslated(name)))))
	subject := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(qualifiers, w) })
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(list, w) })
	}
	last := ""
	if len(subject) > 0 {
		last = subject[len(subject)-1]
	}
	switch isLogWord := func(w string) bool { return slices.Contains(logWords, w) }; {
	case isLogWord(last) && len(words) == 1 && Stem(name) != name && (len(last) <= len("rfcs") && last[0] < utf8.RuneSelf || last == "decision"):
		return Strong // adr.md is as often a guide to writing them
	case isLogWord(last) && (len(subject) == 1 || len(subject) == 2 && isLogWord(subject[0])):
		return Exact
	case isLogWord(last), slices.Contains(proposalWords, last):
		return Strong
	case has(weakWords), has(logWords):
		return Weak
	case has(lookalikes):
		return Against
	}
	return None
}

// camelCase parts the words of "DesignDecisions".
func camelCase(name string) string {
	for i := len(name) - 2; i > 0; i-- {
		if unicode.IsLower(rune(name[i-1])) && 'A' <= name[i] && name[i] <= 'Z' {
			name = name[:i] + " " + name[i:]
		}
	}
	return name
}

// Inherit returns the hint of a folder, given its own and its parent's. A log's subfolder may hold anything.
func Inherit(own, parent Hint) Hint {
	switch {
	case own >= Strong:
		return own
	case parent >= Strong && own == Against:
		return None
	case parent >= Strong:
		return Strong
	case parent == Against:
		return Against
	}
	return own
}

// OfFolder returns the hint of a folder, with what it inherits.
func OfFolder(dir string) Hint {
	if dir == "." || dir == "/" {
		return None
	}
	return Inherit(Of(path.Base(dir)), OfFolder(path.Dir(dir)))
}

// InLog reports whether a path, or a folder above it, is named as a log is.
func InLog(file string) bool {
	for ; file != "." && file != "/"; file = path.Dir(file) {
		if Of(path.Base(file)) >= Strong {
			return true
		}
	}
	return false
}

// InToolkit reports whether a path is among the instructions for an assistant, which often tell how to write records.
func InToolkit(file string) bool {
	for part := range strings.SplitSeq(file, "/") {
		if part == "skills" || part == "prompts" || file[0] == '.' && (part == "commands" || part == "agents" || part == "rules") {
			return true
		}
	}
	return false
}

// IsChangelog reports whether a file tells history, in which old decisions rightly appear.
func IsChangelog(file string) bool {
	words := Words(strings.ToLower(file))
	for _, word := range words {
		if slices.Contains([]string{"changelog", "changelogs", "changeset", "changes", "history", "news", "releases"}, word) {
			return true
		}
	}
	return strings.Contains(strings.Join(words, ""), "releasenotes")
}

// Words returns the runs of letters in s.
func Words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
}
