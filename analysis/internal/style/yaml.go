package style

import (
	"regexp"
	"strconv"
	"strings"

	"declog/index/record"
	"declog/index/source"
)

// yamlLike writes a value as another is written: in quotes, as a list, or bare.
func yamlLike(old string, key record.Key, value string) string {
	// Brackets around a status, a date or a title are a template's prompt.
	listable := key == record.OwnerKey || record.RelationType(key).Inverse() != ""
	switch {
	case strings.HasPrefix(old, `"`), strings.HasPrefix(old, "'"):
		return quote(value, old[0])
	case listable && strings.HasPrefix(old, "[") && !strings.Contains(old, "]("):
		return "[" + quote(value, '"') + "]"
	case listable && strings.HasPrefix(old, "- "):
		return "- " + Scalar(value)
	}
	return Scalar(value)
}

// headerValue writes what follows a key's colon, laid out as a sample field is.
func headerValue(text string, sample record.Field, value string) string {
	gap := " "
	if line := source.Line(text, sample.Value.Start); sample.Value.Len() > 0 && line.Start > sample.Name.Start {
		gap = "\n" + text[line.Start:sample.Value.Start]
	}
	return gap + yamlLike(sample.Value.In(text), sample.Key, value)
}

var needsQuotes = regexp.MustCompile("^[-?:,\\[\\]{}#&*!|>'\"%@`\\s]|: | #|[:\\s]$|(?i:^(?:true|false|yes|no|on|off|null|~)$)")

// Scalar returns a value as YAML, in quotes if it needs them.
func Scalar(value string) string {
	if needsQuotes.MatchString(value) {
		return quote(value, '"')
	}
	return value
}

func quote(value string, mark byte) string {
	if mark == '\'' {
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(value)
}
