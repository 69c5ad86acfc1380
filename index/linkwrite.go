package index

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index/internal/link"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Drafted returns a view that spells links for files as they are about to be.
// drafts returns the document that will be at a path, or nil if that stays as it is.
func (s Snapshot) Drafted(drafts func(file string) *markdown.Document) Snapshot {
	s.drafts = drafts
	return s
}

// coming returns a file's page and outline, which may be nil, as they are about to be.
func (s Snapshot) coming(file string) (*link.Page, *markdown.Outline) {
	if s.drafts != nil {
		if doc := s.drafts(file); doc != nil {
			return s.state.dialects.Page(file, doc), &doc.Outline
		}
	}
	if f := s.Page(file); f != nil && f.Path != file && s.drafts != nil && s.drafts(f.Path) != nil {
		return s.coming(f.Path)
	} else if f != nil {
		s.note(aboutAnchors, f.Path, "", 0)
		return s.pageAt(f.Path), &f.Outline
	}
	return s.pageAt(file), nil
}

// Spell is the inverse of Follow. It returns the destination by which a link in the file from leads
// to an anchor of another, or to that file if anchor is "". It is written as like is, which may be nil.
func (s Snapshot) Spell(from, to, anchor string, like *markdown.Link) string {
	written, fragment := s.spellRoute(from, to, like), s.SpellFragment(from, to, anchor, like)
	switch {
	case from == to && anchor != "" && (like == nil || like.PathPart() == "" || s.Follow(like) != from):
		return fragment
	case written == "" && like != nil && len(s.SitesOf(from)) > 0 && len(s.SitesOf(to)) > 0 && strings.HasPrefix(like.Target, "/") && s.Lead(like).Dead:
		return link.SpellPath(from, to, nil) + fragment // a path from the repository's root would stay dead on the site
	case written == "":
		return link.SpellPath(from, to, like) + fragment
	}
	return like.Rewritten(written, fragment)
}

// WriteLink returns a whole link with a text, to the destination that Spell gives. In a table, its bars must be escaped.
func (s Snapshot) WriteLink(text, from, to, anchor string, like *markdown.Link) string {
	dest := s.Spell(from, to, anchor, like)
	switch {
	case like == nil || like.Notation != markdown.WikiName:
		return "[" + text + "](" + dest + ")"
	case like.Text == "" || strings.ContainsAny(text, "[]|"):
		return "[[" + dest + "]]"
	case like.TextSpan.Start < like.Dest.Start:
		return "[[" + text + "|" + dest + "]]"
	}
	return "[[" + dest + "|" + text + "]]"
}

// spellRoute returns "" unless like is written in a dialect that can lead to the file.
func (s Snapshot) spellRoute(from, to string, like *markdown.Link) string {
	lead, ok := s.route(like)
	if !ok {
		return ""
	}
	if lead.Dead && like.Notation == markdown.URL && record.IsMarkdown(like.Literal()) {
		if exists, _ := s.Stat(path.Dir(lead.Path)); !exists { // it shows no manner to keep, and a relative path works everywhere
			return link.SpellPath(from, to, nil)
		}
	}
	fromPage, _ := s.coming(from)
	toPage, _ := s.coming(to)
	if toPage.Path != to {
		toPage = s.pageAt(to)
	}
	example := link.Example{Link: like, From: s.pageAt(like.From()), To: s.pageAt(lead.Path)}
	if s.IsRoute(like) && !lead.Found() {
		example.To = s.pageAt(lead.Path + ".md")
	}
	written := lead.dialect.Spell(fromPage, toPage, example)
	isNamesake := func(f *File) bool { return f.Path != to }
	if like.Notation == markdown.WikiName && written != like.PathPart() && slices.ContainsFunc(s.published(wikiDialect, link.WikiName(to)), isNamesake) && !strings.Contains(written, "/") {
		return path.Join(path.Dir(to), written)
	}
	return written
}

// withNames replaces the names of one path with those of another that is as deep.
func withNames(written, old, now string) string {
	olds, nows := strings.Split(record.Stem(old), "/"), strings.Split(record.Stem(now), "/")
	parts := strings.Split(written, "/")
	for i, part := range parts {
		for j := 0; j < len(olds) && len(olds) == len(nows); j++ {
			if rest, ok := strings.CutPrefix(part, markdown.EscapePath(olds[j])); ok && (rest == "" || rest[0] == '.') {
				parts[i] = markdown.EscapePath(nows[j]) + rest
			}
		}
	}
	return strings.Join(parts, "/")
}

// SpellFragment returns an anchor, with its #, as the site or the wiki of like names it.
func (s Snapshot) SpellFragment(from, to, anchor string, like *markdown.Link) string {
	isWiki := like != nil && like.Notation == markdown.WikiName
	if anchor == "" {
		return ""
	}
	// Obsidian's markdown links have the heading's text too: "#Read%20model".
	isText := like != nil && like.Notation == markdown.URL && s.UsesWikiLinks(from) && spellsHeading(like)
	if !isWiki && !isText && len(s.state.dialects) <= 1 {
		return "#" + anchor
	}
	fromPage, _ := s.coming(from)
	toPage, outline := s.coming(to)
	if outline == nil || !isWiki && !isText && s.isForGitHub(like) {
		return "#" + anchor
	}
	for _, h := range outline.Headings {
		if h.Slug != anchor {
			continue
		}
		text := strings.Join(strings.FieldsFunc(h.Text, func(r rune) bool { return strings.ContainsRune(" #|^[]", r) }), " ")
		switch {
		case isWiki:
			return "#" + text
		case isText:
			return "#" + markdown.EscapePath(text)
		}
		return "#" + cmp.Or(toPage.AnchorAt(fromPage, h.Span.Start), anchor)
	}
	return "#" + anchor
}

// spellsHeading reports whether a link's fragment is written as text, with a space or a capital, and not as a slug.
func spellsHeading(l *markdown.Link) bool {
	return strings.Contains(l.Fragment, " ") || strings.ContainsFunc(markdown.DecodeURL(l.FragmentPart()), unicode.IsUpper)
}

// isForGitHub reports whether a link has a fragment that works on GitHub and not on its site.
func (s Snapshot) isForGitHub(l *markdown.Link) bool {
	if l == nil || l.Fragment == "" {
		return false
	}
	page := s.Page(l.Literal())
	if page == nil {
		return false
	}
	_, onGitHub := s.Anchor(page, l.Fragment)
	_, onSite, _ := page.page.Find(s.pageAt(l.From()), l.Fragment, true)
	return onGitHub && !onSite
}

// Respell returns the edits after which a link, standing in the file from, leads to an anchor of another.
// They change only the part that must change.
func (s Snapshot) Respell(l *markdown.Link, from, to, anchor string) (edits []source.Edit) {
	written, ok := s.respellPath(l, from, to, anchor)
	if !ok {
		return []source.Edit{{Span: l.Dest, New: s.Spell(from, to, anchor, nil)}}
	}
	if written != l.PathPart() {
		edits = append(edits, source.Edit{Span: l.PathSpan(), New: written})
	}
	fragment := s.SpellFragment(from, to, anchor, l)
	if anchor != s.Fragment(l) || fragment != s.Drafted(nil).SpellFragment(l.From(), s.Follow(l), anchor, l) {
		edits = append(edits, source.Edit{Span: l.FragmentSpan(), New: fragment})
	}
	return edits
}

// respellPath returns the path that Respell writes. It fails if the link's template cannot lead to the file.
func (s Snapshot) respellPath(l *markdown.Link, from, to, anchor string) (written string, ok bool) {
	lead, _ := s.route(l)
	switch {
	case l.PathPart() == "" && from == to, from == l.From() && to == s.Follow(l):
		return l.PathPart(), true
	case lead.Routed && !lead.Found(): // nobody knows where it was meant to lead
		return l.PathPart(), true
	case lead.Routed:
		if written = s.spellRoute(from, to, l); written != "" || l.Notation != markdown.URL {
			return written, written != ""
		}
	case l.Notation != markdown.URL: // a template on no known site
		return withNames(l.PathPart(), l.Literal(), to), l.PathPart() != ""
	}
	if file, _ := markdown.Resolve(from, l.PathPart()); file == to {
		return l.PathPart(), true
	}
	if from != to || anchor == "" {
		if written = link.SpellPath(from, to, l); strings.HasSuffix(l.PathPart(), "/") && !record.IsMarkdown(to) {
			written += "/"
		}
	}
	return written, true
}

// linkSamples is how many files show a log's way of linking.
const linkSamples = 20

// UsualLink returns a link that is written as a new one from a file to a series should be, or nil for a plain path.
// It goes by the links to records in that file, or else in the newest files of the series.
func (s Snapshot) UsualLink(from string, series *Series) *markdown.Link {
	onSite, inWiki := len(s.SitesOf(from)) > 0, s.UsesWikiLinks(from)
	if !onSite && !inWiki {
		return nil
	}
	type manner struct {
		notation markdown.Notation
		routed   bool
	}
	var usual []*markdown.Link
	byManner := map[manner][]*markdown.Link{}
	count := func(f *File) {
		for i := range f.Links {
			l := &f.Links[i]
			if !l.Local() || l.Image || l.PathPart() == "" || s.Target(l) == nil {
				continue
			}
			if m := (manner{l.Notation, s.Lead(l).Routed}); m.notation == markdown.WikiName && inWiki || m.notation != markdown.WikiName && (onSite || !m.routed) {
				if byManner[m] = append(byManner[m], l); len(byManner[m]) > len(usual) {
					usual = byManner[m]
				}
			}
		}
	}
	if f := s.File(from); f != nil {
		count(f)
	}
	if usual == nil {
		seen := map[*File]bool{}
		for _, r := range slices.Backward(s.Members(series)) {
			if !seen[r.File] && len(seen) < linkSamples {
				seen[r.File] = true
				count(r.File)
			}
		}
	}
	if usual == nil {
		return nil
	}
	// One with an anchor that only GitHub has shows where the log is read.
	return usual[max(slices.IndexFunc(usual, s.isForGitHub), 0)]
}
