package indexpage

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Update makes an index list records with their status as the draft has it.
func (ix Index) Update(d *edit.Draft, records ...*index.Record) {
	_, page := d.Parse(ix.File.Path)
	for _, now := range gather(d.Snapshot, ix.File, page.Listings) {
		if now.Series == ix.Series {
			w := writer{Index: now, d: d, text: d.Text(ix.File.Path)}
			d.Edit(ix.File.Path, w.update(records)...)
		}
	}
}

// Remove returns the edit that takes an entry out.
func (e Entry) Remove(text string) source.Edit {
	end := source.Line(text, e.Lines.End).End
	if next := source.NextLine(text, end); next > end {
		return source.Edit{Span: source.Range(e.Lines.Start, next)}
	}
	return source.Edit{Span: source.Range(len(strings.TrimRight(text[:e.Lines.Start], "\r\n")), end)}
}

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
		for _, e := range entries[r] {
			switch {
			case !e.Disagrees(now, w.d.Habits(w.Series).Strict):
			case e.Status.Meaning != "":
				edits = append(edits, w.restatus(e, now))
			case w.groupFor(now) != nil:
				edits = append(append(edits, e.Remove(w.text)), w.insert(r, now, e.Lines.In(w.text))...)
			default:
				w.d.Note("%s lists %s under %q, and has no heading for %q", w.File.Path, r.Label, e.Says().Word, now.Status.Word)
			}
		}
	}
	return edits
}

func (w writer) restatus(e Entry, now *record.Record) source.Edit {
	cell, status := e.Cell, w.statusCell(now, e)
	if len(e.Listing.Header.Cells) > 0 && strings.Contains(e.Listing.Header.Span.In(w.text), "  |") {
		width := len([]rune(cell.In(w.text))) - len([]rune(status))
		for ; width < 0 && strings.HasPrefix(w.text[cell.End:], "  "); width++ {
			cell.End++
		}
		status += strings.Repeat(" ", max(width, 0))
	}
	if e.Status.Span.End < e.Cell.End && len(record.Words(w.text[e.Status.Span.End:e.Cell.End])) > 0 { // keep the remark
		return source.Edit{Span: e.Status.Span, New: style.CaseLike(now.Status.Word, e.Status.Word)}
	}
	return source.Edit{Span: cell, New: status}
}

// statusCell writes a status as the index writes it elsewhere, emoji and all.
func (w writer) statusCell(r *record.Record, like Entry) string {
	for _, e := range w.Entries {
		if cell := e.Cell.In(w.text); e.Status.Meaning == r.Status.Meaning && e.Status.Partial == r.Status.Partial && len(record.Words(cell)) == len(record.Words(e.Status.Word)) {
			return cell
		}
	}
	if like.Status.Word == "" {
		return style.Escape(r.Status.Word)
	}
	return style.Escape(style.CaseLike(r.Status.Word, like.Status.Word))
}

// insert adds a line for a record among its neighbours. With none given, it writes one like theirs.
func (w writer) insert(r *index.Record, now *record.Record, line string) []source.Edit {
	group := w.groupFor(now)
	var peers []Entry
	for _, e := range w.Entries {
		if e.Record != nil && e.Record != r && (e.Listing == group || group == nil && e.Listing.Group.Meaning == "") {
			peers = append(peers, e)
		}
	}
	if inFile := slices.DeleteFunc(slices.Clone(peers), func(e Entry) bool { return e.Record.File.Path != r.File.Path }); len(inFile) > 0 {
		peers = inFile
	}
	if len(peers) == 0 {
		i := slices.IndexFunc(w.Entries, func(e Entry) bool { return e.Record != nil })
		if group == nil || i < 0 || len(w.Entries[i].Listing.Header.Cells) > 0 {
			w.d.Note("%s has no place to list %s; add it by hand", w.File.Path, r.Label)
			return nil
		}
		return []source.Edit{{Span: source.At(group.Heading.End), New: "\n\n" + cmp.Or(line, w.line(r, now, w.Entries[i]))}}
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
		return []source.Edit{{Span: source.At(peers[0].Lines.Start), New: cmp.Or(line, w.line(r, now, peers[0])) + "\n"}}
	}
	line = cmp.Or(line, w.line(r, now, *before))
	end := source.Line(w.text, before.Lines.End).End
	if next := source.NextLine(w.text, end); next > end {
		return []source.Edit{{Span: source.At(next), New: line + "\n"}}
	}
	return []source.Edit{{Span: source.At(end), New: "\n" + line}}
}

var idCell = regexp.MustCompile("^[*_`]*[A-Za-z-]*[ #]?\\d+[*_`.]*$")

// line writes an entry for a record like the entry of another.
func (w writer) line(r *index.Record, now *record.Record, like Entry) string {
	link := ""
	if like.Link != nil {
		text := style.LinkText(like.Link.Text, like.Record, r)
		link = "[" + text + "](" + style.Destination(w.File.Path, r.File.Path, r.Slug, like.Link) + ")"
	}
	titled := strings.Contains(link, style.Escape(r.Title))
	if len(like.Listing.Header.Cells) == 0 {
		lead, tail := w.text[like.Lines.Start:like.Link.Span.Start], w.text[like.Link.Span.End:like.Lines.End]
		line := style.Renumber(lead, like.Record.ID.Number, r.ID.Number) + link + tail[:len(tail)-len(strings.TrimLeft(tail, "*_"))]
		tail = strings.TrimLeft(tail, "*_")
		joint := tail[:len(tail)-len(strings.TrimLeft(tail, " :-–—"))]
		if described := like.Cell.Len() == 0 || len(record.Words(w.text[like.Link.Span.End:like.Cell.Start])) > 0; described && !titled && tail != "" {
			line += cmp.Or(joint, " ") + style.Escape(r.Title)
		}
		if like.Cell.Len() > 0 && now.Status.Word != "" {
			opening := len(strings.TrimRight(w.text[:like.Cell.Start], " (:,[-–—*_"))
			line += w.text[max(opening, like.Lines.End-len(tail)):like.Cell.Start] + w.statusCell(now, like) + w.text[like.Cell.End:like.Lines.End]
		}
		return line
	}

	row := markdown.SplitRow(w.text, like.Lines)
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
			}
		case key == record.StatusKey:
			cells[i] = w.statusCell(now, like)
		case key == record.DateKey && now.Date.Found():
			cells[i] = now.Date.Span.In(w.d.Text(r.File.Path))
		case key == record.OwnerKey:
			cells[i] = style.Escape(now.Owner)
		case i == 0 && idCell.MatchString(old.In(w.text)):
			cells[i] = style.Renumber(old.In(w.text), like.Record.ID.Number, r.ID.Number)
		case key == record.TitleKey || strings.EqualFold(old.In(w.text), like.Record.Title) || !titled && i == 1 && key != record.DateKey:
			cells[i], titled = style.Escape(r.Title), true
		case now.Field(key) != nil && key != record.OtherKey && now.Field(key).Syntax == record.InHeader:
			cells[i] = style.Escape(now.Field(key).Text)
		case strings.Trim(old.In(w.text), "-–—") == "":
			cells[i] = old.In(w.text)
		}
	}
	return style.RowLike(w.text, row, cells)
}

// Table writes a fresh index of a series, for a file.
func Table(d *edit.Draft, file string, series *index.Series) string {
	var out strings.Builder
	out.WriteString("| ID | Title | Status | Date |\n| --- | --- | --- | --- |\n")
	for _, r := range d.Members(series) {
		date := ""
		if t, ok := r.Date.Time(d.Habits(series).Order); ok {
			date = t.Format("2006-01-02")
		}
		status := r.Status.Word
		if r.Status.Meaning == "" && !slices.Contains(d.Habits(series).Words, strings.ToLower(status)) {
			status = ""
		}
		cells := []string{style.Link(file, r), style.Escape(cmp.Or(r.Title, strconv.Itoa(r.ID.Number))), style.Escape(status), date}
		out.WriteString(strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |\n", "|  ", "| "))
	}
	return out.String()
}
