package refactor

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A place is what a link points at.
type place struct{ file, anchor string }

// A relocation says where files, folders and anchors go.
type relocation struct {
	paths, back map[string]string // back is the inverse of paths
	anchors     map[place]place
	// followed is set if the files that move already have their links written for where they go.
	followed bool
}

func moving(paths map[string]string) relocation {
	m := relocation{paths: paths, back: map[string]string{}}
	for from, to := range paths {
		m.back[to] = from
	}
	return m
}

func (m relocation) path(file string) string { return Moved(m.paths, file) }

// Moved returns where a path is once some files and folders have moved.
func Moved(moves map[string]string, file string) string {
	for dir := file; len(moves) > 0 && dir != "." && dir != ".." && dir != "/"; dir = path.Dir(dir) {
		if to, ok := moves[dir]; ok {
			return to + file[len(dir):]
		}
	}
	return file
}

// view returns the draft's snapshot, to spell links to files as the draft and the relocation leave them.
func (m relocation) view(d *edit.Draft) index.Snapshot {
	olds := map[string]string{}
	for _, file := range d.Changed() {
		olds[m.path(file)] = file
	}
	for file := range d.Indexed() {
		if to := m.path(file); to != file {
			olds[to] = file
		}
	}
	return d.Drafted(func(file string) (doc *markdown.Document) {
		if old, ok := olds[file]; ok && record.IsMarkdown(old) {
			doc, _ = d.Parse(old)
		}
		return doc
	})
}

// relink rewrites the links that a relocation would break, in all files that link to what moves.
func relink(d *edit.Draft, m relocation) {
	files := map[string]bool{}
	addLinkers := func(file string) {
		for _, f := range d.Linkers(file) {
			files[f.Path] = true
		}
	}
	// The snapshot does not know the links that the draft has written.
	for _, file := range d.Changed() {
		if record.IsMarkdown(file) {
			files[file] = true
		}
	}
	seen := map[string]bool{}
	for from := range m.anchors {
		if !seen[from.file] {
			seen[from.file] = true
			addLinkers(from.file)
			addLinkers(path.Dir(from.file))
		}
	}
	if len(m.paths) > 0 {
		targetMoves := func(l markdown.Link) bool { return l.Local() && m.path(d.Follow(&l)) != d.Follow(&l) }
		for _, f := range d.Files() {
			if len(f.Links) > 0 && m.path(f.Path) != f.Path || slices.ContainsFunc(f.Links, targetMoves) {
				files[f.Path] = true
			}
		}
	}
	after := m.view(d)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		doc, _ := d.Parse(file)
		var edits []source.Edit
		for i := range doc.Links {
			l := &doc.Links[i]
			if !l.Local() || m.path(file) != file && (m.followed && l.Notation == markdown.URL || m.effectOn(d.Snapshot, l) == mends) {
				continue
			}
			if l.Kind != markdown.Repeat && !m.takesSiteOf(d, l) {
				to := m.target(d, l)
				edits = append(edits, after.Respell(l, m.path(file), to.file, to.anchor)...)
			}
			edits = append(edits, renameInText(d, doc.Text, l, m.path(file), d.Follow(l), m.path(d.Follow(l)))...)
		}
		d.Edit(file, edits...)
	}
}

// takesSiteOf reports whether a link is a route of a site whose whole folder moves, which changes no route.
func (m relocation) takesSiteOf(d *edit.Draft, l *markdown.Link) bool {
	moves := func(site index.Site) bool { return m.path(site.Folder) != site.Folder }
	return l.Notation != markdown.WikiName && slices.ContainsFunc(slices.Concat(d.SitesOf(l.From()), d.SitesOf(l.Literal())), moves) && d.Lead(l).Routed
}

func (m relocation) target(d *edit.Draft, l *markdown.Link) place {
	to := place{d.Follow(l), d.Fragment(l)}
	if l.Fragment != "" && len(m.anchors) > 0 {
		page := to.file
		if shown := d.Page(page); shown != nil {
			page = shown.Path
		}
		if moved, ok := m.anchors[place{page, to.anchor}]; ok && moved.file == page {
			to.anchor = moved.anchor
		} else if ok {
			to = moved
		}
	}
	to.file = m.path(to.file)
	return to
}

// rebase returns a span of a document with its links written for another file.
func rebase(d *edit.Draft, doc *markdown.Document, span source.Span, to string) string {
	var edits []source.Edit
	for i := range doc.Links {
		if l := &doc.Links[i]; l.Local() && l.Kind != markdown.Repeat && span.Covers(l.Dest) && !strings.HasPrefix(l.Target, "[") {
			for _, e := range d.Respell(l, to, d.Follow(l), d.Fragment(l)) {
				edits = append(edits, source.Edit{Span: e.Span.Shift(-span.Start), New: e.New})
			}
		}
	}
	text, err := source.Apply(span.In(doc.Text), edits)
	if err != nil {
		panic(err) // destinations do not overlap
	}
	return text
}

// retitle runs a step that changes the text of headings but not their order, and has links follow.
func retitle(d *edit.Draft, files []string, step func()) {
	before := map[string]*markdown.Document{}
	for _, file := range files {
		before[file], _ = d.Parse(file)
	}
	step()
	m := relocation{anchors: map[place]place{}}
	for file, doc := range before {
		after, _ := d.Parse(file)
		if len(doc.Headings) != len(after.Headings) {
			d.Fail("the new text would no longer be one heading")
		}
		for i, h := range doc.Headings {
			now := after.Headings[i]
			if now.Slug != h.Slug || now.Text != h.Text { // a site's slug can change while GitHub's stays
				m.anchors[place{file, h.Slug}] = place{file, now.Slug}
			}
			if id := doc.CustomID(h); id != after.CustomID(now) && id != "" {
				m.anchors[place{file, strings.ToLower(id)}] = place{file, cmp.Or(after.CustomID(now), now.Slug)}
			}
		}
	}
	if len(m.anchors) > 0 {
		relink(d, m)
	}
}

// restructure runs a step that adds records or moves them within and between files, and has links follow.
func restructure(d *edit.Draft, files []string, step func()) {
	before := anchorsByOwner(d, files)
	step()
	after := anchorsByOwner(d, files)
	m := relocation{anchors: map[place]place{}}
	for owner, was := range before {
		if now, ok := after[owner]; ok && now != was {
			m.anchors[was] = now
		}
	}
	if len(m.anchors) > 0 {
		relink(d, m)
	}
}

// anchorsByOwner names each anchor in a way that survives a move: by its record, and its turn there.
func anchorsByOwner(d *edit.Draft, files []string) map[string]place {
	places, turns := map[string]place{}, map[string]int{}
	for _, file := range files {
		if !d.Exists(file) {
			continue
		}
		doc, page := d.Parse(file)
		n := 0
		for name, offset := range doc.Anchors() {
			owner := file
			i, inRecord := slices.BinarySearchFunc(page.Records, offset, func(r record.Record, offset int) int {
				if r.Span.Has(offset) {
					return 0
				}
				return r.Span.Start - offset
			})
			if inRecord {
				owner = page.Records[i].Label + "\n" + page.Records[i].Title
			}
			if n++; n > len(doc.Headings) { // an HTML id keeps its name wherever it goes
				owner = "#" + name
			}
			turns[owner]++
			places[fmt.Sprint(owner, "\n", turns[owner])] = place{file, name}
		}
	}
	return places
}
