package markdown

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"declog/index/lazy"
)

// Slug returns GitHub's anchor for a heading's rendered text.
func Slug(text string) string {
	if !isASCII(text) {
		text = lower(text)
	}
	var buf [128]byte
	slug := buf[:0]
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '-' || r == '_':
			slug = append(slug, byte(r))
		case 'A' <= r && r <= 'Z':
			slug = append(slug, byte(r)|0x20)
		case r == ' ':
			slug = append(slug, '-')
		case r >= utf8.RuneSelf && unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic):
			slug = utf8.AppendRune(slug, r)
		}
	}
	return string(slug)
}

// lower is several times quicker where no letter depends on its neighbours, or becomes two.
func lower(text string) string {
	if !strings.Contains(text, "Σ") && !strings.Contains(text, "İ") {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func isASCII(text string) bool {
	var all byte
	for _, c := range []byte(text) {
		all |= c
	}
	return all < utf8.RuneSelf
}

// A slugger numbers repeated slugs as GitHub does.
type slugger map[string]int

func (s slugger) next(text string) string {
	base := Slug(text)
	slug := base
	for _, taken := s[slug]; taken; _, taken = s[slug] {
		s[base]++
		slug = base + "-" + strconv.Itoa(s[base])
	}
	s[slug] = 0
	return slug
}

// An Anchor is what a fragment can point at.
type Anchor struct {
	Name   string
	Offset int
}

// customID is {#id}, with its variants for kramdown and MDX.
var customID = lazy.Regexp(`\s*\{(?::|/\*)?\s*#([^\s}*]+)[^}]*\}$`)

// CustomID returns the id that the end of a heading gives it, or "".
func (d *Document) CustomID(h Heading) string {
	if written := h.TextSpan.In(d.Text); strings.HasSuffix(written, "}") {
		if m := customID().FindStringSubmatch(written); m != nil {
			return strings.Clone(m[1])
		}
	}
	return ""
}

// searchLimit is the number of anchors up to which a search beats a map.
const searchLimit = 12

func (d *Document) nameAnchors() {
	slices.SortFunc(d.TagIDs, func(a, b Anchor) int { return a.Offset - b.Offset })
	o, slugs := &d.Outline, make(slugger, len(d.Headings))
	o.otherIDs = slices.Clip(d.TagIDs)
	raw := d.HTMLHeadings
	nameRawBefore := func(offset int) {
		for ; len(raw) > 0 && raw[0].Span.Start < offset; raw = raw[1:] {
			raw[0].Slug = slugs.next(raw[0].Text)
			o.otherIDs = append(o.otherIDs, Anchor{raw[0].Slug, raw[0].Span.Start})
		}
	}
	for i := range o.Headings {
		h := &o.Headings[i]
		nameRawBefore(h.Span.Start)
		h.Slug = slugs.next(h.Text)
		if !strings.HasSuffix(h.Text, "}") {
			continue
		}
		if m := customID().FindStringSubmatch(h.Text); m != nil {
			h.Text = strings.TrimSuffix(h.Text, m[0])
			o.otherIDs = append(o.otherIDs, Anchor{lower(m[1]), h.Span.Start})
		}
	}
	nameRawBefore(len(d.Text))
	if n := len(o.Headings) + len(o.otherIDs); n > searchLimit {
		o.bySlug = make(map[string]int, n)
		for name, offset := range o.Anchors() {
			if _, taken := o.bySlug[name]; !taken {
				o.bySlug[name] = offset
			}
		}
	}
}

// Anchors yields the name and the offset of everything that a fragment can point at.
func (o *Outline) Anchors() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for i := range o.Headings {
			if !yield(o.Headings[i].Slug, o.Headings[i].Span.Start) {
				return
			}
		}
		for _, a := range o.otherIDs {
			if !yield(a.Name, a.Offset) {
				return
			}
		}
	}
}

// Anchor returns the offset that a link's Fragment points at.
func (o *Outline) Anchor(fragment string) (offset int, ok bool) {
	if o.bySlug != nil {
		offset, ok = o.bySlug[fragment]
		return offset, ok
	}
	for name, offset := range o.Anchors() {
		if name == fragment {
			return offset, true
		}
	}
	return 0, false
}
