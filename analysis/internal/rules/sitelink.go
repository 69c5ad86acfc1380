package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
)

var siteLink = &Rule{
	Name: "site-link", Severity: Info, Category: Judgment, scope: anyLink, advises: true,
	Summary: "A link is dead on GitHub, and may or may not work elsewhere.",
	link: func(p *pass, l *markdown.Link) {
		if l.Fragment == "" && record.IsMarkdown(l.Literal()) && !strings.ContainsAny(l.Target, "/@") {
			return
		}
		switch lead := p.Lead(l); {
		case lead.Found():
			p.checkSiteFragment(l, lead)
		case lead.Dead, p.rewrittenTo(l) != "":
			p.checkConvention(l, lead)
		case p.isFolder(lead.Path):
		case len(lead.Alike) > 0 && p.IsRoute(l) && (!lead.Routed || lead.Path != l.Literal() || !strings.HasPrefix(l.Target, "/")):
			p.reportRoute(l, lead, "is dead on GitHub, and only a site may lead it to "+lead.Alike[0])
		case len(lead.Alike) == 0 && lead.Routed && l.Notation != markdown.WikiName && p.LogAt(lead.Path) != nil:
			p.reportRoute(l, lead, "fits no page, but the site may have routes that declog cannot see")
		}
	},
}

func (p *pass) reportRoute(l *markdown.Link, lead index.Lead, problem string) {
	f := Finding{ID: p.linkID(l), Message: quote(l.PathPart()) + " " + problem}
	if !p.sparesGit() {
		p.mendPath(&f, l, lead)
	}
	p.report(l.Dest, f)
}

// checkSiteFragment reports a fragment that leads to a heading only by its words, if the site's way with anchors is known.
func (p *pass) checkSiteFragment(l *markdown.Link, lead index.Lead) {
	if l.Fragment == "" || l.Notation == markdown.WikiName {
		return
	}
	sites, page := p.SitesOf(p.file.Path), p.Page(lead.Path)
	if len(sites) == 0 || sites[0].Loose || page == nil {
		return
	}
	anchor, ok := p.FragmentIn(page, l)
	if _, isHeading := p.Anchor(page, anchor); !ok || !isHeading || anchor == l.Fragment && !lead.Routed {
		return
	}
	usual := p.SpellFragment(p.file.Path, page.Path, anchor, l)
	// Generators differ on a hyphen at the end, as "Ship it ?" leaves.
	if _, fragment := markdown.Resolve(page.Path, usual); strings.Trim(fragment, "-") != strings.Trim(l.Fragment, "-") {
		p.report(l.Dest, Finding{
			ID:      p.linkID(l),
			Message: fmt.Sprintf("%s has the words of a heading that %s calls %s as a rule", quote(l.FragmentPart()), sites[0].Kind, quote(usual)),
			Fixes:   []Fix{p.pointAt(l, page.Path, anchor, false)},
		})
	}
}

func (p *pass) checkConvention(l *markdown.Link, lead index.Lead) {
	advice := p.convention(l, lead)
	if advice == "" {
		return
	}
	f := Finding{ID: p.linkID(l), Message: fmt.Sprintf("%s is dead on GitHub: %s", quote(l.Target), advice)}
	if file := cmp.Or(p.rewrittenTo(l), p.pageLike(l, lead)); file != "" {
		f.Fixes = []Fix{p.pointAt(l, file, l.Fragment, false)}
	} else if address().MatchString(l.Target) {
		f.Fixes = []Fix{{Title: "Link to mailto:" + l.Target, Plan: p.replace(l.Dest, "mailto:"+l.Target)}}
	}
	p.report(l.Dest, f)
}

var (
	handle        = lazy.Regexp(`^@[\w./-]*$`)
	address       = lazy.Regexp(`^[\w.+-]+@[A-Za-z][\w-]*(?:\.[\w-]+)+$`)
	staticFolders = []string{"static", "public", "assets", "docs", "site", "content", "www"}
)

// convention says what makes a dead link work on a site or for a reader, or returns "".
func (p *pass) convention(l *markdown.Link, lead index.Lead) string {
	switch {
	case p.pageLike(l, lead) != "":
		return "only a site may lead it to " + p.pageLike(l, lead)
	case l.Notation != markdown.URL:
	case handle().MatchString(l.Target) && !lead.Routed:
		return "it is a user's handle; link to their profile, or unlink it"
	case address().MatchString(l.Target):
		return "it is an e-mail address; put mailto: before it"
	case p.rewrittenTo(l) != "":
		return "only the site's own code may lead it to " + p.rewrittenTo(l)
	case lead.Routed || len(p.SitesOf(p.file.Path)) > 0:
	case strings.HasPrefix(l.Target, "/"):
		for _, file := range p.Named(path.Base(l.Literal())) {
			if dir, ok := strings.CutSuffix(file, "/"+l.Literal()); ok && slices.Contains(staticFolders, path.Base(dir)) {
				return "only a site serves it, from " + file
			}
		}
	}
	return ""
}

// pageLike returns the page whose name is nearly a dead route's, as "0002-cache-reads.md" is for "../0002-cache-read/", or "".
func (p *pass) pageLike(l *markdown.Link, lead index.Lead) string {
	if p.Partial() || !p.IsRoute(l) {
		return ""
	}
	if found, doubt := p.likelyFiles(l, lead); len(found) > 0 && doubt != onlyTheNumber && record.IsMarkdown(found[0]) {
		return found[0]
	}
	return ""
}

// rewrittenTo returns the file outside the site that a dead link names from the top, if the site's code may send it there.
func (p *pass) rewrittenTo(l *markdown.Link) string {
	if !slices.ContainsFunc(p.SitesOf(p.file.Path), func(s index.Site) bool { return s.Rewrites }) {
		return ""
	}
	file, _ := markdown.Resolve(".", withoutDepth(l))
	if exists, _ := p.Stat(file); !exists || len(p.SitesOf(file)) > 0 {
		return ""
	}
	return file
}
