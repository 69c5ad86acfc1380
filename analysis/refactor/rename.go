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
			switch w, hasID := record.ReadID(text); {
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
		retitle(d, []string{f.Path}, func() { d.Replace(f.Path, span, text) })
		return nil
	}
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
		return nil
	}
}

// Move moves a file or a folder, and rewrites what names it.
func Move(from, to string) edit.Plan {
	return func(d *edit.Draft) error {
		if exists, _ := d.Stat(from); !exists {
			return fmt.Errorf("%s does not exist, so it cannot be moved", from)
		}
		d.Rename(from, to)
		return Follow(map[string]string{from: to})(d)
	}
}

// restem rewrites a record's file name where it is not a link's destination: in relations, in link text and in prose.
func restem(d *edit.Draft, r *index.Record, to string) {
	old, name := record.Stem(path.Base(r.File.Path)), record.Stem(path.Base(to))
	if old == name {
		return
	}
	files := map[string]bool{}
	for _, edge := range d.ClaimsOn(r) {
		files[edge.From.File.Path] = true
	}
	for _, f := range d.Linkers(r.File.Path) {
		files[f.Path] = true
	}
	namesIt := func(p record.Phrase) bool {
		return strings.HasSuffix("/"+r.File.Path, "/"+strings.TrimLeft(p.Text, "./")) && len(d.Named(path.Base(p.Text))) <= 1
	}
	for _, other := range d.Records() {
		if slices.ContainsFunc(other.Paths, namesIt) {
			files[other.File.Path] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		doc, _ := d.Parse(file)
		edits := map[source.Span]string{}
		replaceIn := func(span source.Span) {
			if at := strings.LastIndex(strings.ToLower(span.In(doc.Text)), strings.ToLower(old)); at >= 0 && at+len(old) <= span.Len() {
				edits[source.Range(at, at+len(old)).Shift(span.Start)] = name
			}
		}
		for _, l := range doc.Links {
			if l.File == r.File.Path && l.Kind == markdown.Inline && (old != r.Label || record.IsMarkdown(l.Label())) && len(old) > 4 {
				replaceIn(l.TextSpan)
			}
		}
		for _, from := range d.File(file).Records {
			now := d.Current(from)
			for _, claim := range now.Relations {
				if found, _ := d.Resolve(from, claim); claim.Target.Stem != "" && slices.Equal(found, []*index.Record{r}) {
					replaceIn(claim.Target.Span)
				}
			}
			for _, p := range now.Paths {
				if namesIt(p) {
					replaceIn(p.Span)
				}
			}
		}
		d.Edit(file, editsOf(edits)...)
	}
}

func editsOf(replacements map[source.Span]string) (edits []source.Edit) {
	for span, text := range replacements {
		edits = append(edits, source.Edit{Span: span, New: text})
	}
	return edits
}
