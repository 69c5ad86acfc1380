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
	// Casual is set when the globs were picked out of prose, where "iOS/Android" is no mistake.
	Casual bool
	// Unclear is the part that could not be read. Such a claim covers no file, since a guess could be far too wide.
	Unclear string
	Span    source.Span
}

// parseClaims reads "`pattern` in `glob` except `glob`", or a list of them. Outside front matter the
// pattern must be a code span, since "Requires: Go 1.26" is prose.
func parseClaims(text string, f Field) (claims []Claim) {
	items, ok := claimItems(text, f)
	if !ok && f.Key == ForbidsKey {
		return []Claim{{Key: f.Key, Span: f.Value, Unclear: f.Text}}
	}
	for _, item := range items {
		claim := Claim{Key: f.Key, Span: f.Value}
		if at := strings.Index(f.Value.In(text), item); at >= 0 {
			claim.Span = source.Range(at, at+len(item)).Shift(f.Value.Start)
		}
		if f.Syntax == InCell || f.Syntax == InTable {
			item = strings.ReplaceAll(item, `\|`, "|")
		}
		for _, claim.Pattern = range claim.read(item, f.Syntax == InHeader) {
			claims = append(claims, claim)
		}
	}
	return claims
}

// bareClaim splits a claim with no backticks before the first "in" that a path follows, or else before one that ends it.
var bareClaim = []func() *regexp.Regexp{
	lazyRegexp(`(?i)^(.+?)(\s(?:in|under)\s+\S*[*/.].*)$`),
	lazyRegexp(`(?i)^(.+)(\sin\s+\S+(?:(?:,|\s+(?:and|or|except))\s+\S+)*)$`),
}

// read sets the scope of a claim, and returns a pattern for each claim that the text makes.
func (c *Claim) read(item string, inHeader bool) (patterns []string) {
	terms, _ := termsOf(item, nil)
	switch {
	case c.Key == AppliesToKey:
		c.Casual = terms == nil && !inHeader
		if c.readScope(item, inHeader); c.Globs == nil && c.Except == nil {
			return nil
		}
		return []string{""}
	case terms != nil && listJoint().MatchString(terms[0].lead):
		patterns, item = leadingPatterns(terms, c.Key)
		c.readScope(item, false)
		return patterns
	case !inHeader:
		// In "importing `x` in `y`" something is forbidden, but the words may mean more than the pattern.
		if c.Key == ForbidsKey && len(terms) > 1 && scopeJoint().MatchString(terms[1].lead) {
			c.Unclear = item
			return []string{""}
		}
		return nil
	}
	for _, form := range bareClaim {
		if m := form().FindStringSubmatch(item); m != nil {
			c.readScope(m[2], true)
			return m[1:2]
		}
	}
	if _, namesRecord := ParseRef(item); namesRecord && c.Key == RequiresKey {
		return nil // a dependency
	}
	return []string{item}
}

// leadingPatterns returns the patterns that open a claim, and the text after them.
func leadingPatterns(terms []term, key Key) (patterns []string, rest string) {
	either := false
	for _, t := range terms {
		if !listJoint().MatchString(t.lead) {
			break
		}
		patterns, rest, either = append(patterns, t.text), t.rest, either || strings.Contains(strings.ToLower(t.lead), "or")
	}
	if either && key == RequiresKey {
		patterns = []string{strings.Join(patterns, "|")}
	}
	return patterns, rest
}

// dropUnscoped takes a Requires with no scope for prose: "Requires: `docker`" does not mean in every file.
func (r *Record) dropUnscoped() {
	if !slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.Key == AppliesToKey && c.Globs != nil }) {
		r.Claims = slices.DeleteFunc(r.Claims, func(c Claim) bool {
			return c.Key == RequiresKey && c.Globs == nil && !strings.Contains(c.Unclear, "*")
		})
	}
}

var (
	lineBreak  = lazyRegexp(`(?i)\r\n|[\r\n]|<br ?/?>`)
	itemMarker = lazyRegexp(`^(?:[-*+]|\d+[.)])\s+`)
	opensScope = lazyRegexp(`(?i)^(?:in|under|except|excluding|not|but)\b`)
)

// claimItems splits a field into its claims. It fails on YAML that is neither a text nor a list of texts.
func claimItems(text string, f Field) (items []string, ok bool) {
	if f.Syntax == InHeader {
		return yamlItems(text, f)
	}
	listsScope := false // the item ended in "in:"
	for _, line := range lineBreak().Split(f.Text, -1) {
		line = strings.TrimSpace(line)
		marker := itemMarker().FindString(line)
		line = line[len(marker):]
		opens := marker != "" || f.Syntax == InCell || f.Syntax == InTable
		if n := len(items) - 1; n >= 0 && (!opens || opensScope().MatchString(line) || listsScope && strings.Count(line, "`") <= 2) {
			items[n] += " " + line
		} else {
			items, listsScope = append(items, line), false
		}
		listsScope = listsScope || strings.HasSuffix(line, ":")
	}
	return items, true
}

func yamlItems(text string, f Field) (items []string, ok bool) {
	var entry map[string]yaml.Node
	if yaml.Unmarshal([]byte(f.Lines.In(text)), &entry) != nil {
		return []string{f.Text}, true
	}
	for _, value := range entry {
		for _, node := range append(value.Content, &value) {
			if node.Kind == yaml.MappingNode {
				return nil, false
			}
			if node.Kind == yaml.ScalarNode && !strings.EqualFold(node.Value, "none") {
				items = append(items, strings.FieldsFunc(node.Value, func(r rune) bool { return r == '\n' })...)
			}
		}
	}
	return items, true
}
