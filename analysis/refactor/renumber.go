package refactor

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Renumber gives a record another number: in its file name, title and fields, and wherever it is named.
// A hit that may mean something else is left, and noted.
func Renumber(r *index.Record, n int) edit.Plan { return RenumberAs(r, n, "") }

// RenumberAs is Renumber with the new path of a record that has a file to itself, or "" to change only the number there.
func RenumberAs(r *index.Record, n int, newPath string) edit.Plan {
	return renumber(r, n, newPath, true)
}

// RenumberInPlace is Renumber that sorts nothing, so that every line of every file keeps its place.
func RenumberInPlace(r *index.Record, n int) edit.Plan { return renumber(r, n, "", false) }

// Extent returns the text that belongs to a record in a file of several.
func Extent(doc *markdown.Document, r *record.Record) source.Span { return extent(doc, r) }

func renumber(r *index.Record, n int, newPath string, sorts bool) edit.Plan {
	return func(d *edit.Draft) error {
		switch taken := d.Numbered(r.Series, record.ID{Number: n}); {
		case r.IsNamed():
			return fmt.Errorf("%s has no number, since its log knows records by name; rename it instead", r.Label)
		case r.ID.Stem != "":
			return fmt.Errorf("%s is named by its date and has no number; rename its file instead", r.Label)
		case record.HasTwoParts(r.Label):
			return fmt.Errorf("%s has a number in two parts, which declog does not change; edit it by hand", r.Label)
		case n < 0 || n > 9_999_999:
			return fmt.Errorf("%d cannot be a record's number", n)
		case n == r.ID.Number:
			return fmt.Errorf("%s already has number %d; leave the number out to take the next free one, %d", r.Label, n, NextNumber(d.Snapshot, r.Series))
		case len(taken) > 0:
			return fmt.Errorf("number %d is taken by %s in %s; the next free one is %d", n, taken[0].Label, taken[0].File.Path, NextNumber(d.Snapshot, r.Series))
		}
		if holder, taken := unreadNumbers(d.Snapshot, r.Series)[n]; taken {
			return fmt.Errorf("number %d is taken by %s; the next free one is %d", n, holder, NextNumber(d.Snapshot, r.Series))
		}
		file := r.File.Path
		digits := shape.At(d.Snapshot, r.Series, file).Digits(n)
		edits := (&renumbering{d: d, r: r, n: n, edits: map[string]map[source.Span]string{}}).collect(digits)
		files := slices.Sorted(maps.Keys(edits))
		// Any heading that mentions the record changes its anchor.
		retitle(d, slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !record.IsMarkdown(file) }), func() {
			for _, file := range files {
				d.Edit(file, editsOf(edits[file])...)
			}
		})
		for _, ix := range indexpage.Of(d.Snapshot, r.Series) {
			if sorts {
				ix.Reorder(d, r, n)
			}
		}
		if name := record.NameOf(file); r.Form.OwnsFile() && name.IsNumber() {
			place := r.Form.Place(file)
			base := path.Base(place)
			to := path.Join(path.Dir(place), base[:name.Start]+digits+base[name.End:])
			return Move(place, cmp.Or(newPath, to))(d)
		}
		if by, misplaced := orderOf(r.File.Records); sorts && misplaced == nil {
			restructure(d, []string{file}, func() { sortFile(d, file, by) })
		}
		noteSkipped(d, nil)
		return nil
	}
}

type renumbering struct {
	d     *edit.Draft
	r     *index.Record
	n     int
	edits map[string]map[source.Span]string
}

var number = lazy.Regexp(`\d+`)

// rewrite changes the record's number in a span, and keeps its padding.
func (x *renumbering) rewrite(file string, span source.Span, digits string) {
	text := span.In(x.d.Text(file))
	for _, m := range number().FindAllStringIndex(text, -1) {
		if old, _ := strconv.Atoi(text[m[0]:m[1]]); old != x.r.ID.Number {
			continue
		}
		x.set(file, source.Range(m[0], m[1]).Shift(span.Start), cmp.Or(digits, style.Pad(x.n, text[m[0]:m[1]])))
		return
	}
}

func (x *renumbering) set(file string, span source.Span, digits string) {
	if x.edits[file] == nil {
		x.edits[file] = map[source.Span]string{}
	}
	x.edits[file][span] = digits
}

// certain rewrites a bare reference if it can mean only the record, or if git shows that its author
// meant the record. It notes one that could mean another.
func (x *renumbering) certain(f *index.File, span source.Span, found []*index.Record) {
	if !slices.Contains(found, x.r) || x.rewrites(f.Path, span) {
		return
	}
	var meant *index.Record
	text := x.d.Text(f.Path)
	if len(found) == 1 {
		meant = x.r
	} else if repo := x.d.Repository(); repo != nil && !slices.ContainsFunc(found, func(r *index.Record) bool { return r.Series != x.r.Series }) {
		meant = repo.Meant(f.Path, source.Line(text, span.Start).In(text), found)
	}
	switch meant {
	case x.r:
		x.rewrite(f.Path, span, "")
	case nil:
		leave(x.d, f.Path, text, span, "could mean more than one record")
	}
}

var leadingNumber = lazy.Regexp("^[*_`#]*(\\d+)(?:$|[*_`.:\\s])")

func (x *renumbering) collect(digits string) map[string]map[source.Span]string {
	d, r := x.d, x.r
	if !r.Form.OwnsFile() {
		x.rewrite(r.File.Path, r.IDSpan, digits)
	}
	for _, stated := range r.Numbers {
		x.set(r.File.Path, stated.Span, style.Pad(x.n, stated.Span.In(d.Text(r.File.Path))))
	}
	for _, f := range slices.Concat(d.Linkers(r.File.Path), d.Linkers(r.Form.Place(r.File.Path))) {
		for i := range f.Links {
			if l := &f.Links[i]; l.Local() && d.Target(l) == r {
				x.linkText(f, l)
			}
		}
		// In an index, the row's link says which record its id cell means.
		for _, listing := range f.Listings {
			for _, e := range listing.Entries {
				if e.Link != nil && d.Target(e.Link) == r && len(listing.Header.Cells) == 0 {
					if lead := source.Range(e.Lines.Start, e.Link.Span.Start); strings.Contains(lead.In(d.Text(f.Path)), " 0") { // "* 002 - [Push](…)"
						x.rewrite(f.Path, lead, "")
					}
				} else if e.Link != nil && d.Target(e.Link) == r {
					if cell := markdown.SplitRow(d.Text(f.Path), e.Lines).Cells[0]; !cell.Meets(e.Link.Span) && len(record.Words(cell.In(d.Text(f.Path)))) <= 1 && len(number().FindAllString(cell.In(d.Text(f.Path)), 2)) == 1 {
						x.rewrite(f.Path, cell, "")
					}
				}
			}
		}
	}
	for _, edge := range d.StatedOf(r) {
		if ref := edge.Target; ref.Link == nil && ref.Stem == "" {
			found, _ := d.Resolve(edge.From, edge.Relation)
			x.certain(edge.From.File, ref.Span, found)
		}
	}
	x.mentions()
	x.otherFiles()
	if r.Form.OwnsFile() {
		x.frontMatter()
	}
	return x.edits
}

func (x *renumbering) linkText(f *index.File, l *markdown.Link) {
	text := x.d.Text(f.Path)
	before := len(x.edits[f.Path])
	if m := leadingNumber().FindStringSubmatchIndex(l.Text); m != nil && x.numbersLink(l.Text[m[2]:m[3]], l.Text[m[3]:]) {
		x.rewrite(f.Path, source.Range(m[2], m[3]).Shift(l.TextSpan.Start), "")
	} else if m != nil && style.HasNumber(l.Text[:m[3]], x.r.ID.Number) {
		leave(x.d, f.Path, text, l.TextSpan, "may not open with the record's number")
	}
	for _, m := range record.FindMentions(text, l.TextSpan) {
		if x.isID(m.ID) {
			x.rewrite(f.Path, m.Span, "")
		}
	}
	// In prose, "hip-0001" in lower case is no citation. Here the link says that it is.
	if w, ok := record.ReadID(l.Text); ok && x.isID(w.ID) {
		x.rewrite(f.Path, source.Range(0, w.Len).Shift(l.TextSpan.Start), "")
	}
	// The text of [D-4] is also the name of its definition.
	if len(x.edits[f.Path]) > before && isShortcut(text, l) {
		x.rewrite(f.Path, source.Range(source.Line(text, l.Dest.Start).Start, l.Dest.Start), "")
	}
}

func (x *renumbering) isID(id record.ID) bool {
	return id.Number == x.r.ID.Number && (id.Prefix == x.r.ID.Prefix || id.Prefix == strings.ToUpper(string(x.r.Kind())))
}

// isShortcut reports whether a link is written [text] or [text][].
func isShortcut(text string, l *markdown.Link) bool {
	isReference := l.Kind == markdown.Reference || l.Kind == markdown.Repeat
	return isReference && (l.Span.End == l.TextSpan.End+1 || strings.HasSuffix(l.Span.In(text), "[]"))
}

// Restate corrects a number that a record's title or field gives wrongly.
func Restate(r *index.Record, wrong record.Number) edit.Plan {
	return func(d *edit.Draft) error {
		file := r.File.Path
		retitle(d, []string{file}, func() { d.Replace(file, wrong.Span, style.Pad(r.ID.Number, wrong.Span.In(d.Text(file)))) })
		return nil
	}
}

// RenumberNext is Renumber with the next free number.
func RenumberNext(r *index.Record) edit.Plan {
	return func(d *edit.Draft) error { return Renumber(r, TakeNumber(d, r.Series))(d) }
}
