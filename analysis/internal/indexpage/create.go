package indexpage

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

// Create writes an index for a series that has none: under an empty marker, or else at the end of the front page.
// It writes nothing that would not be read back as that index and no more.
func Create(d *edit.Draft, series *index.Series) {
	pages := frontPages(d, series)
	file, text := pages[0], "# Decision log"+source.Newline(d.Original(d.Members(series)[0].File.Path))
	if d.Exists(file) {
		text = d.Text(file)
	}
	e := appended(d, file, text, series)
	for _, page := range slices.Backward(pages) {
		if filled, ok := underMarker(d, page, series); ok {
			file, text, e = page, d.Text(page), filled
		}
	}
	if !readsBack(d, file, text, e) {
		d.Note("%s gets no index, since it would not be read as one there", file)
		return
	}
	if !d.Exists(file) {
		d.Create(file, text)
	}
	d.Edit(file, e)
}

// frontPages returns the pages that could hold a series' index, the best first. That one may not exist yet.
func frontPages(d *edit.Draft, series *index.Series) (pages []string) {
	if _, isDir := d.Stat(series.Dir); !isDir {
		return []string{series.Dir}
	}
	for _, stem := range []string{"readme", "index", "_index"} {
		for _, name := range d.List(series.Dir) {
			if record.IsMarkdown(name) && strings.EqualFold(record.Stem(name), stem) {
				pages = append(pages, path.Join(series.Dir, name))
			}
		}
	}
	if pages == nil {
		return []string{path.Join(series.Dir, "README.md")}
	}
	return pages
}

// readsBack reports whether an edit gives a page more marked entries, and no record: rfc-002/README.md would be RFC-002.
func readsBack(d *edit.Draft, file, text string, e source.Edit) bool {
	count := func(text string) (records, entries int) {
		_, page, _ := d.ParseAs(file, text) // one past a limit has no entries
		for _, l := range page.Listings {
			if l.Marked {
				entries += len(l.Entries)
			}
		}
		// Any page may parse as a record with a name, but a front page is never taken for one.
		return len(slices.DeleteFunc(page.Records, func(r record.Record) bool { return r.Form.OwnsFile() && r.ID.Stem != "" })), entries
	}
	records, entries := 0, 0
	if d.Exists(file) {
		records, entries = count(text)
	}
	recordsNow, entriesNow := count(text[:e.Span.Start] + e.New + text[e.Span.End:])
	return recordsNow == records && entriesNow > entries
}

// markerWord returns the word that opens a series' marker, as "adr" does <!-- adr-index -->.
func markerWord(series *index.Series) string {
	if !shape.KeepsFiles(series.Kind()) {
		return "decision"
	}
	return string(series.Kind())
}

// underMarker returns the edit that fills a marker which has nothing under it, or a table with no rows.
func underMarker(d *edit.Draft, file string, series *index.Series) (source.Edit, bool) {
	if !d.Exists(file) {
		return source.Edit{}, false
	}
	doc, _ := d.Parse(file)
	empty := regexp.MustCompile(`(?i)(<!--\s*` + markerWord(series) + `s?[- ]?(?:index|(log))\b[^>]*-->)(\s*\|[^\n]*\n\s*\|[-|: ]+\|)?[ \t]*(?:\r?\n\s*[^|\s]|\s*$)`)
	for _, m := range empty.FindAllStringSubmatchIndex(doc.Text, -1) {
		span, isADRLog := source.Range(m[3], max(m[3], m[7])), m[4] >= 0
		if doc.InCode(m[0]) || opensList().MatchString(doc.Text[span.End:]) {
			continue
		}
		entries := table(d, file, series)
		if isADRLog {
			entries = list(d, file, series)
		}
		return source.Edit{Span: span, New: "\n\n" + entries + gapAfter(doc.Text, span.End)}, true
	}
	return source.Edit{}, false
}

var opensList = lazy.Regexp(`^\s*[-*+] \[`)

var indexHeadings = map[record.Kind]string{
	record.Decision: "decisions", record.ADR: "decisions", record.RFC: "RFCs", record.Question: "questions", record.Rejected: "options not taken",
}

// appended returns the edit that ends a text with a section for the index.
func appended(d *edit.Draft, file, text string, series *index.Series) source.Edit {
	end := style.End(text)
	section := "\n\n## Index of " + indexHeadings[series.Kind()] + "\n\n<!-- " + markerWord(series) + "-index -->\n\n" + table(d, file, series)
	if end == source.Start(text) {
		section = section[2:]
	}
	if end == len(text) {
		section += "\n"
	}
	return source.Edit{Span: source.At(end), New: section}
}

func table(d *edit.Draft, file string, series *index.Series) string {
	rows := []string{"| ID | Title | Status | Date |", "| --- | --- | --- | --- |"}
	for _, r := range inOrder(d, series) {
		status := r.Status.Word
		if r.Status.Meaning == "" && !slices.Contains(d.Habits(series).Words, strings.ToLower(status)) {
			status = ""
		}
		cells := []string{style.InCell(style.Link(d.Snapshot, file, r)), style.Escape(cmp.Or(r.Title, strconv.Itoa(r.ID.Number))), style.Escape(status), isoDate(d, series, r.Record)}
		rows = append(rows, strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |", "|  ", "| "))
	}
	return strings.Join(rows, "\n")
}

// list writes an index as the program adr-log does.
func list(d *edit.Draft, file string, series *index.Series) string {
	var items []string
	for _, r := range inOrder(d, series) {
		items = append(items, "- "+style.Link(d.Snapshot, file, r)+" - "+style.Escape(r.Title))
	}
	return strings.Join(items, "\n")
}

func inOrder(d *edit.Draft, series *index.Series) []*index.Record {
	return slices.SortedStableFunc(slices.Values(d.Members(series)), compare)
}

// gapAfter returns the line end that keeps the line after an offset out of a table that ends there.
func gapAfter(text string, offset int) string {
	if next := source.NextLine(text, offset); next == offset || source.Line(text, next).Trim(text).Len() > 0 {
		return "\n"
	}
	return ""
}
