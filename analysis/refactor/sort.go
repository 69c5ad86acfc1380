package refactor

import (
	"regexp"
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

func descends(run []*record.Record) bool {
	return len(run) >= 3 && run[0].ID.Number > run[len(run)-1].ID.Number &&
		slices.IsSortedFunc(run, func(a, b *record.Record) int { return byNumber(b, a) })
}

// RunsBackward reports whether a file has three or more records, and each kind runs newest first.
func RunsBackward(records []*index.Record) bool {
	return len(records) >= 3 && !slices.ContainsFunc(runs(plain(records)), func(run []*record.Record) bool {
		return !slices.IsSortedFunc(run, func(a, b *record.Record) int { return byNumber(b, a) })
	}) && len(runs(plain(records))) < len(records)
}

// Strays returns the fewest records that must move for each kind in a file to ascend.
func Strays(records []*index.Record) (found []*record.Record) {
	if len(records) < 2 {
		return nil
	}
	for _, run := range runs(plain(records)) {
		found = append(found, strays(run)...)
	}
	return found
}

// strays returns what is left out of a longest ascending subsequence.
func strays(run []*record.Record) []*record.Record {
	if slices.IsSortedFunc(run, byNumber) || descends(run) {
		return nil
	}
	var tails []int
	previous := make([]int, len(run))
	for i, r := range run {
		length := sort.Search(len(tails), func(n int) bool { return run[tails[n]].ID.Number > r.ID.Number })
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
		restructure(d, []string{f.Path}, func() { sortFile(d, f.Path) })
		return nil
	}
}

func sortFile(d *edit.Draft, file string) {
	doc, page := d.Parse(file)
	var records []*record.Record
	for i := range page.Records {
		if found, _ := d.Lookup(&index.File{Path: file}, page.Records[i].ID); len(found) > 0 || record.IsUsualPrefix(page.Records[i].ID.Prefix) {
			records = append(records, &page.Records[i])
		}
	}
	var edits []source.Edit
	for _, run := range runs(records) {
		edits = append(edits, sortRun(doc, run)...)
	}
	d.Edit(file, edits...)
}

func sortRun(doc *markdown.Document, run []*record.Record) (edits []source.Edit) {
	stray := map[*record.Record]bool{}
	for _, r := range strays(run) {
		stray[r] = true
	}
	if len(stray) == 0 {
		return nil
	}
	// A group is the slots under one heading, or in one table.
	var slots [][]source.Span
	groupOf := map[*record.Record]int{}
	for i, r := range run {
		if i == 0 || r.Slug != run[i-1].Slug && r.Form == record.Row ||
			slices.ContainsFunc(doc.BlocksIn(source.Range(run[i-1].Span.End, r.Span.Start)), func(b markdown.Block) bool { return opensGroup(doc, b, r) }) {
			slots = append(slots, nil)
		}
		groupOf[r] = len(slots) - 1
		slots[len(slots)-1] = append(slots[len(slots)-1], extent(doc, r))
	}
	sorted := slices.SortedStableFunc(slices.Values(run), byNumber)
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
				edits = append(edits, removal(doc, slot, run[0].Form))
			case i == len(group)-1:
				edits = append(edits, source.Edit{Span: slot, New: strings.Join(texts[g][i:], separator(doc, run))})
			case texts[g][i] != slot.In(doc.Text):
				edits = append(edits, source.Edit{Span: slot, New: texts[g][i]})
			}
		}
	}
	return edits
}

func opensGroup(doc *markdown.Document, b markdown.Block, next *record.Record) bool {
	if b.Kind != markdown.HeadingBlock {
		return next.Form == record.Row && b.Kind != markdown.Table
	}
	w, isID := record.ReadID(doc.Headings[b.Heading].Text)
	return !isID || !record.IsUsualPrefix(w.ID.Prefix)
}

var fileLevelLine = regexp.MustCompile(`^(?:\s*\[[^\]]+\]:|<!--\s*declog-ignore-file\b)`)

// extent returns the text that moves with a record. A closing rule, a footer after it, and
// link definitions at its end belong to the file.
func extent(doc *markdown.Document, r *record.Record) source.Span {
	span := r.Span
	if r.Form == record.Row {
		return span
	}
	blocks := doc.BlocksIn(span)
	for i := len(blocks) - 1; i > 0 && blocks[i].Depth == 0; i-- {
		if b := blocks[i]; b.Kind == markdown.Rule && !b.Quoted {
			span.End = b.Span.Start
		} else if b.Kind != markdown.Paragraph && b.Kind != markdown.HTML || i < len(blocks)-3 || span.End != r.Span.End ||
			slices.ContainsFunc(r.Fields, func(f record.Field) bool { return f.Key != record.OtherKey && b.Span.Meets(f.Value) }) {
			break
		}
	}
	for {
		last := source.Line(doc.Text, span.Trim(doc.Text).End)
		if last.Start <= span.Start || doc.InCode(last.Start) || !fileLevelLine.MatchString(last.In(doc.Text)) {
			return source.Range(span.Start, last.End)
		}
		span.End = last.Start
	}
}

// separator returns what a file puts between records: a blank line, or a rule as well.
func separator(doc *markdown.Document, run []*record.Record) string {
	if run[0].Form == record.Row {
		return "\n"
	}
	for i := len(run) - 1; i > 0; i-- {
		gap := doc.Text[extent(doc, run[i-1]).End:run[i].Span.Start]
		if strings.Trim(gap, "-*_ \t\r\n") == "" {
			return gap
		}
	}
	return "\n\n"
}

// removal returns the edit that takes a record's extent out, with the blank lines before it.
func removal(doc *markdown.Document, slot source.Span, form record.Form) source.Edit {
	text := doc.Text
	start := source.Line(text, len(strings.TrimRight(text[:slot.Start], " \t\r\n"))).End
	above := doc.BlocksIn(source.Range(max(start-1, 0), start))
	if form == record.Section && len(above) > 0 && above[0].Kind == markdown.Rule {
		rest := source.Range(slot.End, len(text)).Trim(text)
		if next := doc.BlocksIn(rest); len(next) == 0 || next[0].Kind == markdown.Rule { // or two rules would meet
			start = source.Line(text, len(strings.TrimRight(text[:above[0].Span.Start], " \t\r\n"))).End
		}
	}
	if start >= slot.Start || strings.Trim(text[:start], source.BOM+" \t\r\n") == "" {
		return source.Edit{Span: slot}
	}
	return source.Edit{Span: source.Range(start, slot.End)}
}
