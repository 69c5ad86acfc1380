package refactor

import (
	"slices"
	"sort"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// runs returns the records of a file that should ascend together.
func runs(records []*record.Record) (found [][]*record.Record) {
	for _, r := range records {
		i := slices.IndexFunc(found, func(run []*record.Record) bool { return run[0].ID.Prefix == r.ID.Prefix && run[0].Form == r.Form })
		if i < 0 {
			i, found = len(found), append(found, nil)
		}
		found[i] = append(found[i], r)
	}
	return found
}

func plain(records []*index.Record) []*record.Record {
	list := make([]*record.Record, len(records))
	for i, r := range records {
		list[i] = r.Record
	}
	return list
}

func byNumber(a, b *record.Record) int { return a.ID.Number - b.ID.Number }

func newestFirst(a, b *record.Record) int { return byNumber(b, a) }

// An order is byNumber or newestFirst.
type order func(a, b *record.Record) int

// orderOf returns the order that a file keeps, or nil if it keeps none.
func orderOf(records []*index.Record) order {
	switch {
	case RunsBackward(records):
		return newestFirst
	case len(Strays(records)) == 0:
		return byNumber
	}
	return nil
}

func descends(run []*record.Record) bool {
	return len(run) >= 3 && run[0].ID.Number > run[len(run)-1].ID.Number && slices.IsSortedFunc(run, newestFirst)
}

// RunsBackward reports whether a file has three or more records, and each kind runs newest first.
func RunsBackward(records []*index.Record) bool {
	all := runs(plain(records))
	ascends := func(run []*record.Record) bool { return !slices.IsSortedFunc(run, newestFirst) }
	return len(records) >= 3 && len(all) < len(records) && !slices.ContainsFunc(all, ascends)
}

// Strays returns the fewest records that must move for each kind in a file to ascend.
func Strays(records []*index.Record) (found []*record.Record) {
	if len(records) < 2 {
		return nil
	}
	for _, run := range runs(plain(records)) {
		found = append(found, strays(run, byNumber)...)
	}
	return found
}

// strays returns what is left out of a longest subsequence that is in order.
func strays(run []*record.Record, by order) []*record.Record {
	if slices.IsSortedFunc(run, by) || descends(run) {
		return nil
	}
	var tails []int
	previous := make([]int, len(run))
	for i, r := range run {
		length := sort.Search(len(tails), func(n int) bool { return by(run[tails[n]], r) > 0 })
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

// Sort puts the records of a file in order. What lies between them stays, and so does
// each record that is in order, under the heading it has.
func Sort(f *index.File) edit.Plan {
	return func(d *edit.Draft) error {
		restructure(d, []string{f.Path}, func() { sortFile(d, f.Path, byNumber) })
		return nil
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
	var emptied []source.Span
	for _, run := range runs(records) {
		filled, left := sortRun(doc, run, by)
		edits, emptied = append(edits, filled...), append(emptied, left...)
	}
	d.Edit(file, append(edits, removals(doc, emptied)...)...)
}

// sortRun returns the edits that put records into one another's slots, and the slots that are left over.
func sortRun(doc *markdown.Document, run []*record.Record, by order) (edits []source.Edit, emptied []source.Span) {
	stray := map[*record.Record]bool{}
	for _, r := range strays(run, by) {
		stray[r] = true
	}
	if len(stray) == 0 {
		return nil, nil
	}
	// A group is the slots under one heading, or in one table.
	var slots [][]source.Span
	groupOf := map[*record.Record]int{}
	for i, r := range run {
		if i == 0 || startsGroup(doc, run[i-1], r) {
			slots = append(slots, nil)
		}
		groupOf[r] = len(slots) - 1
		slots[len(slots)-1] = append(slots[len(slots)-1], extent(doc, r))
	}
	sorted := slices.SortedStableFunc(slices.Values(run), by)
	// A stray keeps its group as far as the records before and after it allow.
	ceilings := make([]int, len(sorted))
	for i, ceiling := len(sorted)-1, len(slots)-1; i >= 0; i-- {
		if !stray[sorted[i]] {
			ceiling = groupOf[sorted[i]]
		}
		ceilings[i] = ceiling
	}
	texts := make([][]string, len(slots))
	for i, floor := 0, 0; i < len(sorted); i++ {
		floor = max(floor, min(groupOf[sorted[i]], ceilings[i]))
		texts[floor] = append(texts[floor], extent(doc, sorted[i]).In(doc.Text))
	}
	for g, group := range slots {
		for i, slot := range group {
			switch {
			case i >= len(texts[g]):
				emptied = append(emptied, slot)
			case i == len(group)-1:
				edits = append(edits, source.Edit{Span: slot, New: strings.Join(texts[g][i:], separator(doc, run))})
			case texts[g][i] != slot.In(doc.Text):
				edits = append(edits, source.Edit{Span: slot, New: texts[g][i]})
			}
		}
	}
	return edits, emptied
}

// startsGroup reports whether a heading that is no record's, or the end of a table, parts two records.
func startsGroup(doc *markdown.Document, previous, r *record.Record) bool {
	if r.Form.HasColumns() {
		return doc.BlocksIn(previous.Span)[0].Span != doc.BlocksIn(r.Span)[0].Span
	}
	return slices.ContainsFunc(doc.BlocksIn(source.Range(previous.Span.End, r.Span.Start)), func(b markdown.Block) bool {
		if b.Kind != markdown.HeadingBlock {
			return false
		}
		w, isID := record.ReadID(doc.Headings[b.Heading].Text)
		return !isID || !record.IsUsualPrefix(w.ID.Prefix)
	})
}
