package site

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// slugs is how a site names its headings as a rule, and so how a fragment is written for it. The zero value is GitHub's way.
type slugs struct {
	of     func(text string) string
	joint  string // before the number of a repeat, if not a hyphen
	second int    // the number of the first repeat, if not 1
	always string // an anchor that every page has
}

var (
	headingLine = lazy.Regexp(`(?m)^[ \t]*(?:(?:[-*+]|\d+\.) +)?#{1,6} +(.+)$`)
	attributeID = lazy.Regexp(`\{:?\s*(?:\.[\w-]+\s+)*#([^\s}]+)`)

	// Each of these starts with plain text or at the start, so a search does not try every letter.
	includeTag     = lazy.Regexp(`\{(?:[%!]-?\s*include|\{[#<%]\s*(?:include|read|import))`)
	includeComment = lazy.Regexp(`<!--\s*@include`)
	includeLine    = lazy.Regexp(`^(?:import .*\.mdx?["']|::: \w+\.\w)`)
)

func (s slugs) anchors(doc *markdown.Document) (anchors []markdown.Anchor) {
	of, taken := s.of, map[string]int{"": 1} // a heading of which nothing is left is "_1" in MkDocs
	if of == nil {
		of = markdown.Slug
	}
	for _, h := range doc.Headings {
		a := markdown.Anchor{Name: doc.CustomID(h), Offset: h.Span.Start}
		if a.Name == "" {
			a.Name = of(h.Text)
			if taken[a.Name]++; taken[a.Name] > 1 {
				a.Name += cmp.Or(s.joint, "-") + strconv.Itoa(taken[a.Name]-2+cmp.Or(s.second, 1))
			}
		}
		anchors = append(anchors, a)
	}
	anchors = append(anchors, doc.TagIDs...)
	for prose := range doc.Prose(source.Range(0, len(doc.Text))) {
		if text := prose.In(doc.Text); strings.Contains(text, "{") {
			for _, m := range attributeID().FindAllStringSubmatchIndex(text, -1) {
				anchors = append(anchors, markdown.Anchor{Name: strings.Clone(text[m[2]:m[3]]), Offset: prose.Start + m[0]})
			}
		}
	}
	anchors = append(anchors, nestedHeadings(doc)...)
	if s.always != "" {
		anchors = append(anchors, markdown.Anchor{Name: s.always, Offset: doc.BodyStart})
	}
	return anchors
}

// nestedHeadings returns the headings that GitHub takes for HTML or for indented code, and that a site
// may well render: those in a component, an admonition or a tab.
func nestedHeadings(doc *markdown.Document) (anchors []markdown.Anchor) {
	for _, b := range doc.Blocks {
		text := b.Span.In(doc.Text)
		isIndented := b.Kind == markdown.Code && strings.HasPrefix(doc.Text[source.Line(doc.Text, b.Span.Start).Start:], "    ")
		if b.Kind != markdown.HTML && !isIndented || !strings.Contains(text, "# ") {
			continue
		}
		for _, m := range headingLine().FindAllStringSubmatchIndex(text, -1) {
			name := text[m[2]:m[3]]
			if id := attributeID().FindStringSubmatch(name); id != nil {
				name = id[1]
			}
			anchors = append(anchors, markdown.Anchor{Name: strings.Clone(name), Offset: b.Span.Start + m[2]})
		}
	}
	return anchors
}

// includes reports whether a page takes in another file's text.
func includes(doc *markdown.Document) bool {
	text := doc.Text
	for line := range strings.Lines(text) {
		if (strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "::: ")) && includeLine().MatchString(line) {
			return true
		}
	}
	return strings.Contains(text, "--8<--") || strings.Contains(text, "{") && includeTag().MatchString(text) ||
		strings.Contains(text, "@include") && includeComment().MatchString(text)
}

// hyphenate drops accents, and joins the words between separators with single hyphens, in lower case.
func hyphenate(text string, separates, drops func(rune) bool) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) && r < 0x370 || drops != nil && drops(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return strings.Join(strings.FieldsFunc(text, separates), "-")
}

func isAlphanumeric(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// pythonSlug is the slug of Python-Markdown's table of contents.
func pythonSlug(text string) string {
	separates := func(r rune) bool { return r == '-' || unicode.IsSpace(r) }
	return hyphenate(text, separates, func(r rune) bool { return !isAlphanumeric(r) && r != '_' && !separates(r) })
}

func vitepressSlug(text string) string {
	slug := hyphenate(text, func(r rune) bool {
		return r < unicode.MaxASCII && !isAlphanumeric(r) || unicode.IsSpace(r) || strings.ContainsRune("“”‘’", r)
	}, nil)
	if slug != "" && '0' <= slug[0] && slug[0] <= '9' {
		return "_" + slug
	}
	return slug
}

var spelledOut = strings.NewReplacer("&", " and ", "'", "", "’", "", "ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue", "ß", "ss")

func eleventySlug(text string) string {
	return hyphenate(spelledOut.Replace(text), func(r rune) bool { return !isAlphanumeric(r) }, nil)
}
