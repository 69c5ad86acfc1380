package layout

import (
	"path"
	"slices"
	"strings"

	"declog/index/record"
)

// A hint is how strongly a name suggests a log.
type hint uint8

const (
	none hint = iota
	weak
	strong
)

var (
	logWords = []string{
		"decision", "decisions", "adr", "adrs", "madr", "rfc", "rfcs", "decisionlog", "decisionrecords",
		"entscheidungen", "decisiones", "décisions", "decisões", "decisoes",
	}
	logSuffixes = []string{"record", "records", "log", "logs", "register", "archive"}
	weakWords   = []string{"arch", "architecture", "text", "governance", "proposals", "questions", "rejected"}
	// companions are folders that share a log with a sibling named for decisions.
	companions = []string{"questions", "open-questions", "rejected"}
)

func hintOf(name string) hint {
	words := record.Words(strings.ToLower(record.Stem(name)))
	if n := len(words); n > 1 && slices.Contains(logSuffixes, words[n-1]) {
		words = words[:n-1]
	}
	switch n := len(words); {
	case n > 0 && slices.Contains(logWords, words[n-1]):
		return strong
	case slices.ContainsFunc(words, func(w string) bool { return slices.Contains(weakWords, w) || slices.Contains(logWords, w) }):
		return weak
	}
	return none
}

// NamesLog reports whether a folder, or one above it, is named as a log is.
func NamesLog(dir string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		if hintOf(path.Base(dir)) == strong {
			return true
		}
	}
	return false
}

// IsChangelog reports whether a file tells history, in which old decisions rightly appear.
func IsChangelog(file string) bool {
	for _, word := range record.Words(strings.ToLower(file)) {
		if slices.Contains([]string{"changelog", "changelogs", "changeset", "changes", "history", "news", "releases"}, word) {
			return true
		}
	}
	return strings.Contains(strings.Join(record.Words(strings.ToLower(file)), ""), "releasenotes")
}
