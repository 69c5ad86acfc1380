package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var anchorDrift = &Rule{
	Name: "anchor-drift", Severity: Error, Category: Mechanical, scope: anyLink,
	Summary: "A link's fragment is not among the headings of its target.",
	Doc: `Fragments resolve as on GitHub: in any letter case, with ` + "`#top`, `#L10-L20`, HTML `id` and `name`, and a folder's README. `{#custom-id}`" + ` counts too.

The first of these with exactly one candidate is the safe fix:

1. The fragment starts with a record's id, and the link's text names no other: that record's heading, in whichever file it now is.
2. The link has no path, and its exact slug is in a sibling file. Between two one-record files, the sibling must have the file's other dead anchors too.
3. A slug is within two edits of the fragment, or one contains the other as whole words or as half its length, and they have the same numbers.

Otherwise the choices are the nearest headings, unlinking the text, and marking the link as dangling on purpose.`,
	link: func(p *pass, l *markdown.Link) {
		if l.Fragment == "" {
			return
		}
		page := p.Page(l.File)
		if page == nil || page.Garbled {
			return
		}
		if _, ok := p.Anchor(page, l.Fragment); ok || builtInFragment.MatchString(l.Fragment) {
			return
		}
		where := page.Path
		if page == p.file {
			where = "this file"
		}
		f := Finding{ID: p.linkID(l), Message: fmt.Sprintf("%s is not a heading in %s", quote(l.Target[l.FragmentSpan().Start-l.Dest.Start:]), where)}
		if !p.Partial() {
			p.mendAnchor(&f, l, page)
		}
		p.report(l.Dest, f)
	},
}

var builtInFragment = regexp.MustCompile(`^(?:top|readme|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|fn(?:ref)?[-:].+|:~:.*)$`)

type heading struct {
	file *index.File
	slug string
}

func (p *pass) mendAnchor(f *Finding, l *markdown.Link, page *index.File) {
	candidates, certain := p.byRecordID(l, page)
	if len(candidates) == 0 && l.PathPart() == "" {
		for _, sibling := range p.Siblings(page, l.Fragment, maxChoices) {
			candidates, certain = append(candidates, heading{sibling, l.Fragment}), true
		}
		if len(candidates) == 1 && p.quotesAnotherPage(candidates[0].file) {
			certain = false
		}
	}
	headings := p.Headings(page)
	if len(candidates) == 0 || len(candidates) > 1 && certain {
		var near []heading
		p.meter.Spend(len(headings) / 2)
		for _, h := range headings {
			if resembles(l.Fragment, h.Slug) {
				near = append(near, heading{page, h.Slug})
			}
		}
		if len(near) == 1 || len(candidates) == 0 {
			candidates, certain = near, true
		}
	}
	if len(candidates) == 1 {
		if named := p.namedInstead(l, candidates[0].file.Path, candidates[0].slug); named != nil {
			candidates = append(candidates, heading{named.File, named.Slug})
		}
	}
	safe := certain && len(candidates) == 1
	if len(candidates) == 0 && p.wantsChoices() {
		p.meter.Spend(min(len(headings), maxCompared))
		candidates = nearestHeadings(l.Fragment, page, headings)
	}
	for _, c := range candidates[:min(len(candidates), maxChoices)] {
		f.Fixes = append(f.Fixes, p.pointAt(l, c.file.Path, c.slug, safe))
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

// quotesAnotherPage reports whether a record has dead anchors of its own that a sibling record lacks too.
// Its links then came with text from somewhere else, and the sibling has one of them by chance.
func (p *pass) quotesAnotherPage(sibling *index.File) bool {
	return p.file.Whole() != nil && sibling.Whole() != nil && slices.ContainsFunc(p.file.Links, func(l markdown.Link) bool {
		if l.Fragment == "" || l.PathPart() != "" || builtInFragment.MatchString(l.Fragment) {
			return false
		}
		_, here := p.file.Anchor(l.Fragment)
		_, there := p.Anchor(sibling, l.Fragment)
		return !here && !there && !slices.ContainsFunc(p.file.Headings, func(h markdown.Heading) bool { return resembles(l.Fragment, h.Slug) })
	})
}

const maxChoices = 3

// byRecordID returns the heading of the record whose id starts a link's fragment, and those
// of any other record that the link's text, or the rest of its fragment, names.
func (p *pass) byRecordID(l *markdown.Link, page *index.File) (candidates []heading, certain bool) {
	id, ok := record.FragmentID(l.Fragment)
	if !ok {
		return nil, false
	}
	from := page
	if page.Log == nil {
		from = p.file
	}
	found, home := p.Lookup(from, id)
	if home == nil {
		return nil, false
	}
	if inPage := slices.DeleteFunc(slices.Clone(found), func(r *index.Record) bool { return r.File != page }); len(inPage) > 0 {
		found = inPage
	}
	meant := len(found)
	found = slices.Clone(found)
	for _, m := range record.FindMentions(l.Text, source.Range(0, len(l.Text))) {
		if named, home := p.Mentioned(from, m); m.ID != id && home != nil {
			found, meant = append(found, named...), 0
		}
	}
	fragment := strings.TrimLeft(l.Fragment, "-")
	w, _ := record.ReadID(fragment)
	rest := strings.Trim(fragment[w.Len:], "-")
	if titled := p.Titled(home, rest); !slices.ContainsFunc(found, func(r *index.Record) bool { return slices.Contains(titled, r) }) {
		found = append(found, titled[:min(len(titled), maxChoices)]...)
	}
	for _, r := range found {
		h := heading{r.File, r.Slug}
		if headings := p.Headings(r.File); r.Form == record.WholeFile && r.File == page && len(headings) > 0 {
			h.slug = headings[0].Slug
		}
		if !slices.Contains(candidates, h) {
			candidates = append(candidates, h)
		}
	}
	return candidates, meant == 1 && len(candidates) == 1
}

// maxSlug is the length from which a heading is a paragraph, and no match for anything.
const maxSlug = 500

var numbers = regexp.MustCompile(`\d+`)

// resembles reports whether a slug is what a fragment was most likely meant to be.
func resembles(fragment, slug string) bool {
	short, long := fragment, slug
	if len(short) > len(long) {
		short, long = long, short
	}
	near := len(short) > 2 && len(long) < maxSlug && (isPartOf(short, long) || withinTwoEdits(short, long))
	return near && slices.EqualFunc(numbers.FindAllString(fragment, -1), numbers.FindAllString(slug, -1), func(a, b string) bool {
		return strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0")
	})
}

// withinTwoEdits looks at lengths first, since the distance costs their product.
func withinTwoEdits(short, long string) bool {
	return len(long)-len(short) <= 2*utf8.UTFMax && levenshtein.ComputeDistance(short, long) <= 2
}

// isPartOf reports whether one slug is whole words of another, or half of it: "meta" is no part of "metadata-file".
func isPartOf(short, long string) bool {
	return strings.Contains(long, short) && (2*len(short) >= len(long) || strings.Contains("-"+long+"-", "-"+short+"-"))
}

// maxCompared bounds the work of one finding in a file of very many headings.
const maxCompared = 300

func nearestHeadings(fragment string, page *index.File, headings []markdown.Heading) (nearest []heading) {
	distances := map[string]int{}
	for _, h := range headings[:min(len(headings), maxCompared)] {
		if h.Slug != "" && len(h.Slug) < maxSlug {
			nearest = append(nearest, heading{page, h.Slug})
			distances[h.Slug] = levenshtein.ComputeDistance(fragment[:min(len(fragment), 60)], h.Slug[:min(len(h.Slug), 60)])
		}
	}
	slices.SortStableFunc(nearest, func(a, b heading) int { return cmp.Compare(distances[a.slug], distances[b.slug]) })
	return nearest
}
