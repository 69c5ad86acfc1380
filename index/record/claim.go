package record

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// A Claim is something that a record asserts of the code.
type Claim struct {
	Key     Key    // AppliesToKey, ForbidsKey or RequiresKey
	Pattern string // RE2; empty for AppliesToKey
	Globs   []string
	Except  []string // globs
	// Casual is set when the claim is written as prose, where "iOS/Android" is no mistake.
	Casual bool
	// Unclear is the part that could not be read. Such a claim covers no file, since a guess could be far too wide.
	Unclear string
	Span    source.Span
}

// parseClaims reads "`pattern` in `glob` except `glob`", or a list of them. Outside front matter the
// pattern must be a code span, since "Requires: Go 1.26" is prose.
func parseClaims(text string, f Field) (claims []Claim) {
	items, ok := claimItems(text, f)
	if !ok {
		return []Claim{{Key: f.Key, Span: f.Value, Unclear: f.Text}}
	}
	for _, item := range items {
		claim := Claim{Key: f.Key, Span: locate(text, f.Value, item)}
		if claim.Span.Len() == 0 {
			claim.Span = f.Value
		}
		if f.Syntax == InCell || f.Syntax == InTable {
			item = strings.ReplaceAll(item, `\|`, "|")
		}
		for _, claim.Pattern = range claim.read(unlink(item, f), f.Syntax == InHeader) {
			claims = append(claims, claim)
		}
	}
	return claims
}

// linkOrCode matches code spans too, so that a pattern such as `[a-z](x)` is not taken for a link.
var linkOrCode = lazy.Regexp("``.+?``|`[^`]+`|\\[((?:`[^`]+`|[^\\[\\]`])+)\\](?:\\([^()]*\\)|\\[[^\\[\\]]*\\])")

// unlink leaves only the text of an item's links. A bare pattern in front matter has none.
func unlink(item string, f Field) string {
	if f.Syntax == InHeader && !strings.Contains(item, "`") && !strings.Contains(item, "](http") {
		return item
	}
	return linkOrCode().ReplaceAllStringFunc(item, func(found string) string {
		return cmp.Or(linkOrCode().FindStringSubmatch(found)[1], found)
	})
}

// bareClaim splits a claim with no backticks before the first "in" that a path follows, or else before one that ends it.
var bareClaim = []func() *regexp.Regexp{
	lazy.Regexp(`(?i)^(.+?)(\s(?:in|under|except|excluding|outside)\s+\S*[*/.].*)$`),
	lazy.Regexp(`(?i)^(.+)(\sin\s+\S+(?:(?:,|\s+(?:and|or|except))\s+\S+)*)$`),
}

var (
	// With no backticks, "a, b" may be one pattern or two, and "a in production code" a pattern or a scope.
	bareList  = lazy.Regexp(`(?i)^[^\s(\[{]+(?:(?:,|,?\s+(?:and|or))\s+\S+)+$`)
	bareScope = lazy.Regexp(`(?i)\s(?:in|under|except|excluding|outside)\s`)

	namesPlace = lazy.Regexp("(?i)\\s(?:in|under)\\s+`?[^\\s`]*(?:\\*|/(?:`|$))")
	saysNone   = lazy.Regexp(`(?i)^\PL*(?:none|nothing|n/a)?\PL*$`)
	saysAll    = lazy.Regexp(`(?i)^\PL*(?:every(?:thing|where)|all|(?:(?:all|every|the|this|whole|entire|of)\s+)+(?:files?|code|codebase|repo|repository|project))\PL*$`)
)

// read sets the scope of a claim, and returns a pattern for each claim that the text makes.
func (c *Claim) read(item string, inHeader bool) (patterns []string) {
	terms, _ := termsOf(item, nil)
	switch {
	case c.Key == AppliesToKey:
		c.Casual = terms == nil && !inHeader
		c.readScope(item, inHeader && !saysAll().MatchString(item))
		if covered := beforeExceptions(item); c.Globs == nil && !saysAll().MatchString(covered) && !saysNone().MatchString(covered) {
			c.Unclear = strings.Trim(covered, " ,;*_")
		}
		return []string{""}
	case terms != nil && listJoint().MatchString(terms[0].lead):
		patterns, item = leadingPatterns(terms, c.Key)
		c.readScope(item, false)
		if c.Unclear == "" && c.Globs == nil && onlyWord().MatchString(item) {
			c.Unclear = strings.Trim(item, " ,;*_")
		}
		return patterns
	case !inHeader:
		// In "importing `x` in `y`" something is forbidden, but the words may mean more than the pattern.
		c.Casual = !namesPlace().MatchString(item) && !slices.ContainsFunc(terms, func(t term) bool { return endsWithIn().MatchString(t.lead) })
		if saysNone().MatchString(item) || IsPlaceholder(item) || c.Key == RequiresKey && !namesPlace().MatchString(item) {
			return nil
		}
		c.Unclear = item
		return []string{""}
	}
	pattern := item
	for _, form := range bareClaim {
		if m := form().FindStringSubmatch(item); m != nil {
			pattern = m[1]
			c.readScope(m[2], true)
			break
		}
	}
	if _, namesRecord := ParseRef(item); namesRecord && c.Key == RequiresKey && pattern == item {
		return nil // a dependency
	}
	if bareList().MatchString(pattern) || pattern == item && bareScope().MatchString(item) {
		c.Unclear = item
		return []string{""}
	}
	return []string{pattern}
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

// settleScopes holds the claims that have no scope of their own against the record's Applies to. Where
// that is unclear, so are they. Where there is none, "Requires: `docker`" is prose, and not a claim on every file.
func (r *Record) settleScopes() {
	scoped, unclear := false, ""
	for i := range r.Claims {
		if c := &r.Claims[i]; c.Key == AppliesToKey {
			scoped, unclear, c.Unclear = scoped || c.Globs != nil, cmp.Or(unclear, c.Unclear), ""
		}
	}
	r.Claims = slices.DeleteFunc(r.Claims, func(c Claim) bool {
		isProse := c.Key == RequiresKey && !scoped && !strings.ContainsAny(c.Unclear, "*/")
		return c.Globs == nil && (isProse || c.Key == AppliesToKey && c.Except == nil)
	})
	for i := range r.Claims {
		if c := &r.Claims[i]; c.Key != AppliesToKey && c.Globs == nil {
			c.Unclear = cmp.Or(c.Unclear, unclear)
		}
	}
}

var (
	lineBreak  = lazy.Regexp(`(?i)\r\n|[\r\n]|<br ?/?>`)
	itemMarker = lazy.Regexp(`^(?:[-*+]|\d+[.)])\s+`)
	opensScope = lazy.Regexp(`(?i)^(?:in|under|except|excluding|not|but)\b`)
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

// claimSection reads a section such as "## Forbids", with its subsections. blocks starts at its heading.
func (p *parser) claimSection(r *Record, f Field, blocks []markdown.Block) {
	text, level := p.doc.Text, p.doc.Headings[blocks[0].Heading].Level
	var claims, remarks []Claim
	for i := 1; i < len(blocks); i++ {
		b := blocks[i]
		if b.Kind == markdown.HeadingBlock && (p.doc.Headings[b.Heading].Level <= level || p.Key(p.doc.Headings[b.Heading].Text).IsClaim()) {
			break
		}
		for f.Value = b.Span; b.Depth > 0 && i+1 < len(blocks) && blocks[i+1].Depth > 0; i++ {
			f.Value.End = blocks[i+1].Span.End
		}
		f.Text, f.Lines.End = cleanValue(f.Value.In(text)), f.Value.End
		if b.Kind == markdown.Paragraph {
			for _, c := range parseClaims(text, f) {
				if b.Depth == 0 && c.Pattern == "" && c.Globs == nil && c.Except == nil {
					remarks = append(remarks, c)
				} else {
					claims = append(claims, c)
				}
			}
		} else if b.Kind != markdown.Rule && b.Kind != markdown.HTML && f.Key == ForbidsKey {
			remarks = append(remarks, Claim{Key: f.Key, Span: f.Value, Unclear: f.Text, Casual: b.Kind != markdown.Table})
		}
	}
	// Prose around the claims is passed over, unless it may be their scope, as "In the backend:" is.
	if i := slices.IndexFunc(remarks, func(c Claim) bool { return mayLimit(c.Unclear) }); i >= 0 {
		for j := range claims {
			if claims[j].Globs == nil || exceptWord().MatchString(remarks[i].Unclear) {
				claims[j].Unclear = remarks[i].Unclear
			}
		}
	}
	if claims == nil {
		claims = remarks[:min(len(remarks), 1)]
	}
	r.Fields, r.Claims = append(r.Fields, f), append(r.Claims, claims...)
}

// claimLine reads line n of the first block if it is a claim. Unlike other fields, one may stand under any heading.
func (p *parser) claimLine(r *Record, blocks []markdown.Block, n int) {
	text := p.doc.Text
	key, name, value := p.keyOn(blocks[0].Lines[n])
	if blocks[0].Quoted || !key.IsClaim() {
		return
	}
	f := Field{Key: key, Syntax: InLine, Name: name, Value: value}
	p.continueField(&f, blocks[0].Lines[n+1:], blocks)
	f.Text = cleanValue(f.Value.In(text))
	// Among the options that a record weighs, "Requires: `docker`" is prose whatever the record applies to.
	r.Claims = append(r.Claims, slices.DeleteFunc(parseClaims(text, f), func(c Claim) bool { return c.Key == RequiresKey && c.Globs == nil && c.Unclear == "" })...)
}
