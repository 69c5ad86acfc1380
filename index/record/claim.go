package record

import (
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/index/source"
)

// A Claim is something that a record asserts of the code.
type Claim struct {
	Key     Key    // AppliesToKey, ForbidsKey or RequiresKey
	Pattern string // RE2; empty for AppliesToKey
	Globs   []string
	Except  []string // globs
	// Unclear is the part that could not be read. Such a claim covers no file, since a guess could be far too wide.
	Unclear string
	Span    source.Span
}

// IsPathLike reports whether a word can only be meant as a path or a glob, as "lib" need not be.
func IsPathLike(word string) bool { return strings.ContainsAny(word, "*/.") }

// parseClaims reads "`pattern` in `glob` except `glob`", or a list of them. Outside front matter the
// pattern must be a code span, since "Requires: Go 1.26" and "Applies to: all teams" are prose.
func parseClaims(text string, f Field) (claims []Claim) {
	for _, item := range claimItems(text, f) {
		claim := Claim{Key: f.Key, Span: f.Value}
		if at := strings.Index(f.Value.In(text), item); at >= 0 {
			claim.Span = source.Range(at, at+len(item)).Shift(f.Value.Start)
		}
		var patterns []string
		switch terms := termsOf(item); {
		case f.Key == AppliesToKey:
			claim.readScope(scopeTerms(item, f.Syntax == InHeader))
			if len(claim.Globs) > 0 {
				claims = append(claims, claim)
			}
		case len(terms) > 0 && terms[0].lead == "":
			patterns, item = leadingPatterns(terms, f.Key)
			claim.readTail(item)
		case f.Syntax == InHeader:
			if m := bareClaim.FindStringSubmatch(item); m != nil {
				item = m[1]
				claim.readTail(m[2])
			}
			if ref, isRef := ParseRef(item); f.Key == ForbidsKey || len(claim.Globs) > 0 || !isRef || ref.ID.Prefix == "" && ref.Stem == "" {
				patterns = []string{item} // but "requires: ADR-3" is a dependency
			}
		}
		for _, claim.Pattern = range patterns {
			claims = append(claims, claim)
		}
	}
	return claims
}

// A term is a code span, or a word that stands for one, with the text on either side.
type term struct{ lead, text, rest string }

var (
	codeSpan  = regexp.MustCompile("``\\s?(.+?)\\s?``|`([^`]+)`")
	bareClaim = regexp.MustCompile(`(?i)^(.+?)(\s+in\s+(?:\S*[*/.]\S*|[A-Z]\w*file)(?:(?:,|\s+(?:and|or|except))\s*\S+)*)$`)

	listJoint   = regexp.MustCompile(`(?i)^[\s,]*(?:(?:and|or|nor)\s*)?$`)
	scopeJoint  = regexp.MustCompile(`(?i)^[\s,(]*(?:\pL+\s+)?(?:in|under|within|inside|across)(?:\s+(?:the|all|any|every)|\s+(?:\pL+\s+){0,2}(?:matching|under|in))?\s`)
	exceptJoint = regexp.MustCompile(`(?i)^[\s,;(]*(?:except|excluding|outside|other than|(?:but\s+)?not)(?:\s+(?:in|under|for|of))?\s`)
)

func termsOf(s string) (terms []term) {
	end := 0
	for _, m := range codeSpan.FindAllStringSubmatchIndex(s, -1) {
		terms = append(terms, term{s[end:m[0]], s[max(m[2], m[4]):max(m[3], m[5])], s[m[1]:]})
		end = m[1]
	}
	return terms
}

// scopeTerms returns the code spans of s or, if it has none and bare is set, its words that may be paths.
func scopeTerms(s string, bare bool) []term {
	terms := termsOf(s)
	if terms != nil || !bare {
		return terms
	}
	words, lead := strings.Fields(strings.ReplaceAll(s, ", ", " ")), ""
	for _, word := range words {
		if IsPathLike(word) || len(words) == 1 {
			terms, lead = append(terms, term{lead: lead, text: word}), ""
		} else {
			lead += word + " "
		}
	}
	return terms
}

// leadingPatterns returns the patterns that open a claim, and the text after them.
func leadingPatterns(terms []term, key Key) (patterns []string, rest string) {
	either := false
	for _, t := range terms {
		if !listJoint.MatchString(t.lead) {
			break
		}
		patterns, rest, either = append(patterns, t.text), t.rest, either || strings.Contains(strings.ToLower(t.lead), "or")
	}
	if either && key == RequiresKey {
		patterns = []string{strings.Join(patterns, "|")}
	}
	return patterns, rest
}

// readTail reads what follows a claim's patterns: its scope, or a remark.
func (c *Claim) readTail(tail string) {
	if exceptJoint.MatchString(tail) {
		if c.readScope(scopeTerms(tail, true)); len(c.Except) == 0 {
			c.Unclear = strings.TrimSpace(tail)
		}
	} else if joint := scopeJoint.FindString(tail); joint != "" {
		terms := scopeTerms(tail[len(joint):], true)
		if len(terms) > 0 && terms[0].lead == "" && (strings.Contains(tail, "`") || IsPathLike(terms[0].text) || strings.HasSuffix(tail, "file")) {
			c.readScope(terms)
		} else {
			c.Unclear = strings.TrimSpace(tail)
		}
	} else {
		c.readRemark(termsOf(tail))
	}
}

// readScope reads a list of globs, and then one of exceptions.
func (c *Claim) readScope(terms []term) {
	list := &c.Globs
	for i, t := range terms {
		if exceptJoint.MatchString(t.lead) {
			list = &c.Except
		} else if i > 0 && !listJoint.MatchString(t.lead) && (c.Key != AppliesToKey || !IsPathLike(t.text)) {
			c.readRemark(terms[i:])
			return
		}
		*list = append(*list, strings.TrimPrefix(strings.TrimPrefix(t.text, "./"), "/"))
	}
}

// readRemark passes over prose such as "; use `pgx`", unless it has a glob that may be meant as scope.
func (c *Claim) readRemark(terms []term) {
	for _, t := range terms {
		if c.Key != AppliesToKey && (strings.Contains(t.text, "*") || strings.HasSuffix(t.text, "/")) {
			c.Unclear = strings.TrimSpace(t.lead) + " `" + t.text + "`"
			return
		}
	}
}

// dropUnscoped takes a Requires with no scope for prose: "Requires: `docker`" does not mean in every file.
func (r *Record) dropUnscoped() {
	if !slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.Key == AppliesToKey }) {
		r.Claims = slices.DeleteFunc(r.Claims, func(c Claim) bool {
			return c.Key == RequiresKey && len(c.Globs) == 0 && !strings.Contains(c.Unclear, "`")
		})
	}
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
