package refactor

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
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
func Follow(moves map[string]string) edit.Plan {
	return func(d *edit.Draft) error {
		for _, from := range slices.Sorted(maps.Keys(moves)) {
			if f := d.File(from); f != nil && f.Whole() != nil {
				restem(d, f.Whole(), moves[from])
			}
		}
		relink(d, relocation{paths: moves})
		for _, r := range d.Records() {
			if to, moved := moves[r.Form.Place(r.File.Path)]; moved && r.Form.OwnsFile() {
				followPath(d, r, to)
			}
		}
		noteSkipped(d, moves)
		return nil
	}
}

// Move moves a file or a folder, and rewrites what names it.
func Move(from, to string) edit.Plan {
	return func(d *edit.Draft) error {
		if exists, _ := d.Stat(from); !exists {
			return fmt.Errorf("%s does not exist, so it cannot be moved", from)
		}
		moves := map[string]string{from: to}
		d.Rename(from, to)
		// A page that is named after its folder, as in 0001-a/0001-a.md, stays so.
		if page := from + "/" + path.Base(from) + ".md"; d.File(page) != nil && d.File(page).Whole() != nil {
			d.Rename(page, path.Join(from, path.Base(to)+".md"))
			moves[page] = path.Join(to, path.Base(to)+".md")
		}
		return Follow(moves)(d)
	}
}
