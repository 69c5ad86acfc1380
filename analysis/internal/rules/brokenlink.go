package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
)

var brokenLink = &Rule{
	Name: "broken-link", Severity: Error, Category: Mechanical, scope: anyLink, menus: true,
	Summary: "A link's file is missing.",
	link: func(p *pass, l *markdown.Link) {
		lead := p.Lead(l)
		if !lead.Dead || p.convention(l, lead) != "" || isForgeRoute(l.Literal()) || p.isToolsOwn(l) || p.notCheckedOut(lead.Path) {
			return
		}
		f := Finding{ID: p.linkID(l), Message: quote(l.PathPart()) + " does not exist"}
		switch {
		case l.Notation == markdown.WikiName:
			f.Message = quote(l.PathPart()) + " is no page's name"
		case lead.Routed && l.Notation == markdown.URL && len(p.SitesOf(p.file.Path)) > 0:
			f.Message += " on GitHub or on the site"
		case p.IsOutside(lead.Path):
			f.Message = quote(l.PathPart()) + " is outside the repository, so readers do not have it"
		default:
			f.Folder, _ = p.missingFolder(lead.Path)
		}
		if !p.Partial() {
			p.mendPath(&f, l, lead)
		}
		p.report(l.Dest, f)
	},
}

// GitHub serves a file two levels below its repository's page, so ../../issues/1 works there.
// One or two levels more lead to other repositories.
var forgeRoute = lazy.Regexp(`^\.\./\.\./(?:(?:\.\./)*|\.\./[^/]+/|\.\./\.\./[^/]+/[^/]+/)(?:-/)?(?:issues|pulls?|wiki|discussions|releases|actions|commits?|compare|tree|blob|labels|milestones?|projects|merge_requests)(?:/|$)`)

// isToolsOwn reports whether a link leads to one of the files that Log4brains serves by itself.
func (p *pass) isToolsOwn(l *markdown.Link) (own bool) {
	if strings.HasPrefix(l.Target, "/l4b-static/") {
		own, _ = p.Stat(".log4brains.yml")
	}
	return own
}

func isForgeRoute(file string) bool {
	return strings.HasPrefix(file, "../../") && forgeRoute().MatchString(file)
}

func (p *pass) mendPath(f *Finding, l *markdown.Link, lead index.Lead) {
	matches, doubt := p.likelyFiles(l, lead)
	if len(matches) == 0 {
		if slug := p.lacksHash(l); slug != "" && !lead.Unknown {
			f.Fixes = []Fix{p.pointAt(l, p.file.Path, slug, !p.IsRoute(l))}
			f.Message += "; " + strings.Replace(f.Fixes[0].Title, "Link", "link", 1)
			return
		}
		if matches, doubt = slices.Clone(p.Named(path.Base(l.Literal()))), "only the file's name is the same"; len(matches) > maxChoices {
			matches = nil
		}
	}
	if to := p.movedTo(lead.Path); to != "" && (doubt != "" || !slices.Equal(matches, []string{to})) {
		f.Message += ", and git shows that it moved to " + to
		matches, doubt = append([]string{to}, slices.DeleteFunc(matches, func(file string) bool { return file == to })...), "only git shows that it is the same file"
	}
	if lead.Unknown || p.IsRoute(l) {
		doubt = "it may work on a site as it is"
	}
	// What is outside the repository, or left out of the site, is no way out.
	matches = slices.DeleteFunc(matches, func(file string) bool {
		return p.IsOutside(file) || lead.Routed && p.Spell(p.file.Path, file, "", l) == l.Rewritten(l.PathPart(), "")
	})
	var named *index.Record
	if len(matches) == 1 {
		if named = p.namedInstead(l, matches[0], l.Fragment); named != nil {
			doubt = "the link's text names " + named.Label
		} else if doubt == "" && !p.keepsFragment(l, matches[0]) {
			doubt = "it has no such heading"
		}
	}
	safe := len(matches) == 1 && doubt == ""
	for i, match := range matches[:min(len(matches), maxChoices)] {
		if len(matches) > 1 && (i > 0 || doubt == "") {
			doubt = "another file fits too"
		}
		f.Fixes = append(f.Fixes, p.pointAt(l, match, l.Fragment, safe).doubting(doubt))
	}
	if named != nil {
		f.Fixes = append(f.Fixes, p.pointAt(l, named.File.Path, named.Slug, false))
	}
	if safe {
		f.Message += "; " + strings.Replace(f.Fixes[0].Title, "Link", "link", 1)
	} else {
		f.Message += "; correct the path, or unlink the text"
		f.Fixes = append(f.Fixes, p.lastResorts(l)...)
	}
}

// lacksHash returns the heading of this file that a link's text and its bare path both spell, or "".
func (p *pass) lacksHash(l *markdown.Link) string {
	if l.Notation != markdown.URL || l.Image || strings.ContainsAny(l.Target, "/.#") {
		return ""
	}
	if titled := p.titled(l, p.file); len(titled) == 1 && respells(strings.ToLower(l.Target), titled[0]) {
		return titled[0]
	}
	return ""
}

// movedTo returns the name that git shows a missing file to have today, or "".
// A search for a file that never was reads all of history, so git is not asked about a mistyped URL or a missing .md.
func (p *pass) movedTo(file string) (to string) {
	if page, _ := p.Stat(file + ".md"); p.History != nil && !page && !strings.Contains(file, ":/") {
		if _, to = p.History.Fate(file); to == "" && path.Ext(file) == "" {
			_, to = p.History.Fate(file + ".md")
		}
	}
	return to
}

// likelyFiles returns the result of the first search that finds anything, and any reason to doubt its first file.
func (p *pass) likelyFiles(l *markdown.Link, lead index.Lead) (found []string, doubt string) {
	if len(lead.Alike) > 0 {
		return slices.Clone(lead.Alike), ""
	}
	if lead.Routed {
		source := l.AimedAt(lead.Path, l.Fragment)
		source.Target, source.Notation = "", markdown.URL // a route's depth says nothing of its file's
		if found, doubt = p.likelyPaths(&source); len(found) > 0 && !p.isFolder(found[0]) {
			return found, doubt
		}
		found, doubt = p.likelyPaths(l) // it may have been meant for GitHub
		return found, cmp.Or(doubt, "the site may have no page there")
	}
	if stem, ok := strings.CutSuffix(l.Literal(), ".html"); ok {
		source := l.AimedAt(stem+".md", l.Fragment)
		if found, doubt = p.likelyPaths(&source); len(found) > 0 {
			return found, doubt
		}
	}
	return p.likelyPaths(l)
}

func (p *pass) isFolder(file string) bool {
	_, isDir := p.Stat(file)
	return isDir
}

func (p *pass) likelyPaths(l *markdown.Link) (found []string, doubt string) {
	respelled, moved := slices.DeleteFunc(p.respelled(l), p.IsOutside), slices.DeleteFunc(p.atOtherDepth(l), p.IsOutside)
	switch {
	case len(respelled) > 0:
		return append(respelled, slices.DeleteFunc(moved, func(file string) bool { return slices.Contains(respelled, file) })...), ""
	case len(moved) > 0:
		return moved, p.depthDoubt(l)
	}
	for _, search := range []func(*markdown.Link) []string{p.byFragment, p.byTitle} {
		if found = search(l); len(found) > 0 {
			return found, ""
		}
	}
	return p.byNumber(l)
}

// keepsFragment reports whether a link's fragment would hold in another file, or could be mended there.
func (p *pass) keepsFragment(l *markdown.Link, file string) bool {
	page := p.Page(file)
	if l.Fragment == "" || page == nil || builtInFragment().MatchString(l.Fragment) {
		return true
	}
	if _, ok := p.FragmentIn(page, l); ok {
		return true
	}
	var drift Finding
	p.mendAnchor(&drift, l, page)
	return drift.SafeFix() != nil
}

// respelled returns the paths that differ from a link's in letter case, zero padding or a missing .md.
func (p *pass) respelled(l *markdown.Link) []string {
	found := []string{"."}
	for part := range strings.SplitSeq(l.Literal(), "/") {
		var next []string
		for _, dir := range found {
			if exists, _ := p.Stat(path.Join(dir, part)); exists {
				next = append(next, path.Join(dir, part))
				continue
			}
			for _, name := range p.Respelled(dir, part) {
				next = append(next, path.Join(dir, name))
			}
		}
		found = next
	}
	// A folder stands for a page only through its README.
	return slices.DeleteFunc(found, func(file string) bool {
		return record.IsMarkdown(l.Literal()) && p.isFolder(file) && p.Page(file) == nil
	})
}

// withoutDepth returns a link's path without its leading dots and slashes.
func withoutDepth(l *markdown.Link) string {
	rest := l.PathPart()
	for strings.HasPrefix(rest, "../") || strings.HasPrefix(rest, "./") || strings.HasPrefix(rest, "/") {
		_, rest, _ = strings.Cut(rest, "/")
	}
	return rest
}

// depthDoubt returns what speaks against a file at another depth being the one that a link meant, or "".
func (p *pass) depthDoubt(l *markdown.Link) string {
	if p.IsOutside(l.Literal()) { // too many steps up can only have meant the top
		return ""
	}
	if name := strings.ToLower(withoutDepth(l)); name == "readme.md" || name == "index.md" {
		return "any folder may have a page of that name"
	}
	if p.History == nil {
		return ""
	}
	existed, to := p.History.Fate(l.Literal())
	return when(existed && to == "", "git shows that the linked file was deleted")
}

func (p *pass) atOtherDepth(l *markdown.Link) (found []string) {
	rest := withoutDepth(l)
	for from := p.file.Path; from != "." && rest != ""; from = path.Dir(from) {
		file, _ := markdown.Resolve(from, rest)
		if exists, _ := p.Stat(file); exists && file != p.file.Path {
			found = append(found, file)
		}
	}
	return found
}

// byFragment returns the files of the records that the fragment of a link to an unnumbered file names exactly.
func (p *pass) byFragment(l *markdown.Link) (found []string) {
	id, ok := record.FragmentID(l.Fragment)
	if _, numbered := record.ParseName(path.Base(l.Literal())); !ok || numbered {
		return nil
	}
	records, _ := p.Lookup(p.file, id)
	for _, r := range records {
		if (r.Slug == l.Fragment || path.Base(r.File.Path) == path.Base(l.Literal())) && !slices.Contains(found, r.File.Path) {
			found = append(found, r.File.Path)
		}
	}
	return found
}

// maxExtension tells "0002-flow.svg", which is no record, from "0002-use-node.js-streams".
const maxExtension = len(".html")

func mayBeRecord(file string) bool {
	ext := path.Ext(file)
	return ext == "" || record.IsMarkdown(file) || len(ext) > maxExtension
}

// blankNumber is what stands for the number of a record that has none yet.
var blankNumber = lazy.Regexp(`(?i)^(?:(?:adr|rfc)[-_]?)?(?:n{3,}|x{3,}|0{3,}|tbd)[-_]`)

// byTitle returns the records in the linked folder whose name is the link's once their number is left out,
// as in "task-model.md" and "nnnn-task-model.md".
func (p *pass) byTitle(l *markdown.Link) (found []string) {
	dir, base := path.Split(l.Literal())
	if _, numbered := record.ParseName(base); numbered && !blankNumber().MatchString(base) || !mayBeRecord(base) {
		return nil
	}
	for _, joint := range []string{"-", "_"} {
		for _, name := range p.Retitled(path.Clean(dir), "1"+joint+blankNumber().ReplaceAllString(base, "")) {
			if f := p.File(dir + name); f != nil && f.Whole() != nil {
				found = append(found, f.Path)
			}
		}
	}
	return found
}

const onlyTheNumber = "only the number is the same"

// byNumber returns the files of the records that the number in a link's file name may mean, after those that its words fit.
func (p *pass) byNumber(l *markdown.Link) (found []string, doubt string) {
	name, numbered := record.ParseName(path.Base(l.Literal()))
	if !numbered || !mayBeRecord(l.Literal()) {
		return nil, ""
	}
	title, linkedLog, dir := strings.ToLower(name.Stem[name.End:]), p.LogAt(l.Literal()), path.Dir(l.Literal())
	add := func(r *index.Record, why string) {
		if r.Form.OwnsFile() && (name.Prefix == "" || r.ID.Prefix == name.ID.Prefix) && !slices.Contains(found, r.File.Path) {
			if found = append(found, r.File.Path); len(found) == 1 {
				doubt = why
			}
		}
	}
	for _, base := range p.Retitled(dir, path.Base(l.Literal())) {
		if f := p.File(path.Join(dir, base)); f != nil && f.Whole() != nil && !f.Whole().ID.SameNumber(name.ID) {
			p.Watch(f.Path)
			id, named := record.ParseID(l.Label())
			add(f.Whole(), when(!named || !id.SameNumber(f.Whole().ID) || p.statesRelation(l), "it has another number"))
		}
	}
	for _, log := range p.Logs() {
		for _, series := range log.Series {
			for _, r := range p.Numbered(series, name.ID) {
				sameTitle := title != "" && strings.HasSuffix(strings.ToLower(record.Stem(r.File.Path)), title)
				if !sameTitle && path.Dir(r.File.Path) != dir && (title != "" || log != linkedLog) {
					continue
				}
				like := p.Likeness(r, title)
				switch {
				case linkedLog != nil && log != linkedLog:
					add(r, "it is in another log")
				case p.movedTo(l.Literal()) == r.File.Path:
					add(r, "")
				case like.Certain():
					elsewhere := path.Dir(r.File.Path) != dir && r.Form.Place(r.File.Path) == r.File.Path
					add(r, when(elsewhere && len(p.Named(path.Base(r.File.Path))) > 1, "another file has that name"))
				default:
					for _, other := range like.Closer {
						add(other, cmp.Or(when(other.ID.SameNumber(r.ID), "two records have that number"), "it has another number"))
					}
					add(r, onlyTheNumber)
				}
			}
		}
	}
	return found, doubt
}

// statesRelation reports whether a link is the target of a relation, which another number would change.
func (p *pass) statesRelation(l *markdown.Link) bool {
	r := p.file.RecordAt(l.Span.Start)
	return r != nil && slices.ContainsFunc(r.Relations, func(rel record.Relation) bool { return rel.Target.Span.Touches(l.Span.Start) })
}
