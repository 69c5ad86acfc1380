package rules

import (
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
	Name: "site-link", Severity: Info, Category: Judgment, scope: anyLink,
	Summary: "A link is dead on GitHub, and may or may not work elsewhere.",
	Doc: "These are a route into a log that fits no page, on a site whose routes cannot all be known; a path at the wrong depth to a file outside the site, where the site's own code may rewrite links; an `@handle`; and a bare e-mail address. " +
		"For a page that no known site publishes, so are `.html` for an existing `.md`, and a `/` path that exists under a static folder.",
	link: func(p *pass, l *markdown.Link) {
		if record.IsMarkdown(l.Literal()) && !strings.Contains(l.Target, "/") && !strings.Contains(l.Target, "@") {
			return
		}
		lead := p.Lead(l)
		if lead.Unknown && lead.Routed && len(lead.Alike) == 0 && p.LogAt(lead.Path) != nil && !p.isFolder(lead.Path) {
			f := Finding{ID: p.linkID(l), Message: quote(l.PathPart()) + " fits no page, but the site may have routes that declog cannot see"}
			p.mendPath(&f, l, lead)
			p.report(l.Dest, f)
		}
		if !lead.Dead {
			return
		}
		advice := p.convention(l, lead)
		if advice == "" {
			return
		}
		f := Finding{ID: p.linkID(l), Message: fmt.Sprintf("%s is dead on GitHub: %s", quote(l.Target), advice)}
		if page := p.pageBehind(l.Literal()); page != "" {
			f.Fixes = []Fix{p.pointAt(l, page, l.Fragment, false)}
		} else if file := p.rewrittenTo(l); file != "" {
			f.Fixes = []Fix{p.pointAt(l, file, l.Fragment, false)}
		} else if address().MatchString(l.Target) {
			f.Fixes = []Fix{{Title: "Link to mailto:" + l.Target, Plan: p.replace(l.Dest, "mailto:"+l.Target)}}
		}
		p.report(l.Dest, f)
	},
}

var (
	handle        = lazy.Regexp(`^@[\w./-]*$`)
	address       = lazy.Regexp(`^[\w.+-]+@[A-Za-z][\w-]*(?:\.[\w-]+)+$`)
	staticFolders = []string{"static", "public", "assets", "docs", "site", "content", "www"}
)

// convention says what makes a dead link work on a site or for a reader, or returns "".
func (p *pass) convention(l *markdown.Link, lead index.Lead) string {
	switch {
	case l.Notation != markdown.URL:
	case handle().MatchString(l.Target) && !lead.Routed:
		return "it is a user's handle; link to their profile, or unlink it"
	case address().MatchString(l.Target):
		return "it is an e-mail address; put mailto: before it"
	case p.rewrittenTo(l) != "":
		return "only the site's own code may lead it to " + p.rewrittenTo(l)
	case lead.Routed || len(p.SitesOf(p.file.Path)) > 0:
	case p.pageBehind(l.Literal()) != "":
		return "only a site build makes it from " + p.pageBehind(l.Literal())
	case strings.HasPrefix(l.Target, "/"):
		for _, file := range p.Named(path.Base(l.Literal())) {
			if dir, ok := strings.CutSuffix(file, "/"+l.Literal()); ok && slices.Contains(staticFolders, path.Base(dir)) {
				return "only a site serves it, from " + file
			}
		}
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

// pageBehind returns the markdown file that a site would build an .html path from, or "".
func (p *pass) pageBehind(file string) string {
	stem, ok := strings.CutSuffix(file, ".html")
	if !ok {
		return ""
	}
	pages := []string{stem + ".md"}
	if path.Base(stem) == "index" {
		pages = append(pages, path.Join(path.Dir(stem), "README.md"))
	}
	for _, page := range pages {
		if exists, _ := p.Stat(page); exists {
			return page
		}
	}
	return ""
}
