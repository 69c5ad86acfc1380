package record

import (
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/index/source"
)

// A Claim is something that a record asserts of the code.
type Claim struct {
	Key     Key    // AppliesToKey, ForbidsKey or RequiresKey
	Pattern string // RE2; empty for AppliesToKey
	Globs   []string
	Span    source.Span
}

var (
	claimSyntax = regexp.MustCompile("^(?:``\\s?(.+?)\\s?``|`([^`]+)`)(?:\\s+in\\s+(.+))?|^(.+)\\s+in\\s+(\\S*[*/.]\\S*(?:,\\s*\\S+)*)$")
	codeSpan    = regexp.MustCompile("`([^`]+)`")
)

// parseClaims reads "`pattern` in `glob`", or a list of them. Outside front matter the pattern must
// be a code span, since "Requires: Go 1.26" and "Applies to: all teams" are prose.
func parseClaims(text string, f Field) (claims []Claim) {
	for _, item := range claimItems(text, f) {
		claim := Claim{Key: f.Key, Span: f.Value}
		if at := strings.Index(f.Value.In(text), item); at >= 0 {
			claim.Span = source.Range(at, at+len(item)).Shift(f.Value.Start)
		}
		m := claimSyntax.FindStringSubmatch(item)
		switch {
		case f.Key == AppliesToKey:
			claim.Globs = globsIn(item, f.Syntax == InHeader)
		case m != nil && (m[4] == "" || f.Syntax == InHeader):
			claim.Pattern, claim.Globs = m[1]+m[2]+m[4], globsIn(m[3]+m[5], true)
		case f.Syntax == InHeader && f.Key == ForbidsKey:
			claim.Pattern = item
		}
		if claim.Pattern != "" || len(claim.Globs) > 0 {
			claims = append(claims, claim)
		}
	}
	return claims
}

func claimItems(text string, f Field) (items []string) {
	if f.Syntax != InHeader {
		for line := range strings.Lines(f.Text) {
			line = strings.TrimSpace(line)
			if item := strings.TrimLeft(line, "-*+"); strings.HasPrefix(item, " ") || len(items) == 0 {
				items = append(items, strings.TrimSpace(item))
			} else {
				items[len(items)-1] += " " + line
			}
		}
		return items
	}
	var entry map[string]yaml.Node
	if yaml.Unmarshal([]byte(f.Lines.In(text)), &entry) != nil {
		return []string{f.Text}
	}
	for _, value := range entry {
		for _, node := range append(value.Content, &value) {
			if node.Kind == yaml.ScalarNode && node.Value != "" && value.Kind != yaml.MappingNode {
				items = append(items, node.Value)
			}
		}
	}
	return items
}

// globsIn returns the code spans of s that are paths or, if s has none and bare is set, its words that are.
func globsIn(s string, bare bool) (globs []string) {
	var words []string
	for _, m := range codeSpan.FindAllStringSubmatch(s, -1) {
		words = append(words, m[1])
	}
	if words == nil && bare {
		words = strings.Fields(strings.ReplaceAll(s, ", ", " "))
	}
	for _, word := range words {
		if strings.ContainsAny(word, "*/.") || len(words) == 1 && bare && isUpper(word[0]) && strings.HasSuffix(word, "file") {
			globs = append(globs, strings.TrimPrefix(strings.TrimPrefix(word, "./"), "/"))
		}
	}
	return globs
}
