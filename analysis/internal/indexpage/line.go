package indexpage

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var idCell = lazy.Regexp("^[*_`]*[A-Za-z-]*[ #]?\\d+[*_`.]*$")

// line writes an entry for a record like the entry of another. from is the entry that it replaces, if any.
func (w writer) line(r *index.Record, now *record.Record, like Entry, from *Entry) string {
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
	if !like.Listing.IsTable() {
		return w.item(r, now, like, link)
	}
	return w.row(r, now, like, from, style.InCell(link))
}

func (w writer) item(r *index.Record, now *record.Record, like Entry, link string) string {
	lead, tail := w.text[like.Lines.Start:like.Link.Span.Start], w.text[like.Link.Span.End:like.Lines.End]
	marks := style.Leading(tail, "*_")
	line, tail := w.withOwnMark(style.Renumber(lead, like.Record.ID.Number, r.ID.Number), like, now)+link+marks, tail[len(marks):]
	ending, opening := tail, "" // of the status
	if like.Cell.Len() > 0 {
		ending = w.text[like.Lines.End-len(tail) : like.Cell.Start]
		opening = style.Trailing(ending, " (:,[-–—*_")
		if closing := style.Leading(opening, "*_"); strings.Contains(strings.TrimSuffix(ending, opening), closing) {
			opening = opening[len(closing):]
		}
		ending = strings.TrimSuffix(ending, opening)
	}
	if echoed, ok := w.echo(ending, like, r, now); ok {
		line += echoed
	} else if len(record.Words(ending)) > 0 && !strings.Contains(link, style.Escape(r.Title)) {
		line += cmp.Or(style.Leading(tail, " :-–—"), " ") + w.title(r)
	}
	if mark := w.markSpan(like); mark.Start >= like.Link.Span.End {
		line = strings.TrimRight(line+w.withOwnMark(" "+mark.In(w.text), like, now), " ")
	}
	if like.Cell.Len() > 0 && now.Status.Word != "" {
		line += opening + w.statusCell(now, like) + w.text[like.Cell.End:like.Lines.End]
	}
	return line
}

// echo turns a text that gives one fact of an entry's record into the same of another record:
// "— _storage_" after a link into storage.md becomes "— _process_" for a record in process.md.
func (w writer) echo(text string, like Entry, r *index.Record, now *record.Record) (string, bool) {
	core := strings.Trim(text, " :,-–—*_`()[]")
	if like.Record == nil || core == "" || strings.EqualFold(core, like.Record.Title) {
		return "", false
	}
	theirs, ours := w.facts(like.Record.Record, like.Record.File.Path), w.facts(now, r.File.Path)
	for i, fact := range theirs {
		if strings.EqualFold(core, fact) && ours[i] != "" {
			if core != fact {
				ours[i] = shape.CaseLike(ours[i], core)
			}
			return strings.Replace(text, core, ours[i], 1), true
		}
	}
	return "", false
}

// facts returns what an index may say of a record besides its title and status.
func (w writer) facts(r *record.Record, file string) []string {
	return []string{
		record.Stem(path.Base(file)), path.Base(file), path.Base(folderOf(r, file)),
		isoDate(w.d, w.Series, r), style.Escape(strings.Join(r.Tags, ", ")), style.Escape(r.Owner),
	}
}

func isoDate(d *edit.Draft, series *index.Series, r *record.Record) string {
	if t, ok := r.Date.Time(d.Habits(series).Order); ok {
		return t.Format(time.DateOnly)
	}
	return ""
}

// cellUnder returns an entry's cell in the column of a name, or "".
func (w writer) cellUnder(e *Entry, name string) string {
	if e == nil {
		return ""
	}
	return w.cell(e.Lines, slices.IndexFunc(e.Listing.Header.Cells, func(cell source.Span) bool { return cell.In(w.text) == name }))
}

func (w writer) row(r *index.Record, now *record.Record, like Entry, from *Entry, link string) string {
	titled := strings.Contains(link, style.Escape(r.Title))
	row, mark := markdown.SplitRow(w.text, like.Lines), w.markSpan(like)
	cells := make([]string, len(like.Listing.Header.Cells))
	for i, name := range like.Listing.Header.Cells {
		var old source.Span
		if i < len(row.Cells) {
			old = row.Cells[i]
		}
		echoed, echoes := w.echo(old.In(w.text), like, r, now)
		switch key := w.d.Config().For(w.File.Path).Vocabulary.Key(name.In(w.text)); {
		case key != record.StatusKey && w.cellUnder(from, name.In(w.text)) != "":
			cells[i] = w.cellUnder(from, name.In(w.text))
		case like.Record == nil && i == 0:
			cells[i] = style.InCell(style.Link(w.d.Snapshot, w.File.Path, r))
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
		case echoes && key != record.TitleKey:
			cells[i] = echoed
		case key == record.DateKey && now.Date.Found():
			own := w.d.InFull(r)
			cells[i] = own.Date.Span.In(own.Doc.Text)
		case key == record.OwnerKey:
			cells[i] = style.Escape(now.Owner)
		case i == 0 && idCell().MatchString(old.In(w.text)):
			cells[i] = style.Renumber(old.In(w.text), like.Record.ID.Number, r.ID.Number)
		case key == record.TitleKey || like.Record != nil && strings.EqualFold(old.In(w.text), like.Record.Title),
			!titled && (i == 1 || like.Record == nil) && key != record.DateKey:
			cells[i], titled = style.InCell(w.title(r)), true
		case now.Field(key) != nil && key != record.OtherKey && record.RelationType(key).Inverse() == "":
			cells[i] = style.Escape(now.Field(key).Text)
		default:
			cells[i] = w.usage(like.Listing, i).dash
		}
	}
	return style.RowLike(w.text, row, cells)
}

// statusCell writes a status as the index writes it elsewhere, emoji and all.
func (w writer) statusCell(r *record.Record, like Entry) string {
	type cellOf struct {
		meaning record.Meaning
		partial bool
	}
	wanted := cellOf{r.Status.Meaning, r.Status.Partial}
	if cell := remember(w, wanted, func() string {
		for _, e := range w.Entries {
			cell := e.Cell.In(w.text)
			if wanted.meaning != "" && wanted == (cellOf{e.Status.Meaning, e.Status.Partial}) && len(record.Words(cell)) == len(record.Words(e.Status.Word)) { // it has no remark
				return cell
			}
		}
		return ""
	}); cell != "" {
		return cell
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

// title writes a record's title with the code spans that it has in its heading.
func (w writer) title(r *index.Record) string {
	own := w.d.InFull(r)
	if written := own.TitleSpan.In(own.Doc.Text); strings.Contains(written, "`") && strings.ReplaceAll(written, "`", "") == strings.ReplaceAll(r.Title, "`", "") {
		return written
	}
	return style.Escape(r.Title)
}
