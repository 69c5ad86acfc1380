package refactor

import (
	"slices"
	"sort"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// runs returns the records of a file that should be in order together: those of one prefix and form, in
// one section or table. Sorting moves no record from one run to another.
func runs(headings []markdown.Heading, records []*record.Record) (found [][]*record.Record) {
	section := 0 // where its runs start in found
	for i, r := range records {
		if i > 0 && startsSection(headings, records[i-1], r) {
			section = len(found)
		}
		n := slices.IndexFunc(found[section:], func(run []*record.Record) bool {
			last := run[len(run)-1]
			return last.ID.Prefix == r.ID.Prefix && last.Form == r.Form
		})
		if n < 0 {
			n, found = len(found)-section, append(found, nil)
		}
		found[section+n] = append(found[section+n], r)
	}
	return found
}

// An order says whether the newest record is first.
type order bool

const oldestFirst, newestFirst order = false, true

func (o order) compare(a, b *record.Record) int {
	if o == newestFirst {
		a, b = b, a
	}
	return a.ID.Number - b.ID.Number
}

// strays returns what is left out of a longest subsequence that is in order.
func strays(run []*record.Record, by order) []*record.Record {
	if slices.IsSortedFunc(run, by.compare) || len(run) >= 3 && slices.IsSortedFunc(run, newestFirst.compare) {
		return nil
	}
	var tails []int
	previous := make([]int, len(run))
	for i, r := range run {
		length := sort.Search(len(tails), func(n int) bool { return by.compare(run[tails[n]], r) > 0 })
		if previous[i] = -1; length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, 0)
		}
		tails[length] = i
	}
	left := slices.Clone(run)
	for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
		left[i] = nil
	}
	return slices.DeleteFunc(left, func(r *record.Record) bool { return r == nil })
}

// Sort puts the records of each section of a file in order. What lies between them stays.
func Sort(f *index.File) edit.Plan {
	return func(d *edit.Draft) error {
		_, descends := Strays(f.Records)
		restructure(d, []string{f.Path}, func() { sortFile(d, f.Path, order(descends)) })
		return nil
	}
}

// keepSorted sorts a file if the records that it takes after were in order.
func keepSorted(d *edit.Draft, file string, like *index.File) {
	if misplaced, descends := Strays(like.Records); misplaced == nil {
		sortFile(d, file, order(descends))
	}
}

func sortFile(d *edit.Draft, file string, by order) {
	doc, page := d.Parse(file)
	var records []*record.Record
	for i := range page.Records {
		if found, _ := d.Lookup(&index.File{Path: file}, page.Records[i].ID); len(found) > 0 || record.IsUsualPrefix(page.Records[i].ID.Prefix) {
			records = append(records, &page.Records[i])
		}
	}
	var edits []source.Edit
	for _, run := range runs(doc.Headings, records) {
		if len(strays(run, by)) == 0 {
			continue
		}
		for i, r := range slices.SortedStableFunc(slices.Values(run), by.compare) {
			if r != run[i] {
				edits = append(edits, source.Edit{Span: Extent(doc, run[i]), New: Extent(doc, r).In(doc.Text)})
			}
		}
	}
	d.Edit(file, edits...)
}

// startsSection reports whether two records are parted by a heading that is no record's, or by the end of a table.
func startsSection(headings []markdown.Heading, previous, r *record.Record) bool {
	const crlf = len("\r\n")
	if r.Form.HasColumns() && previous.Form.HasColumns() && r.Span.Start-previous.Span.End > crlf {
		return true
	}
	from := sort.Search(len(headings), func(i int) bool { return headings[i].Span.Start >= previous.Span.End })
	for _, h := range headings[from:] {
		if h.Span.Start >= r.Span.Start {
			break
		}
		if w, isID := record.ReadID(h.Text); !isID || !record.IsUsualPrefix(w.ID.Prefix) {
			return true
		}
	}
	return false
}

// Strays returns the fewest records that must move for a file to be in the order that most keep, and whether that is newest first.
func Strays(records []*index.Record) (misplaced []*record.Record, descends bool) {
	if len(records) < 2 {
		return nil, false
	}
	all, back := runs(records[0].File.Headings, records[0].File.Parsed()), 0
	for _, run := range all {
		if run[0].ID.Stem == "" && shape.NewestFirst(run) {
			back += len(run)
		}
	}
	descends = len(records) > 2 && 2*back > len(records)
	for _, run := range all {
		misplaced = append(misplaced, strays(run, order(descends))...)
	}
	return misplaced, descends
}
