package refactor

import (
	"errors"
	"fmt"
	"maps"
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

// RenameHeading gives a heading new text. A record's heading keeps its id if the text has none.
func RenameHeading(f *index.File, h markdown.Heading, text string) edit.Plan {
	return func(d *edit.Draft) error {
		if text = strings.TrimSpace(text); text == "" || strings.ContainsAny(text, "\r\n") {
			return errors.New("a heading needs one line of text")
		}
		span := h.TextSpan
		if r := f.RecordAt(span.Start); r != nil && r.IDSpan.Len() > 0 && span.Covers(r.IDSpan) {
			old := d.Text(f.Path)
			id, rest := r.IDSpan.In(old), old[r.IDSpan.End:span.End]
			switch w, hasID := record.ReadID(text); {
			case renumbersBare(id, rest, text):
				return fmt.Errorf("that changes the number of %s too; change only its number first, and then its title", r.Label)
			case strings.HasPrefix(text, old[span.Start:r.IDSpan.End]) && (!hasID || w.ID.Number == r.ID.Number), hasID && w.ID == r.ID:
			case hasID && w.ID.Prefix == r.ID.Prefix:
				return fmt.Errorf("that changes the id of %s too; rename it to just %s first, and then change its title", r.Label, text[:w.Len])
			default:
				span.Start = span.End - len(strings.TrimLeft(old[r.IDSpan.End:span.End], " \t:.-–—|·)]*"))
				if span.Start == r.IDSpan.End {
					text = ": " + text
				}
			}
		}
		d.Permit(f.Path)
		retitle(d, []string{f.Path}, func() { d.Replace(f.Path, span, text) })
		requote(d, f, h)
		noteSkipped(d, nil)
		return nil
	}
}

// renumbersBare reports whether a heading that was a bare number and a rest, as "1. Poll" is, now opens with another number.
func renumbersBare(number, rest, text string) bool {
	after := strings.TrimLeft(text, "0123456789")
	return strings.Trim(number, "0123456789") == "" && rest != "" && after != text && strings.HasPrefix(after, rest[:1]) &&
		strings.TrimLeft(text[:len(text)-len(after)], "0") != strings.TrimLeft(number, "0")
}

// Follow rewrites what names files or folders that are about to move. It does not move them.
// Following a move a second time changes nothing, as editors ask about the moves in declog's own edits too.
func Follow(moves map[string]string) edit.Plan {
	return func(d *edit.Draft) error {
		var departures []departure
		for _, r := range d.Records() {
			if to, moved := moves[r.File.Path]; moved && r.Form.OwnsFile() {
				restem(d, r, to)
			}
			if to, moved := moves[r.Form.Place(r.File.Path)]; moved && r.Form.OwnsFile() {
				departures = append(departures, departureOf(d, r, to))
			}
		}
		m := moving(moves)
		m.followed = IsFollowed(d.Snapshot, moves)
		relink(d, m)
		if departures != nil {
			followPaths(d, departures)
		}
		noteSkipped(d, moves)
		return nil
	}
}

// Move moves a file or a folder, and rewrites what names it.
func Move(from, to string) edit.Plan {
	return func(d *edit.Draft) error { return moveAll(d, map[string]string{from: to}) }
}

func moveAll(d *edit.Draft, moves map[string]string) error {
	for _, from := range slices.Sorted(maps.Keys(moves)) {
		if exists, _ := d.Stat(from); !exists {
			return fmt.Errorf("%s does not exist, so it cannot be moved", from)
		}
		to := moves[from]
		d.Rename(from, to)
		// A page that is named after its folder, as in 0001-a/0001-a.md, stays so.
		if page := from + "/" + path.Base(from) + ".md"; d.File(page) != nil && d.File(page).Whole() != nil {
			d.Rename(page, path.Join(from, path.Base(to)+".md"))
			moves[page] = path.Join(to, path.Base(to)+".md")
		}
	}
	return Follow(moves)(d)
}

// renameInText returns the edit that keeps a link's text true, if that text is the name of a file that moves, or has
// the name of a record's. from is where the link will stand.
func renameInText(d *edit.Draft, text string, l *markdown.Link, from, old, to string) []source.Edit {
	if old == to || l.Image || isShortcut(text, l) {
		return nil
	}
	stem, newStem := record.Stem(path.Base(old)), record.Stem(path.Base(to))
	for _, name := range [][2]string{
		{path.Base(old), path.Base(to)},
		{l.PathPart(), markdown.Relative(from, to)},
		{old, to},
		{stem, newStem},
	} {
		// A name of one word, as in [install](install.md), may as well be prose.
		if at := strings.Index(l.Text, name[0]); at >= 0 && l.Label() == name[0] && strings.ContainsAny(name[0], "./-_") {
			if name[0] == name[1] {
				return nil
			}
			return []source.Edit{{Span: source.Range(at, at+len(name[0])).Shift(l.TextSpan.Start), New: markdown.Escape(name[1], "")}}
		}
	}
	// A stem that is just the id, or its number, names the record and not the file.
	r := d.Target(l)
	namesFile := r != nil && r.Form.OwnsFile() && len(stem) > 4 && (!strings.EqualFold(stem, r.Label) || r.ID.Stem != "")
	if at, ok := stemIn(l.TextSpan.In(text), stem, newStem); ok && namesFile && stem != newStem && l.Kind == markdown.Inline {
		return []source.Edit{{Span: at.Shift(l.TextSpan.Start), New: newStem}}
	}
	return nil
}

// requote gives a heading's new title to what quotes its old one, with or without the record's id: the text of
// links to it, and for a file's first heading the title in its front matter.
func requote(d *edit.Draft, f *index.File, h markdown.Heading) {
	doc, _ := d.Parse(f.Path)
	now := doc.Headings[slices.IndexFunc(f.Headings, func(other markdown.Heading) bool { return other.Span == h.Span })]
	titles := [][2]string{{h.TextSpan.In(d.Original(f.Path)), now.TextSpan.In(doc.Text)}, {h.Text, now.Text}}
	r := f.RecordAt(h.TextSpan.Start)
	if r != nil && r.Heading != h.Span {
		r = nil
	} else if r != nil {
		full := d.InFull(r)
		titles = append(titles, [2]string{r.Title, full.TitleSpan.In(full.Doc.Text)})
	}
	quotes := func(text string) (lead, title string, ok bool) {
		for _, pair := range titles {
			if lead, ok := strings.CutSuffix(text, pair[0]); ok && pair[0] != "" && (lead == "" || r != nil && isIDOf(r, lead)) {
				return lead, pair[1], true
			}
		}
		return "", "", false
	}
	namesFile := h.Span == f.Headings[0].Span && (r == nil || r.Form.OwnsFile())
	for _, e := range doc.Header.Entries {
		lead, title, ok := quotes(markdown.Scalar(e.Value.In(doc.Text)))
		if ok && namesFile && d.Config().For(f.Path).Vocabulary.Key(e.Key.In(doc.Text)) == record.TitleKey {
			d.Edit(f.Path, style.Fill(doc.Text, record.Field{Key: record.TitleKey, Syntax: record.InHeader, Value: e.Value}, lead+title))
			break
		}
	}
	for _, linker := range d.Linkers(f.Path) {
		doc, _ := d.Parse(linker.Path)
		var edits []source.Edit
		for i := range doc.Links {
			l := &doc.Links[i]
			inHeading := slices.ContainsFunc(doc.Headings, func(h markdown.Heading) bool { return h.Span.Covers(l.Span) }) // its anchor would change
			if d.Follow(l) != f.Path || l.Fragment != now.Slug && (l.Fragment != "" || !namesFile) || l.Image || inHeading || isShortcut(doc.Text, l) {
				continue
			}
			if lead, title, ok := quotes(l.Text); ok && !strings.ContainsAny(title, "[]|") {
				edits = append(edits, style.Relabel(doc.Text, l, len(lead), title))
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
