package refactor

import (
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// renameInText returns the edit that keeps a link's text true, if that text is the name of a file that moves.
func renameInText(text string, l *markdown.Link, from, old, to string) []source.Edit {
	if old == to || l.Image || isShortcut(text, l) {
		return nil
	}
	for _, name := range [][2]string{
		{path.Base(old), path.Base(to)},
		{l.PathPart(), markdown.Relative(from, to)},
		{old, to},
		{record.Stem(path.Base(old)), record.Stem(path.Base(to))},
	} {
		// A name of one word, as in [install](install.md), may as well be prose.
		if at := strings.Index(l.Text, name[0]); at >= 0 && l.Label() == name[0] && strings.ContainsAny(name[0], "./-_") {
			if name[0] == name[1] {
				return nil
			}
			return []source.Edit{{Span: source.Range(at, at+len(name[0])).Shift(l.TextSpan.Start), New: strings.NewReplacer("[", `\[`, "]", `\]`).Replace(name[1])}}
		}
	}
	return nil
}

// requote gives a heading's new title to the links whose text is its old one, with or without the record's id.
func requote(d *edit.Draft, f *index.File, h markdown.Heading) {
	doc, _ := d.Parse(f.Path)
	now := doc.Headings[slices.IndexFunc(f.Headings, func(other markdown.Heading) bool { return other.Span == h.Span })]
	before, after := h.TextSpan.In(d.Original(f.Path)), now.TextSpan.In(doc.Text)
	r := f.RecordAt(h.TextSpan.Start)
	if r != nil && r.Heading != h.Span {
		r = nil
	}
	titles := [][2]string{{before, after}}
	if r != nil {
		titles = append(titles, [2]string{r.Title, headingText(d.Current(r).Title)})
	}
	// A file's first heading is what links to the file call it.
	namesFile := h.Span == f.Headings[0].Span && (r == nil || r.Form.OwnsFile())
	for _, linker := range d.Linkers(f.Path) {
		doc, _ := d.Parse(linker.Path)
		var edits []source.Edit
		for i := range doc.Links {
			l := &doc.Links[i]
			inHeading := slices.ContainsFunc(doc.Headings, func(h markdown.Heading) bool { return h.Span.Covers(l.Span) }) // its anchor would change
			if d.Follow(l) != f.Path || l.Fragment != now.Slug && (l.Fragment != "" || !namesFile) || l.Image || inHeading || isShortcut(doc.Text, l) {
				continue
			}
			for _, title := range titles {
				lead, quoted := strings.CutSuffix(l.Text, title[0])
				if quoted && title[0] != "" && (lead == "" || r != nil && isIDOf(r, lead)) && !strings.ContainsAny(title[1], "[]|") {
					edits = append(edits, style.Relabel(doc.Text, l, len(lead), title[1]))
					break
				}
			}
		}
		d.Edit(linker.Path, edits...)
	}
}

// isIDOf reports whether a text is a record's id or number, and the punctuation after it.
func isIDOf(r *index.Record, text string) bool {
	ref, ok := record.ParseRef(strings.TrimRight(text, " :.-–—"))
	return ok && ref.ID.SameNumber(r.ID)
}
