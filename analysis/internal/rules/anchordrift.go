package rules

import (
	"fmt"
	"slices"
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var anchorDrift = &Rule{
	Name: "anchor-drift", Severity: Error, Category: Mechanical, scope: anyLink,
	Summary: "A link's fragment is not among the headings of its target.",
	link: func(p *pass, l *markdown.Link) {
		if l.Fragment == "" {
			return
		}
		lead := p.Lead(l)
		page := p.Page(lead.Path)
		if page == nil || page.Garbled || !lead.Found() {
			return
		}
		if _, ok := p.FragmentIn(page, l); ok || builtInFragment().MatchString(l.Fragment) {
			return
		}
		where := page.Path
		if page == p.file {
			where = "this file"
		}
		f := Finding{ID: p.linkID(l), Message: fmt.Sprintf("%s is not a heading in %s", quote(l.FragmentPart()), where)}
		if !p.Partial() {
			p.mendAnchor(&f, l, page)
		}
		p.report(l.Dest, f)
	},
}

var builtInFragment = lazy.Regexp(`^(?:top|readme|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|fn(?:ref)?[-:].+|__(?:tabbed|codelineno)[-_].+)$`)

type heading struct {
	file *index.File
	slug string
}

func (p *pass) mendAnchor(f *Finding, l *markdown.Link, page *index.File) {
	candidates, doubt := p.likelyHeadings(l, page)
	if len(candidates) == 1 && !slices.Contains(p.titled(l, candidates[0].file), candidates[0].slug) {
		if named := p.namedInstead(l, candidates[0].file.Path, candidates[0].slug); named != nil {
			candidates, doubt = append(candidates, heading{named.File, named.Slug}), "the link's text names "+named.Label
		}
	}
	safe, several := doubt == "" && len(candidates) == 1, len(candidates) > 1
	p.Headings(page) // the choices depend on them, even when they are worked out later
	if len(candidates) == 0 && p.wantsChoices() {
		candidates = p.nearestHeadings(l.Fragment, page)
	}
	for i, c := range candidates[:min(len(candidates), maxChoices)] {
		if several && (i > 0 || doubt == "") {
			doubt = "another heading fits too"
		}
		f.Fixes = append(f.Fixes, p.pointAt(l, c.file.Path, c.slug, safe).doubting(doubt))
	}
	if !safe {
		f.Message += "; link to one that is, or unlink the text"
		f.Fixes = append(f.Fixes, p.lastResorts(l)...)
		return
	}
	f.Message += "; " + strings.Replace(f.Fixes[0].Title, "Link", "link", 1)
	offset, _ := candidates[0].file.Anchor(candidates[0].slug)
	f.Related = []Related{{candidates[0].file.Location(source.At(offset)), "the heading is here"}}
}

// likelyHeadings returns what a dead fragment may have meant, and any reason to doubt the first.
func (p *pass) likelyHeadings(l *markdown.Link, page *index.File) (candidates []heading, doubt string) {
	if byID, doubt := p.byRecordID(l, page); len(byID) > 0 {
		return byID, doubt
	}
	var respelled, near []heading
	for _, slug := range p.slugsLike(l.Fragment, page) {
		if respells(l.Fragment, slug) {
			respelled = append(respelled, heading{page, slug})
		} else {
			near = append(near, heading{page, slug})
		}
	}
	titled := p.titled(l, page)
	if respelled == nil {
		switch slug := p.slugLessCode(l.Fragment, page); {
		case slug != "" && (titled == nil || slices.Contains(titled, slug)):
			respelled = []heading{{page, slug}}
		case len(titled) == 1 && rewords(l.Fragment, titled[0]):
			respelled = []heading{{page, titled[0]}}
		}
	}
	if l.PathPart() == "" {
		for _, sibling := range p.Siblings(page, l.Fragment, maxChoices) {
			candidates = append(candidates, heading{sibling, l.Fragment})
		}
	}
	switch {
	case len(respelled) == 1 && mayBeMisspelled(respelled[0].slug, l):
		return respelled, "it may be the heading that is misspelled"
	case len(respelled) == 1 && (len(candidates) != 1 || slices.Contains(titled, respelled[0].slug)):
		return respelled, ""
	case len(respelled) > 0:
		return append(respelled, candidates...), ""
	case len(candidates) > 0 && len(near) > 0:
		return append(candidates, near...), "this file has a heading like it"
	case len(candidates) == 1 && p.quotesAnotherPage(candidates[0].file):
		return candidates, "that file lacks this one's other dead anchors"
	case len(near) > 0:
		return near, "its words differ"
	case len(candidates) == 0 && len(titled) == 1:
		return []heading{{page, titled[0]}}, "only the link's text names it"
	}
	return candidates, ""
}

// quotesAnotherPage reports whether a record has dead anchors of its own that a sibling record lacks too.
// Its links then came with text from somewhere else, and the sibling has one of them by chance.
func (p *pass) quotesAnotherPage(sibling *index.File) bool {
	return p.file.Whole() != nil && sibling.Whole() != nil && slices.ContainsFunc(p.file.Links, func(l markdown.Link) bool {
		if l.Fragment == "" || l.PathPart() != "" || builtInFragment().MatchString(l.Fragment) {
			return false
		}
		_, here := p.file.Anchor(l.Fragment)
		_, there := p.Anchor(sibling, l.Fragment)
		return !here && !there && p.slugsLike(l.Fragment, p.file) == nil
	})
}

const maxChoices = 3

// byRecordID returns the heading of the record whose id starts a link's fragment, and those of
// any other record that the link's text, or the rest of its fragment, names.
func (p *pass) byRecordID(l *markdown.Link, page *index.File) (candidates []heading, doubt string) {
	id, ok := record.FragmentID(l.Fragment)
	if !ok {
		return nil, ""
	}
	found, home := p.Lookup(page, id)
	if home == nil {
		return nil, ""
	}
	if inPage := slices.DeleteFunc(slices.Clone(found), func(r *index.Record) bool { return r.File != page }); len(inPage) > 0 {
		found = inPage
	}
	var others []*index.Record
	if len(found) > 0 {
		others = p.LinkLikeness(found[0], l).Closer
	} else {
		w, _ := record.ReadID(strings.TrimLeft(l.Fragment, "-"))
		others, doubt = p.Resembling(home, strings.TrimLeft(l.Fragment, "-")[w.Len:]), "it has another id"
	}
	if len(found) > 0 && len(others) > 0 {
		doubt = "the anchor's words fit " + others[0].Label
	}
	for _, m := range record.FindMentions(l.Text, source.Range(0, len(l.Text))) {
		if named, home := p.Mentioned(page, m); m.ID != id && home != nil {
			others, doubt = append(named[:len(named):len(named)], others...), "the link's text names "+m.Span.In(l.Text)
		}
	}
	found = slices.Concat(found, others[:min(len(others), maxChoices)])
	for _, r := range found {
		h := heading{r.File, r.Slug}
		if headings := p.Headings(r.File); r.Form.OwnsFile() && r.File == page && len(headings) > 0 {
			h.slug = headings[0].Slug
		}
		if !slices.Contains(candidates, h) {
			candidates = append(candidates, h)
		}
	}
	return candidates, doubt
}
