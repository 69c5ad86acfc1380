package site

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"declog/index/internal/link"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// slugs is how a site names its headings. The zero value is GitHub's way.
type slugs struct {
	of     func(text string) string
	joint  string // before the number of a repeat, if not a hyphen
	second int    // the number of the first repeat, if not 1
	html   bool   // headings that are written as HTML are named too
	always string // an anchor that every page has
	vague  bool   // a plugin or a setting names them in its own way
}

var (
	// Smart punctuation, emoji and templates change a heading's text before it is named.
	rewritten   = lazy.Regexp(`--|\.\.\.|:\w+:|[{<]`)
	headingLine = lazy.Regexp(`(?m)^[ \t]*(?:(?:[-*+]|\d+\.) +)?#{1,6} +(.+)$`)
	attributeID = lazy.Regexp(`\{:?\s*(?:\.[\w-]+\s+)*#([^\s}]+)`)

	// Each of these starts with plain text or at the start, so a search does not try every letter.
	includeTag     = lazy.Regexp(`\{(?:[%!]-?\s*include|\{[#<%]\s*(?:include|read|import))`)
	includeComment = lazy.Regexp(`<!--\s*@include`)
	includeLine    = lazy.Regexp(`^(?:import .*\.mdx?["']|::: \w+\.\w)`)
)

func (s slugs) anchors(doc *markdown.Document) (anchors []link.Anchor) {
	headings, of, taken := doc.Headings, s.of, map[string]int{}
	if of == nil {
		of = markdown.Slug
	}
	if s.html {
		headings = append(headings[:len(headings):len(headings)], doc.HTMLHeadings...)
	}
	for _, h := range headings {
		a := link.Anchor{Name: doc.CustomID(h), Offset: h.Span.Start}
		if a.Name == "" {
			a.Name, a.Vague = of(h.Text), s.vague || strings.ContainsAny(h.Text, "-.:{<") && rewritten().MatchString(h.Text)
			if taken[a.Name]++; taken[a.Name] > 1 {
				a.Name += cmp.Or(s.joint, "-") + strconv.Itoa(taken[a.Name]-2+cmp.Or(s.second, 1))
			}
		}
		anchors = append(anchors, a)
	}
	for name, offset := range doc.TagIDs() {
		anchors = append(anchors, link.Anchor{Name: name, Offset: offset, Vague: true}) // its letter case is not kept
	}
	for prose := range doc.Prose(source.Range(0, len(doc.Text))) {
		if text := prose.In(doc.Text); strings.Contains(text, "{") {
			for _, m := range attributeID().FindAllStringSubmatchIndex(text, -1) {
				anchors = append(anchors, link.Anchor{Name: strings.Clone(text[m[2]:m[3]]), Offset: prose.Start + m[0]})
			}
		}
	}
	anchors = append(anchors, nestedHeadings(doc)...)
	if s.always != "" {
		anchors = append(anchors, link.Anchor{Name: s.always, Offset: doc.BodyStart, Vague: true})
	}
	return anchors
}

// nestedHeadings returns the headings that GitHub takes for HTML or for indented code, and that a site
// may well render: those in a component, an admonition or a tab.
func nestedHeadings(doc *markdown.Document) (anchors []link.Anchor) {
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
			anchors = append(anchors, link.Anchor{Name: strings.Clone(name), Offset: b.Span.Start + m[2], Vague: true})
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
