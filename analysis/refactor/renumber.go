package refactor

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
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
	return func(d *edit.Draft) error {
		isFreeHere := len(d.Numbered(r.Series, record.ID{Number: n})) == 0
		if holder := numbersElsewhere(d.Snapshot, r.Series, r, d.Note)[n]; holder != "" && isFreeHere {
			return fmt.Errorf("%s number %d; the next free one is %d", holder, n, NextNumber(d.Snapshot, r.Series))
		}
		return renumber(d, batch{{r: r, n: n, path: newPath}}, true)
	}
}

// RenumberNext is Renumber with the next free number.
func RenumberNext(r *index.Record) edit.Plan {
	return func(d *edit.Draft) error {
		return renumber(d, batch{{r: r, n: FreeNumbers(d.Snapshot, r.Series, 0, d.Note)()}}, true)
	}
}

// RenumberAll is Renumber for many records, in one pass over the workspace. Unless it sorts, every line keeps its place.
func RenumberAll(numbers map[*index.Record]int, sorts bool) edit.Plan {
	return func(d *edit.Draft) error {
		var b batch
		for _, r := range d.Records() {
			if n, ok := numbers[r]; ok {
				b = append(b, &renumbering{r: r, n: n})
			}
		}
		slices.SortStableFunc(b, func(x, y *renumbering) int { return x.r.ID.Number - y.r.ID.Number })
		return renumber(d, b, sorts)
	}
}

// A renumbering finds the edits that give one record a number.
type renumbering struct {
	r    *index.Record
	n    int
	path string // its new one, if the user chose that

	d     *edit.Draft
	edits map[string]map[source.Span]string // those of the whole batch, by file
}

// A batch is in the order of the old numbers.
type batch []*renumbering

// between returns those whose old number is in a range.
func (b batch) between(low, high int) batch {
	from := func(n int) int { return sort.Search(len(b), func(i int) bool { return b[i].r.ID.Number >= n }) }
	return b[from(low):from(high+1)]
}

func renumber(d *edit.Draft, b batch, sorts bool) error {
	edits, numbers, moves := map[string]map[source.Span]string{}, map[*index.Record]int{}, map[string]string{}
	for _, x := range b {
		x.d, x.edits, numbers[x.r] = d, edits, x.n
		if err := x.check(); err != nil {
			return err
		}
		file := x.r.File.Path
		digits := shape.Of(d.Snapshot, x.r.Series).Digits(x.n)
		if name := record.NameOf(file); !x.r.Form.OwnsFile() {
			digits = shape.At(d.Snapshot, x.r.Series, file).Digits(x.n)
			x.rewrite(file, x.r.IDSpan, digits)
		} else if dir, base := path.Split(x.r.Form.Place(file)); name.IsNumber() {
			moves[dir+base] = cmp.Or(x.path, dir+base[:name.Start]+digits+base[name.End:])
		}
		x.references()
	}
	b.links(d)
	b.mentions(d)
	b.otherFiles(d)
	b.frontMatter(d)
	files := slices.Sorted(maps.Keys(edits))
	// Any heading that mentions a record changes its anchor.
	retitle(d, slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !record.IsMarkdown(file) }), func() {
		for _, file := range files {
			d.Edit(file, editsOf(edits[file])...)
		}
	})
	if sorts {
		resort(d, numbers)
	}
	if len(moves) > 0 {
		return moveAll(d, moves)
	}
	noteSkipped(d, nil)
	return nil
}

func (x *renumbering) check() error {
	s, r, n := x.d.Snapshot, x.r, x.n
	switch taken := s.Numbered(r.Series, record.ID{Number: n}); {
	case r.IsNamed():
		return fmt.Errorf("%s has no number, since its log knows records by name; rename it instead", r.Label)
	case r.ID.Stem != "":
		return fmt.Errorf("%s is named by its date and has no number; rename its file instead", r.Label)
	case record.HasTwoParts(r.Label):
		return fmt.Errorf("%s has a number in two parts, which declog does not change; edit it by hand", r.Label)
	case n < 0 || n > 9_999_999:
		return fmt.Errorf("%d cannot be a record's number", n)
	case n == r.ID.Number:
		return fmt.Errorf("%s already has number %d; leave the number out to take the next free one, %d", r.Label, n, NextNumber(s, r.Series))
	case len(taken) > 0:
		return fmt.Errorf("number %d is taken by %s in %s; the next free one is %d", n, taken[0].Label, taken[0].File.Path, NextNumber(s, r.Series))
	case unreadNumbers(s, r.Series)[n] != "":
		return fmt.Errorf("number %d is taken by %s; the next free one is %d", n, unreadNumbers(s, r.Series)[n], NextNumber(s, r.Series))
	}
	return nil
}

// resort moves records and their entries to where their new numbers belong, in the files and indexes that were in order.
func resort(d *edit.Draft, numbers map[*index.Record]int) {
	files, series := map[*index.File]bool{}, map[*index.Series]bool{}
	for _, r := range d.Records() {
		if _, ok := numbers[r]; !ok {
			continue
		}
		if !series[r.Series] {
			for _, ix := range indexpage.Of(d.Snapshot, r.Series) {
				ix.Reorder(d, numbers)
			}
		}
		if file := r.File.Path; !files[r.File] && !r.Form.OwnsFile() {
			restructure(d, []string{file}, func() { keepSorted(d, file, r.File) })
		}
		files[r.File], series[r.Series] = true, true
	}
}

// rewrite changes the record's number in a span to some digits or, with none, keeps its padding.
func (x *renumbering) rewrite(file string, span source.Span, digits string) {
	text := span.In(x.d.Text(file))
	if at, ok := style.FindNumber(text, x.r.ID.Number); ok {
		x.set(file, at.Shift(span.Start), cmp.Or(digits, style.Pad(x.n, at.In(text))))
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

// references rewrites the numbers that the record gives itself, and those in the links and relations that lead to it.
func (x *renumbering) references() {
	d, r := x.d, x.r
	for _, stated := range r.Numbers {
		x.set(r.File.Path, stated.Span, style.Pad(x.n, stated.Span.In(d.Text(r.File.Path))))
	}
	for _, edge := range d.StatedOf(r) {
		if ref := edge.Target; ref.Link == nil && ref.Stem == "" {
			found, _ := d.Resolve(edge.From, edge.Relation)
			x.certain(edge.From.File, ref.Span, found)
		}
	}
}

// links rewrites the numbers in the links to the records, and beside those in an index.
func (b batch) links(d *edit.Draft) {
	byRecord, linkers := map[*index.Record]*renumbering{}, map[*index.File]bool{}
	for _, x := range b {
		byRecord[x.r] = x
		for _, f := range slices.Concat(d.Linkers(x.r.File.Path), d.Linkers(x.r.Form.Place(x.r.File.Path))) {
			linkers[f] = true
		}
	}
	for _, f := range slices.SortedFunc(maps.Keys(linkers), func(a, b *index.File) int { return strings.Compare(a.Path, b.Path) }) {
		for i := range f.Links {
			if l := &f.Links[i]; l.Local() && byRecord[d.Target(l)] != nil {
				byRecord[d.Target(l)].linkText(f, l)
			}
		}
		for _, listing := range f.Listings {
			for _, e := range listing.Entries {
				if e.Link != nil && byRecord[d.Target(e.Link)] != nil {
					byRecord[d.Target(e.Link)].rewrite(f.Path, numberOf(d.Text(f.Path), e, listing.IsTable()), "")
				}
			}
		}
	}
}

var idCell = lazy.Regexp(`^\D*\d+\D*$`)

// numberOf returns where an entry may give a number besides its link: in its first cell, or as in "* 002 - [Push](…)".
func numberOf(text string, e record.Entry, isRow bool) source.Span {
	lead := source.Range(e.Lines.Start, e.Link.Span.Start)
	if !isRow && strings.Contains(lead.In(text), " 0") {
		return lead
	}
	if isRow {
		if cell := markdown.SplitRow(text, e.Lines).Cells[0]; !cell.Meets(e.Link.Span) && len(record.Words(cell.In(text))) <= 1 && idCell().MatchString(cell.In(text)) {
			return cell
		}
	}
	return source.Span{}
}

func (x *renumbering) linkText(f *index.File, l *markdown.Link) {
	text := x.d.Text(f.Path)
	before := len(x.edits[f.Path])
	if m := leadingNumber().FindStringSubmatchIndex(l.Text); m != nil && x.numbersLink(l.Text[m[2]:m[3]], l.Text[m[3]:]) {
		x.rewrite(f.Path, source.Range(m[2], m[3]).Shift(l.TextSpan.Start), "")
	} else if m != nil && style.Number(l.Text[m[2]:m[3]]) == x.r.ID.Number {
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
