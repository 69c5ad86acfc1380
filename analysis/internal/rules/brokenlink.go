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
		"or following the record id in the name, unless the link's text names another record. A file of the same name elsewhere, the same title under another number, and the name that git says it was moved to, are choices.",
	link: func(p *pass, l *markdown.Link) {
		if exists, _ := p.Stat(l.File); exists || p.convention(l) != "" || isForgeRoute(l.File) {
			return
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
	},
}

// GitHub serves a file two levels below its repository's page, so ../../issues/1 works there.
var forgeRoute = regexp.MustCompile(`^(?:\.\./){2,}(?:-/)?(?:issues|pulls?|wiki|discussions|releases|actions|commits?|compare|tree|blob|labels|milestones?|projects|merge_requests)(?:/|$)`)

func isForgeRoute(file string) bool {
	return strings.HasPrefix(file, "../../") && forgeRoute.MatchString(file)
}

func (p *pass) mendPath(f *Finding, l *markdown.Link) {
	matches, certain := p.likelyFiles(l)
	var named *index.Record
	if len(matches) == 1 {
		named = p.namedInstead(l, matches[0], l.Fragment)
	}
	safe := certain && len(matches) == 1 && named == nil && p.keepsFragment(l, matches[0])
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

// likelyFiles returns what the first search that finds anything finds, and whether that is more than a guess.
func (p *pass) likelyFiles(l *markdown.Link) (found []string, certain bool) {
	for _, search := range []func(*markdown.Link) []string{p.respelled, p.atOtherDepth, p.byFragment} {
		if found = search(l); len(found) > 0 {
			return found, true
		}
	}
	return p.byName(l)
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
			for _, name := range p.Respelled(dir, part) {
				next = append(next, path.Join(dir, name))
			}
		}
		found = next
	}
	return found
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

// byFragment returns the files of the records that the fragment of a link to an unnumbered file names exactly.
func (p *pass) byFragment(l *markdown.Link) (found []string) {
	id, ok := record.FragmentID(l.Fragment)
	if _, numbered := record.ParseName(path.Base(l.File)); !ok || numbered {
		return nil
	}
	records, _ := p.Lookup(p.file, id)
	for _, r := range records {
		if (r.Slug == l.Fragment || path.Base(r.File.Path) == path.Base(l.File)) && !slices.Contains(found, r.File.Path) {
			found = append(found, r.File.Path)
		}
	}
	return found
}

// maxExtension tells "0002-flow.svg", which is no record, from "0002-use-node.js-streams".
const maxExtension = len(".html")

// byName returns the files of the records that the id or the title in a link's file name may mean.
// followed reports whether the id leads to all of them: a title under another number, or a
// namesake outside the log that the link points into, is only a guess.
func (p *pass) byName(l *markdown.Link) (found []string, followed bool) {
	name, numbered := record.ParseName(path.Base(l.File))
	if ext := path.Ext(l.File); !numbered || ext != "" && !record.IsMarkdown(l.File) && len(ext) <= maxExtension {
		return nil, false
	}
	title, linkedLog, dir := strings.ToLower(name.Stem[name.End:]), p.LogAt(l.File), path.Dir(l.File)
	var candidates []*index.Record
	for _, log := range p.Logs() {
		for _, series := range log.Series {
			candidates = append(candidates, p.Numbered(series, name.ID)...)
		}
	}
	for _, base := range p.Retitled(dir, path.Base(l.File)) {
		if f := p.File(path.Join(dir, base)); f != nil && f.Whole() != nil && !slices.Contains(candidates, f.Whole()) {
			p.Watch(f.Path)
			candidates = append(candidates, f.Whole())
		}
	}
	followed = true
	for _, r := range candidates {
		if r.Form != record.WholeFile || name.Prefix != "" && r.ID.Prefix != name.ID.Prefix {
			continue
		}
		sameFolder, sameNumber := path.Dir(r.File.Path) == dir, r.ID.SameNumber(name.ID)
		sameTitle := title != "" && strings.HasSuffix(strings.ToLower(record.Stem(r.File.Path)), title)
		if sameTitle || sameNumber && (sameFolder || title == "" && r.File.Log == linkedLog) {
			found = append(found, r.File.Path)
			followed = followed && sameNumber && (linkedLog == nil || r.File.Log == linkedLog)
		}
	}
	return found, followed
}
