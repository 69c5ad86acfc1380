package refactor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// writeSection adds a record to a file of several, as a section or as a row.
func (w writer) writeSection() *index.Record {
	d, number, file := w.d, NextNumber(w.d.Snapshot, w.series), w.homeFile()
	if !d.Exists(file) {
		d.Create(file, "# "+titleOf(file)+"\n")
	}
	var offset int
	insert := func(at int, before, text, after string) {
		d.Insert(file, at, before+text+after)
		offset = at + len(strings.ReplaceAll(strings.ReplaceAll(before, "\r\n", "\n"), "\n", source.Newline(d.Text(file))))
	}
	place := func() {
		doc, page := d.Parse(file)
		var run []*record.Record
		for i := range page.Records {
			if r := &page.Records[i]; r.ID.Prefix == w.series.Prefix && (len(w.recent) == 0 || r.Form == w.recent[0].Form) {
				run = append(run, r)
			}
		}
		switch {
		case len(run) == 0:
			insert(style.End(doc.Text), "\n\n", w.section(number), "")
		case run[0].Form.HasColumns() && newestIsFirst(run):
			insert(run[0].Span.Start, "", w.row(doc, run[0], number), "\n")
		case run[0].Form.HasColumns():
			insert(run[len(run)-1].Span.End, "\n", w.row(doc, run[len(run)-1], number), "")
		case newestIsFirst(run):
			insert(extent(doc, run[0]).Start, "", w.section(number), separator(doc, run))
		default:
			insert(extent(doc, run[len(run)-1]).End, separator(doc, run), w.section(number), "")
		}
	}
	var r *index.Record
	restructure(d, []string{file}, func() {
		place()
		r = w.adopt(file, offset)
	})
	return r
}

// newestIsFirst reports whether a run of records goes back in time, by number or else by date.
func newestIsFirst(run []*record.Record) bool {
	first, last := run[0], run[len(run)-1]
	if first.ID.Stem != "" {
		return last.Date.Found() && dateOf(first).After(dateOf(last))
	}
	return first.ID.Number > last.ID.Number && (len(run) == 2 || descends(run))
}

// homeFile returns the file for the new record: the one named, that of the record it
// supersedes or amends, the one that pairs with its question's, or that of the newest.
func (w writer) homeFile() string {
	if record.IsMarkdown(w.spec.Log) {
		return w.spec.Log
	}
	for _, old := range w.spec.changes() {
		if old.Series == w.series && old.Form == w.recent[0].Form {
			return old.File.Path
		}
	}
	for _, q := range w.spec.Resolves {
		for _, r := range w.d.Members(w.series) {
			if topic := record.Stem(path.Base(r.File.Path)); strings.Contains(path.Base(q.File.Path), topic) && r.Form == w.recent[0].Form {
				return r.File.Path
			}
		}
	}
	if len(w.recent) > 0 {
		return w.recent[0].File.Path
	}
	if record.IsMarkdown(w.series.Dir) {
		return w.series.Dir
	}
	return path.Join(w.series.Dir, firstFiles[w.series.Kind()])
}

// label writes a number as a record's id is written, with or without a prefix.
func (w writer) label(text string, like *record.Record, number int) string {
	return strings.TrimRight(like.IDSpan.In(text), "0123456789") + digitsFor(w.d.Snapshot, w.series, like.Form, number)
}

var (
	firstFiles  = map[record.Kind]string{record.Decision: "decisions.md", record.Question: "questions.md", record.Rejected: "rejected.md"}
	firstFields = map[record.Kind]string{
		record.Decision: "- **Date:**\n- **Decision:**\n- **Rationale:**",
		record.Question: "- **Status:**\n- **Date:**\n- **Question:**",
		record.Rejected: "- **Rejected:**\n- **Reason:**",
	}
	stampTime = lazy.Regexp(`[T ]\d\d?:\d\d(?::\d\d)?`)
	// fieldStart matches "- **Name:**" and its like, or a heading within a record.
	fieldStart = lazy.Regexp(`(?m)^(?:[-*+] +)?[*_]{0,2}(\pL[\pL -]{1,30}?)[*_]{0,2}(?::[*_]{0,2}(?:\s|$)|：[*_]{0,2})|^(?:#{3,6} +|\*\*)(\pL[\pL -]{1,30})(?:\.\*\*|(?:\*\*)?[ \t\r]*$)`)
)

// section writes a heading like the newest record's, and the fields that most recent records have.
func (w writer) section(number int) string {
	title := headingText(w.spec.Title)
	if len(w.recent) == 0 {
		level := "###"
		for peer := range style.Peers(w.d.Snapshot, w.series) {
			if peer.Form.HasHeading() {
				level, _, _ = strings.Cut(peer.Heading.In(w.d.Original(peer.File.Path)), " ")
				break
			}
		}
		return level + " " + w.series.Prefix + "-1: " + title + "\n\n" + firstFields[w.series.Kind()]
	}
	like, text := w.recent[0], w.d.Original(w.recent[0].File.Path)
	lead, fields := strings.TrimRight(text[like.Heading.Start:like.IDSpan.Start], "~*"), w.emptyFields(text[like.Heading.End:like.Span.End])
	if !strings.HasPrefix(lead, "#") {
		lead = "## "
	}
	heading := lead + w.label(text, like.Record, number) + cmp.Or(style.Leading(text[like.IDSpan.End:like.Heading.End], " :.-–—]：、·|"), ": ") + title
	// The title may stand on the next line, under a heading that is only an id or the word "Decision".
	if gap, _, below := strings.Cut(text[like.Heading.End:like.Span.End], like.Title); below && len(record.Words(gap)) == 0 && !strings.Contains(like.Heading.In(text), like.Title) {
		if heading = like.Heading.In(text); !like.IsNamed() {
			heading = lead + w.label(text, like.Record, number)
		}
		if like.Date.Found() {
			gap = stampTime().ReplaceAllString(strings.Replace(gap, like.Date.Span.In(text), style.Date(w.d, w.series, w.d.Today), 1), "")
		}
		return heading + strings.ReplaceAll(gap, "\r\n", "\n") + title + fields
	}
	if like.IsNamed() {
		before, after, _ := strings.Cut(text[like.IDSpan.Start:like.Heading.End], like.Title)
		// What stands around the title is kept if it is a date or a word such as "Decision:".
		if date := like.Date.Span; !like.Heading.Covers(date) || date.Start < like.IDSpan.Start+len(before) {
			after = ""
		}
		if !strings.Contains(before, like.Date.Span.In(text)) || !like.Date.Found() {
			before = wordLead().FindString(before)
		}
		heading = lead + before + title + after
	}
	if like.Date.Found() && like.Heading.Covers(like.Date.Span) {
		heading = strings.Replace(heading, like.Date.Span.In(text), style.Date(w.d, w.series, w.d.Today), 1)
	}
	return heading + fields
}

// emptyFields returns the usual fields of a record's body without their values, spaced as they are there.
func (w writer) emptyFields(body string) (fields string) {
	var seen []string
	for _, m := range fieldStart().FindAllStringSubmatchIndex(body, -1) {
		name, field := body[max(m[2], m[4]):max(m[3], m[5])], strings.TrimSpace(body[m[0]:m[1]])
		if slices.Contains(seen, name) || !w.isUsual(name) {
			continue
		}
		above := strings.TrimRight(body[:m[0]], " \t\r\n")
		spaced := strings.Count(body[len(above):m[0]], "\n") > 1
		continuesList := seen != nil && field[1] == ' '
		gap := "\n"
		if spaced && !continuesList {
			gap = "\n\n"
		}
		fields, seen = fields+gap+field, append(seen, name)
	}
	return fields
}

// isUsual reports whether a new record should have a field: most recent ones do, and it says nothing of them alone.
func (w writer) isUsual(name string) bool {
	like := w.recent[0]
	switch key := w.d.Config().For(like.File.Path).Vocabulary.Key(name); {
	case isRelation(key) && key != record.Key(record.DecidedBy):
		return false
	case key == record.AppliesToKey, key == record.ForbidsKey, key == record.RequiresKey:
		return false
	case key == record.StatusKey && like.Kind() != record.Question && like.State() == record.Ended:
		return slices.Contains(w.d.Habits(w.series).Usual, key)
	}
	uses := 0
	for _, r := range w.recent {
		if strings.Contains(r.Span.In(w.d.Original(r.File.Path)), name) {
			uses++
		}
	}
	return 2*uses > len(w.recent)
}

func (w writer) row(doc *markdown.Document, like *record.Record, number int) string {
	row := markdown.SplitRow(doc.Text, like.Span)
	cells := make([]string, max(len(doc.BlocksIn(like.Span)[0].Rows[0].Cells), 2))
	first := 0
	if like.IDSpan.Len() > 0 {
		cells[0], first = strings.Replace(row.Cells[0].In(doc.Text), like.IDSpan.In(doc.Text), w.label(doc.Text, like, number), 1), 1
	}
	title := like.Summary
	if f := like.Field(record.TitleKey); f != nil {
		title = f.Value
	}
	column := min(max(slices.Index(row.Cells, title), first), len(cells)-1)
	cells[column] = strings.ReplaceAll(headingText(w.spec.Title), "|", `\|`)
	return style.RowLike(doc.Text, row, cells)
}
