package rules

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

var brokenLink = &Rule{
	Name: "broken-link", Severity: Error, Category: Mechanical, scope: anyLink,
	Summary: "A link's file is missing.",
	Doc: "Inline links, images, reference definitions in use, and HTML `href` and `src` all count; nothing in code does. " +
		"Paths resolve as on GitHub: percent-decoded, case-sensitive, and with `/` at the root. External URLs are never fetched.\n\n" +
		"The fix is safe when exactly one file matches after adding `.md`, correcting letter case, zero padding or `../` depth, " +
		"or following the record id in the name, unless the link's text names another record. A file of the same name elsewhere, and the name that git says it was moved to, are choices.",
	run: func(p *pass) {
		for l := range p.links() {
			if exists, _ := p.Stat(l.File); exists || p.convention(l) != "" || isForgeRoute(l.File) {
				continue
			}
			f := Finding{ID: p.linkID(l), Message: fmt.Sprintf("%s does not exist", quote(l.PathPart()))}
			for dir := path.Dir(l.File); ; dir = path.Dir(dir) {
				if exists, _ := p.Stat(dir); exists {
					break
				}
				f.Folder = dir
			}
			if !p.Partial() {
				p.mendPath(&f, l)
			}
			p.report(l.Dest, f)
		}
	},
}

// GitHub serves a file two levels below its repository's page, so ../../issues/1 works there.
var forgeRoute = regexp.MustCompile(`^(?:\.\./){2,}(?:-/)?(?:issues|pulls?|wiki|discussions|releases|actions|commits?|compare|tree|blob|labels|milestones?|projects|merge_requests)(?:/|$)`)

func isForgeRoute(file string) bool {
	return strings.HasPrefix(file, "../../") && forgeRoute.MatchString(file)
}

func (p *pass) mendPath(f *Finding, l *markdown.Link) {
	var matches []string
	for _, search := range []func(*markdown.Link) []string{p.respelled, p.atOtherDepth, p.byNumber} {
		if matches = search(l); len(matches) > 0 {
			break
		}
	}
	var named *index.Record
	if len(matches) == 1 {
		named = p.namedInstead(l, matches[0], l.Fragment)
	}
	safe := len(matches) == 1 && named == nil && p.keepsFragment(l, matches[0])
	if len(matches) == 0 {
		matches = slices.Clone(p.Named(path.Base(l.File)))
		if len(matches) > maxChoices {
			matches = nil
		}
		if p.History != nil {
			if _, to := p.History.Fate(l.File); to != "" {
				f.Message += ", and git shows that it moved to " + to
				matches = append([]string{to}, slices.DeleteFunc(matches, func(file string) bool { return file == to })...)
			}
		}
	}
	for _, match := range matches[:min(len(matches), maxChoices)] {
		f.Fixes = append(f.Fixes, p.pointAt(l, match, l.Fragment, safe))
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

// keepsFragment reports whether a link's fragment would hold in another file, or could be mended there.
func (p *pass) keepsFragment(l *markdown.Link, file string) bool {
	page := p.Page(file)
	if l.Fragment == "" || page == nil || builtInFragment.MatchString(l.Fragment) {
		return true
	}
	if _, ok := p.Anchor(page, l.Fragment); ok {
		return true
	}
	var drift Finding
	p.mendAnchor(&drift, l, page)
	return drift.SafeFix() != nil
}

// respelled returns the paths that differ from a link's in letter case, zero padding or a missing .md.
func (p *pass) respelled(l *markdown.Link) []string {
	found := []string{"."}
	for part := range strings.SplitSeq(l.File, "/") {
		var next []string
		for _, dir := range found {
			if exists, _ := p.Stat(path.Join(dir, part)); exists {
				next = append(next, path.Join(dir, part))
				continue
			}
			want := spelling(part)
			for _, name := range p.List(dir) {
				if name = strings.TrimSuffix(name, "/"); len(name) >= len(want) && spelling(name) == want {
					next = append(next, path.Join(dir, name))
				}
			}
		}
		found = next
	}
	return found
}

// spelling folds the differences that respelled forgives.
func spelling(name string) string {
	name = strings.ToLower(record.Stem(name))
	start := strings.IndexAny(name, "0123456789")
	if start < 0 {
		return name
	}
	return name[:start] + strings.TrimLeft(name[start:], "0")
}

func (p *pass) atOtherDepth(l *markdown.Link) (found []string) {
	rest := l.PathPart()
	for strings.HasPrefix(rest, "../") || strings.HasPrefix(rest, "./") || strings.HasPrefix(rest, "/") {
		_, rest, _ = strings.Cut(rest, "/")
	}
	for from := p.file.Path; from != "." && rest != ""; from = path.Dir(from) {
		file, _ := markdown.Resolve(from, rest)
		if exists, _ := p.Stat(file); exists && file != p.file.Path {
			found = append(found, file)
		}
	}
	return found
}

// byNumber follows the record id in a link's file name, or else the record that its fragment names exactly.
func (p *pass) byNumber(l *markdown.Link) (found []string) {
	add := func(r *index.Record) {
		if !slices.Contains(found, r.File.Path) {
			found = append(found, r.File.Path)
		}
	}
	name, numbered := record.ParseName(path.Base(l.File))
	if id, ok := record.FragmentID(l.Fragment); ok && !numbered {
		records, _ := p.Lookup(p.file, id)
		for _, r := range records {
			if r.Slug == l.Fragment || path.Base(r.File.Path) == path.Base(l.File) {
				add(r)
			}
		}
	}
	if ext := path.Ext(l.File); !numbered || ext != "" && !record.IsMarkdown(l.File) && len(ext) <= 5 {
		return found
	}
	slug := strings.ToLower(name.Stem[name.End:])
	for _, log := range p.Logs() {
		for _, series := range log.Series {
			if name.Prefix != "" && series.Prefix != name.ID.Prefix {
				continue
			}
			for _, r := range p.Members(series) {
				// A number alone is followed only within the folder that the link names. A title
				// under another number is a second candidate, since records get renumbered.
				near := path.Dir(r.File.Path) == path.Dir(l.File)
				if r.Form != record.WholeFile || !near && !r.ID.SameNumber(name.ID) {
					continue
				}
				if titled := slug != "" && strings.HasSuffix(strings.ToLower(record.Stem(r.File.Path)), slug); titled || r.ID.SameNumber(name.ID) && (near || slug == "" && log == p.LogAt(l.File)) {
					add(r)
				}
			}
		}
	}
	return found
}
