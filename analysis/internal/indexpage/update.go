package indexpage

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Update makes an index list records with their status as the draft has it.
func (ix Index) Update(d *edit.Draft, records ...*index.Record) {
	ix.rewrite(d, func(w writer) []source.Edit { return w.updateMarks(records) })
	ix.rewrite(d, func(w writer) []source.Edit { return w.update(records) })
}

// rewrite runs a step on the index as the draft has it.
func (ix Index) rewrite(d *edit.Draft, step func(writer) []source.Edit) {
	doc, page := d.Parse(ix.File.Path)
	for _, now := range gather(d.Snapshot, ix.File, doc.Headings, page.Listings) {
		if now.Series == ix.Series {
			d.Edit(ix.File.Path, step(writer{Index: now, d: d, text: doc.Text})...)
		}
	}
}

// Reorder moves the entry of a record whose number is now n, in each listing that is in order.
// The draft may have changed the entries' text, but must not have added or removed any.
func (ix Index) Reorder(d *edit.Draft, r *index.Record, n int) {
	byOldNumber := func(a, b Entry) int { return a.Record.ID.Number - b.Record.ID.Number }
	for i := range ix.listings {
		entries := slices.DeleteFunc(slices.Clone(ix.Entries), func(e Entry) bool { return e.Listing != &ix.listings[i] || e.Record == nil })
		doc, page := d.Parse(ix.File.Path)
		if len(page.Listings) != len(ix.listings) || len(page.Listings[i].Entries) != len(entries) {
			continue
		}
		slots := slices.Clone(page.Listings[i].Entries)
		for j := range slots {
			slots[j].Lines = Entry{Entry: &page.Listings[i].Entries[j], Listing: &page.Listings[i]}.extent(doc.Text)
		}
		if !adjoin(doc.Text, slots) {
			continue
		}
		if !slices.IsSortedFunc(entries, byOldNumber) { // newest first, perhaps
			slices.Reverse(entries)
			slices.Reverse(slots)
		}
		from := slices.IndexFunc(entries, func(e Entry) bool { return e.Record == r })
		if from < 0 || !slices.IsSortedFunc(entries, byOldNumber) {
			continue
		}
		to, _ := slices.BinarySearchFunc(slices.Delete(entries, from, from+1), n, func(e Entry, n int) int { return e.Record.ID.Number - n })
		var edits []source.Edit
		for j, e := range slices.Insert(slices.Delete(slices.Clone(slots), from, from+1), to, slots[from]) {
			edits = append(edits, source.Edit{Span: slots[j].Lines, New: e.Lines.In(doc.Text)})
		}
		d.Edit(ix.File.Path, edits...)
	}
}

// adjoin reports whether nothing lies between entries, and no counter numbers them, so that they can trade places.
func adjoin(text string, entries []record.Entry) bool {
	for i, e := range entries {
		counted := style.Leading(strings.TrimSpace(e.Lines.In(text)), "0123456789") != ""
		if counted || i > 0 && source.Range(entries[i-1].Lines.End, e.Lines.Start).Trim(text).Len() > 0 {
			return false
		}
	}
	return true
}

// Remove returns the edit that takes an entry out, with its notes unless they link to other pages.
func (e Entry) Remove(text string) source.Edit {
	span := e.extent(text)
	if strings.Contains(text[e.Lines.End:span.End], "](") {
		span = e.Lines
	}
	return e.cut(text, span.End)
}

// cut returns the edit that takes out the lines from an entry's start to an offset.
func (e Entry) cut(text string, upTo int) source.Edit {
	if e.isAloneInMenu(text) { // a section must stay a list
		return source.Edit{Span: e.Lines, New: indent(e.Lines.In(text)) + "  []"}
	}
	end := source.Line(text, upTo).End
	if next := source.NextLine(text, end); next > end {
		isBlank := func(offset int) bool { return source.Line(text, offset).Trim(text).Len() == 0 }
		if e.Lines.Start > 0 && isBlank(e.Lines.Start-1) && isBlank(next) { // or two blank lines would meet
			next = source.NextLine(text, next)
		}
		return source.Edit{Span: source.Range(e.Lines.Start, next)}
	}
	return source.Edit{Span: source.Range(len(strings.TrimRight(text[:e.Lines.Start], "\r\n")), end)}
}

// isAloneInMenu reports whether an entry is the only item of a section in YAML.
func (e Entry) isAloneInMenu(text string) bool {
	if e.Link == nil || e.Link.Notation != markdown.MenuPath {
		return false
	}
	rest := text[:e.Lines.Start] + text[e.Lines.End:]
	y := markdown.ParseYAML(rest, source.Range(0, len(rest)))
	_, nav := markdown.YAMLEntry(y.Root, "nav")
	emptied := false
	markdown.YAMLScalars(nav, nil, func(_ []string, item *yaml.Node) { emptied = emptied || item.Tag == "!!null" })
	return emptied
}

func indent(line string) string { return style.Leading(line, " \t") }

type writer struct {
	Index
	d    *edit.Draft
	text string
}

func (w writer) update(records []*index.Record) (edits []source.Edit) {
	entries := map[*index.Record][]Entry{}
	for _, e := range w.Entries {
		entries[e.Record] = append(entries[e.Record], e)
	}
	for _, r := range records {
		now := w.d.Current(r)
		if entries[r] == nil {
			edits = append(edits, w.insert(r, now, "")...)
		}
		disagrees := func(e Entry) bool { return e.Disagrees(now, w.d.Habits(w.Series).Strict) }
		// A record may be under two headings, and moves to its new one only once.
		placed := slices.ContainsFunc(entries[r], func(e Entry) bool { return !disagrees(e) && e.Listing.Group.Meaning != "" })
		for _, e := range entries[r] {
			switch {
			case !disagrees(e):
			case e.Status.Meaning != "":
				edits = append(edits, w.restatus(e, now))
			case placed:
				edits = append(edits, e.Remove(w.text))
			case !w.hasPlace(now):
				w.d.Note("%s lists %s under %q, and has no heading for %q", w.File.Path, r.Label, e.Says().Word, now.Status.Word)
			default:
				span := e.extent(w.text)
				if moved := w.insert(r, now, span.In(w.text)); moved != nil {
					edits, placed = append(append(edits, e.cut(w.text, span.End)), moved...), true
				}
			}
		}
	}
	return w.countOn(edits)
}

var counter = lazy.Regexp(`^\s*([1-9]\d*)[.)] `)

// countOn numbers the new items of a list that counts "1.", "2.", "3.". Each was written with the counter of the item above.
func (w writer) countOn(edits []source.Edit) []source.Edit {
	counterOf := func(line string) string {
		if m := counter().FindStringSubmatch(line); m != nil {
			return m[1]
		}
		return ""
	}
	n := len(w.Entries)
	if n < 2 || counterOf(w.Entries[n-1].Lines.In(w.text)) == counterOf(w.Entries[n-2].Lines.In(w.text)) {
		return edits
	}
	added := map[source.Span]int{}
	for i, e := range edits {
		above := counterOf(source.Line(w.text, max(e.Span.Start-1, 0)).In(w.text))
		if e.Span.Len() == 0 && above != "" && counterOf(e.New) == above {
			added[e.Span]++
			last, _ := strconv.Atoi(above)
			edits[i].New = style.WithNumber(e.New, last+added[e.Span])
		}
	}
	return edits
}

func (w writer) restatus(e Entry, now *record.Record) source.Edit {
	if e.hasRemark(w.text) {
		return source.Edit{Span: e.Status.Span, New: shape.CaseLike(now.Status.Word, e.Status.Word)}
	}
	status := w.statusCell(now, e)
	if padded, ok := style.FillPadded(w.text, e.Cell, status); ok {
		return padded
	}
	return source.Edit{Span: e.Cell, New: status}
}

// statusCell writes a status as the index writes it elsewhere, emoji and all.
func (w writer) statusCell(r *record.Record, like Entry) string {
	for _, e := range w.Entries {
		if e.Status.Meaning == "" || e.Status.Meaning != r.Status.Meaning || e.Status.Partial != r.Status.Partial {
			continue
		}
		if cell := e.Cell.In(w.text); len(record.Words(cell)) == len(record.Words(e.Status.Word)) { // it has no remark
			return cell
		}
	}
	mark := ""
	if span := w.markSpan(like); span.Len() > 0 && like.Cell.Covers(span) {
		if mark = w.markFor(r); span == like.Cell && mark != "" {
			return mark
		}
	}
	if like.Status.Word == "" {
		return style.Escape(r.Status.Word)
	}
	return strings.TrimSpace(mark + " " + style.Escape(shape.CaseLike(r.Status.Word, like.Status.Word)))
}

// peers returns the status heading that suits a record, if any, and the entries among which it belongs.
func (ix *Index) peers(r *index.Record, now *record.Record) (group *record.Listing, peers []Entry) {
	group = ix.groupFor(now)
	for _, e := range ix.Entries {
		if e.Record != nil && e.Record != r && (e.Listing == group || group == nil && e.Listing.Group.Meaning == "") {
			peers = append(peers, e)
		}
	}
	for _, place := range []func(string) string{path.Dir, path.Clean} {
		if near := slices.DeleteFunc(slices.Clone(peers), func(e Entry) bool { return place(e.Record.File.Path) != place(r.File.Path) }); len(near) > 0 {
			peers = near
		}
	}
	return group, peers
}

// insert adds a line for a record among its neighbours. With none given, it writes one like theirs.
func (w writer) insert(r *index.Record, now *record.Record, line string) []source.Edit {
	group, peers := w.peers(r, now)
	if !hasOnePlace(r, peers) {
		w.d.Note("%s has several sections; check that %s is in the right one", w.File.Path, r.Label)
	}
	if len(peers) == 0 {
		i := slices.IndexFunc(w.Entries, func(e Entry) bool { return e.Record != nil })
		if group == nil || i < 0 || w.File.Source || len(w.Entries[i].Listing.Header.Cells) > 0 {
			w.d.Note("%s has no place to list %s; add it by hand", w.File.Path, r.Label)
			return nil
		}
		return []source.Edit{{Span: source.At(group.Heading.End), New: "\n\n" + cmp.Or(line, w.line(r, now, w.Entries[i]))}}
	}
	return []source.Edit{w.insertAmong(peers, r, now, line)}
}

// insertAmong puts a record's line where the order of its peers has it.
func (w writer) insertAmong(peers []Entry, r *index.Record, now *record.Record, line string) source.Edit {
	if line != "" && w.File.Source { // YAML's sections need not be equally deep
		line = indent(peers[0].Lines.In(w.text)) + strings.TrimSpace(line)
	}
	order := func(a, b record.ID) int { return cmp.Or(a.Number-b.Number, strings.Compare(a.Stem, b.Stem)) }
	direction := cmp.Or(cmp.Compare(order(peers[len(peers)-1].Record.ID, peers[0].Record.ID), 0), 1)
	var before *Entry
	for i, e := range peers {
		if order(e.Record.ID, r.ID)*direction <= 0 && (before == nil || order(e.Record.ID, before.Record.ID)*direction >= 0) {
			before = &peers[i]
		}
	}
	if before == nil {
		return source.Edit{Span: source.At(peers[0].Lines.Start), New: cmp.Or(line, w.line(r, now, peers[0])) + "\n"}
	}
	line = cmp.Or(line, w.line(r, now, *before))
	end := source.Line(w.text, before.withNotes(w.text).End).End
	if next := source.NextLine(w.text, end); next > end {
		return source.Edit{Span: source.At(next), New: line + "\n"}
	}
	return source.Edit{Span: source.At(end), New: "\n" + line}
}

var idCell = lazy.Regexp("^[*_`]*[A-Za-z-]*[ #]?\\d+[*_`.]*$")

// line writes an entry for a record like the entry of another.
func (w writer) line(r *index.Record, now *record.Record, like Entry) string {
	link := ""
	if like.InCode {
		link = "`" + strings.TrimSuffix(like.Link.Target, path.Base(like.Link.Target)) + path.Base(r.File.Path) + "`"
	} else if like.Link != nil {
		text := style.LinkText(like.Link.Text, like.Record, r)
		if like.Link.Notation == markdown.MenuPath {
			return w.text[like.Lines.Start:like.Link.Span.Start] + style.MenuItem(w.text, like.Link, text, w.d.Spell(w.File.Path, r.File.Path, "", like.Link))
		}
		link = w.d.WriteLink(text, w.File.Path, r.File.Path, r.Slug, like.Link)
	}
	if len(like.Listing.Header.Cells) == 0 {
		return w.item(r, now, like, link)
	}
	return w.row(r, now, like, style.InCell(link))
}

func (w writer) item(r *index.Record, now *record.Record, like Entry, link string) string {
	lead, tail := w.text[like.Lines.Start:like.Link.Span.Start], w.text[like.Link.Span.End:like.Lines.End]
	marks := style.Leading(tail, "*_")
	line, tail := w.withOwnMark(style.Renumber(lead, like.Record.ID.Number, r.ID.Number), like, now)+link+marks, tail[len(marks):]
	described := len(record.Words(tail)) > 0 && (like.Cell.Len() == 0 || len(record.Words(w.text[like.Link.Span.End:like.Cell.Start])) > 0)
	if described && !strings.Contains(link, style.Escape(r.Title)) {
		line += cmp.Or(style.Leading(tail, " :-–—"), " ") + w.title(r)
	}
	if mark := w.markSpan(like); mark.Start >= like.Link.Span.End {
		line = strings.TrimRight(line+w.withOwnMark(" "+mark.In(w.text), like, now), " ")
	}
	if like.Cell.Len() > 0 && now.Status.Word != "" {
		opening := style.Trailing(w.text[like.Lines.End-len(tail):like.Cell.Start], " (:,[-–—*_")
		line += opening + w.statusCell(now, like) + w.text[like.Cell.End:like.Lines.End]
	}
	return line
}

func (w writer) row(r *index.Record, now *record.Record, like Entry, link string) string {
	titled := strings.Contains(link, style.Escape(r.Title))
	row, mark := markdown.SplitRow(w.text, like.Lines), w.markSpan(like)
	cells := make([]string, len(like.Listing.Header.Cells))
	for i, name := range like.Listing.Header.Cells {
		var old source.Span
		if i < len(row.Cells) {
			old = row.Cells[i]
		}
		switch key := w.d.Config().For(w.File.Path).Vocabulary.Key(name.In(w.text)); {
		case like.Link != nil && old.Covers(like.Link.Span):
			marks := w.text[old.Start:like.Link.Span.Start]
			if cells[i] = link; strings.Trim(marks, "*_") == "" {
				cells[i] = marks + link + marks
			} else if old.Covers(mark) && mark.Len() > 0 && mark.End <= like.Link.Span.Start {
				cells[i] = w.withOwnMark(mark.In(w.text)+" ", like, now) + link
			}
		case key == record.StatusKey:
			cells[i] = w.statusCell(now, like)
		case old == mark && mark.Len() > 0:
			cells[i] = w.withOwnMark(mark.In(w.text), like, now)
		case record.RelationType(key).Inverse() != "" && w.relationCell(r, now, i, like) != "":
			cells[i] = w.relationCell(r, now, i, like)
		case key == record.DateKey && now.Date.Found():
			cells[i] = now.Date.Span.In(w.d.Text(r.File.Path))
		case key == record.OwnerKey:
			cells[i] = style.Escape(now.Owner)
		case i == 0 && idCell().MatchString(old.In(w.text)):
			cells[i] = style.Renumber(old.In(w.text), like.Record.ID.Number, r.ID.Number)
		case key == record.TitleKey || strings.EqualFold(old.In(w.text), like.Record.Title) || !titled && i == 1 && key != record.DateKey:
			cells[i], titled = style.InCell(w.title(r)), true
		case now.Field(key) != nil && key != record.OtherKey && record.RelationType(key).Inverse() == "":
			cells[i] = style.Escape(now.Field(key).Text)
		default:
			cells[i] = w.vacantCell(like.Listing, i)
		}
	}
	return style.RowLike(w.text, row, cells)
}

// title writes a record's title with the code spans that it has in its heading.
func (w writer) title(r *index.Record) string {
	if written := w.d.InFull(r).TitleSpan.In(w.d.Text(r.File.Path)); strings.Contains(written, "`") && strings.ReplaceAll(written, "`", "") == strings.ReplaceAll(r.Title, "`", "") {
		return written
	}
	return style.Escape(r.Title)
}

// vacantCell returns what a column shows where it has nothing to say: a dash, or nothing.
func (w writer) vacantCell(l *record.Listing, column int) string {
	for _, e := range l.Entries {
		if cells := markdown.SplitRow(w.text, e.Lines).Cells; column < len(cells) && cells[column].Len() > 0 && strings.Trim(cells[column].In(w.text), "-–—") == "" {
			return cells[column].In(w.text)
		}
	}
	return ""
}

// Table writes a fresh index of a series, for a file.
func Table(d *edit.Draft, file string, series *index.Series) string {
	var out strings.Builder
	out.WriteString("| ID | Title | Status | Date |\n| --- | --- | --- | --- |\n")
	for _, r := range d.Members(series) {
		date := ""
		if t, ok := r.Date.Time(d.Habits(series).Order); ok {
			date = t.Format(time.DateOnly)
		}
		status := r.Status.Word
		if r.Status.Meaning == "" && !slices.Contains(d.Habits(series).Words, strings.ToLower(status)) {
			status = ""
		}
		cells := []string{style.InCell(style.Link(d.Snapshot, file, r)), style.Escape(cmp.Or(r.Title, strconv.Itoa(r.ID.Number))), style.Escape(status), date}
		out.WriteString(strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |\n", "|  ", "| "))
	}
	return out.String()
}
