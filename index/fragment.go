package index

import (
	"strings"

	"declog/index/internal/link"
	"declog/index/lazy"
	"declog/index/markdown"
)

// Fragment returns the anchor that a link points at, by GitHub's name for it, which a site's may differ from.
func (s Snapshot) Fragment(l *markdown.Link) string {
	if l.Fragment == "" || s.isPath(l) && !s.UsesWikiLinks(l.From()) {
		return l.Fragment
	}
	if page := s.Page(s.Follow(l)); page != nil {
		anchor, _ := s.FragmentIn(page, l)
		return anchor
	}
	return l.Fragment
}

// FragmentIn is Fragment for the link as if it led to a page. ok is false if the fragment is dead there.
// On a site or in a wiki, a heading's words are enough, however they are joined.
func (s Snapshot) FragmentIn(page *File, l *markdown.Link) (anchor string, ok bool) {
	same, onGitHub := s.Anchor(page, l.Fragment)
	inWiki := l.Notation == markdown.WikiName || !onGitHub && s.UsesWikiLinks(l.From())
	if !inWiki && len(s.state.dialects) <= 1 {
		return l.Fragment, onGitHub
	}
	if onGitHub {
		if lead, _ := s.route(l); inWiki || !lead.Routed {
			return l.Fragment, true
		}
	}
	s.note(aboutAnchors, page.Path, "", 0)
	from, written := s.pageAt(l.From()), link.Decode(strings.TrimPrefix(l.FragmentPart(), "#"))
	offset, ok, maybe := page.page.Find(from, written, true)
	if !ok && !onGitHub {
		offset, ok, _ = page.page.Find(from, written, false)
	}
	if !ok && !onGitHub && (inWiki || page.page.SharesSite(from)) {
		offset, ok = headingWithWords(page, l.Fragment)
	}
	if ok && (!onGitHub || same != offset) {
		for name, at := range page.Anchors() {
			if at == offset {
				return name, true
			}
		}
	}
	isBlock := inWiki && strings.HasPrefix(l.Fragment, "^")
	return l.Fragment, ok || onGitHub || maybe || isBlock
}

// ornament matches what some generators leave out of a heading's anchor: its number, an :emoji: or a template.
var ornament = lazy.Regexp(`^[\d.]+ |:\w+:|\{.*\}`)

func headingWithWords(page *File, fragment string) (offset int, ok bool) {
	for _, h := range page.Headings {
		if link.SameWords(h.Slug, fragment) || link.SameWords(ornament().ReplaceAllString(h.Text, ""), fragment) {
			return h.Span.Start, true
		}
	}
	return 0, false
}
