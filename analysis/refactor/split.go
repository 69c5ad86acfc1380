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
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// SplitKeys are the ways to split a file.
var SplitKeys = []string{"kind", "year", "domain"}

var kindSuffixes = map[record.Kind]string{record.Question: "questions", record.Rejected: "rejected", record.RFC: "rfcs"}

// Parts returns the file that each record would move to in a split by one of SplitKeys.
// The first kind, or the latest year, stays where it is, as does a record with no year or domain.
func Parts(s index.Snapshot, f *index.File, by string) map[*index.Record]string {
	keys := map[*index.Record]string{}
	section, headings := "", f.Headings
	for _, r := range f.Records {
		switch by {
		case "kind":
			keys[r] = kindSuffixes[r.Kind()]
		case "year":
			if t, ok := r.Date.Time(cmp.Or(s.Habits(r.Series).Order, record.DayFirst)); ok {
				keys[r] = strconv.Itoa(t.Year())
			}
		case "domain":
			// It is a record's Domain field, or else the section that it is in.
			for ; len(headings) > 0 && headings[0].Span.Start < r.Span.Start; headings = headings[1:] {
				if h := headings[0]; h.Level > 1 && f.RecordAt(h.TextSpan.Start) == nil {
					section = fileSlug(h.Text)
				}
			}
			if keys[r] = section; r.Field(record.DomainKey) != nil {
				keys[r] = fileSlug(r.Field(record.DomainKey).Text)
			}
		}
	}
	all := slices.Sorted(maps.Values(keys))
	if len(keys) < len(f.Records) {
		all = slices.Insert(all, 0, "")
	}
	if all = slices.Compact(all); len(all) < 2 {
		return nil
	}
	stays := map[string]string{"kind": all[0], "year": all[len(all)-1]}[by]
	parts := map[*index.Record]string{}
	for r, key := range keys {
		if key == "" || key == stays {
			continue
		}
		parts[r] = record.Stem(f.Path) + "-" + key + path.Ext(f.Path)
		// A table in log-2025.md would be read as a part of record 2025.
		if _, numbered := record.ParseName(path.Base(parts[r])); numbered && r.Form.HasColumns() {
			parts[r] = record.Stem(f.Path) + "." + key + path.Ext(f.Path)
		}
	}
	return parts
}

// SplitBy splits a file by one of SplitKeys.
func SplitBy(f *index.File, by string) edit.Plan {
	return func(d *edit.Draft) error {
		parts := Parts(d.Snapshot, f, by)
		if len(parts) == 0 {
			return fmt.Errorf("the records of %s do not differ by %s; split another way, or name the records to move", f.Path, by)
		}
		return Split(f, parts)(d)
	}
}

// Split moves records of a file to other files, new or not, and rewrites every link to and from them.
func Split(f *index.File, parts map[*index.Record]string) edit.Plan {
	return func(d *edit.Draft) error {
		targets := slices.Compact(slices.Sorted(maps.Values(parts)))
		for r, to := range parts {
			switch existing := d.Page(to); {
			case r.File != f:
				return fmt.Errorf("%s is in %s, not in %s", r.Label, r.File.Path, f.Path)
			case r.Form.OwnsFile():
				return fmt.Errorf("%s is one record, so there is nothing to split; rename the file instead", f.Path)
			case to == f.Path || !record.IsMarkdown(to):
				return fmt.Errorf("cannot move records to %s; name another markdown file", to)
			case existing != nil && (existing.Whole() != nil || existing.Log != f.Log || existing.Template):
				return fmt.Errorf("%s already exists, and is not a file of this log's records; choose another name", to)
			case existing == nil && d.LogAt(to) != f.Log && path.Dir(to) != path.Dir(f.Path):
				return fmt.Errorf("%s is outside the log %s, where its records would not be found; choose a path inside", to, f.Log.Path)
			}
		}
		if named := d.Config().LogAt(f.Path); named != nil && string(named.Path) == f.Path {
			d.Note("the configuration names only %s as a log; name its folder instead", f.Path)
		}
		restructure(d, append([]string{f.Path}, targets...), func() {
			doc, _ := d.Parse(f.Path)
			definitions := definitionLine().FindAllStringSubmatchIndex(doc.Text, -1)
			movers := map[string][]*index.Record{}
			for _, r := range f.Records {
				movers[parts[r]] = append(movers[parts[r]], r)
			}
			for _, to := range targets {
				moveInto(d, doc, movers[to], to)
				appendDefinitions(d, doc, definitions, to)
				keepSorted(d, to, cmp.Or(d.File(to), f))
			}
			var moved []source.Span
			for r := range parts {
				moved = append(moved, Extent(doc, r.Record))
			}
			d.Edit(f.Path, removals(doc, moved)...)
			if rest := d.Text(f.Path); strings.Trim(rest, source.BOM+" \t\r\n") == "" {
				d.Replace(f.Path, source.Range(source.Start(rest), len(rest)), "# "+titleOf(f.Path)+"\n")
			}
			appendDefinitions(d, doc, definitions, f.Path)
		})
		d.Focus(targets[0], 0)
		return nil
	}
}

func moveInto(d *edit.Draft, doc *markdown.Document, records []*index.Record, to string) {
	if d.File(to) == nil {
		d.Create(to, "# "+titleOf(to)+source.Newline(doc.Text))
	}
	var moved strings.Builder
	var table source.Span
	for _, r := range records {
		if d.File(to) != nil && joinTable(d, doc, r, to) {
			continue
		}
		gap := "\n\n"
		if r.Form.HasColumns() {
			if rows := doc.BlocksIn(r.Span)[0].Rows; rows[0].Span != table {
				table = rows[0].Span
				moved.WriteString(gap + markdown.TableHead(doc.Text, table.Start).In(doc.Text))
			}
			gap = "\n"
		}
		moved.WriteString(gap + rebase(d, doc, Extent(doc, r.Record), to))
	}
	target, page := d.Parse(to)
	end := style.End(target.Text)
	if n := len(page.Records); n > 0 && page.Records[n-1].Form.HasHeading() {
		end = Extent(target, &page.Records[n-1]).End
	}
	d.Insert(to, end, strings.ReplaceAll(moved.String(), "\r\n", "\n"))
	_, page = d.Parse(to)
	forms := map[record.ID][]record.Form{}
	for _, now := range page.Records {
		forms[now.ID] = append(forms[now.ID], now.Form)
	}
	for _, r := range records {
		if !slices.Contains(forms[r.ID], r.Form) {
			d.Fail("%s would not be read as a record in %s; choose a name that is not like a record's or a template's", r.Label, to)
		}
	}
}

var definitionLine = lazy.Regexp(`(?m)^ {0,3}(\[[^\]\n]+\]):[^\r\n]*(?:\r?\n[ \t]+\S[^\r\n]*)*`)

// appendDefinitions copies the link and footnote definitions of a document that a file uses and lacks.
func appendDefinitions(d *edit.Draft, doc *markdown.Document, definitions [][]int, file string) {
	text := d.Text(file)
	lower := strings.ToLower(text)
	var lines []string
	for _, m := range definitions {
		label := strings.ToLower(doc.Text[m[2]:m[3]])
		uses := strings.Count(lower, label) - strings.Count(lower, label+"(") - strings.Count(lower, label+":")
		if doc.InCode(m[2]) || uses == 0 {
			continue
		}
		line := strings.ReplaceAll(rebase(d, doc, source.Range(m[0], m[1]), file), "\r\n", "\n")
		if !strings.Contains("\n"+lower, "\n"+label+":") {
			lines = append(lines, line)
		} else if !strings.Contains(text, line) && !strings.Contains(text, doc.Text[m[0]:m[1]]) {
			d.Fail("%s defines %s differently; rename one of the two first", file, label)
		}
	}
	if len(lines) > 0 {
		d.Insert(file, style.End(text), "\n\n"+strings.Join(lines, "\n"))
	}
}

// joinTable adds a row of a document to the last table of its kind of record in another file, each cell under
// the column of its name. It reports whether there is such a table, and fails if that has no column for a cell.
func joinTable(d *edit.Draft, doc *markdown.Document, r *index.Record, to string) bool {
	target, page := d.Parse(to)
	var last *record.Record
	for i := range page.Records {
		if other := &page.Records[i]; other.Form.HasColumns() && other.ID.Prefix == r.ID.Prefix {
			last = other
		}
	}
	if last == nil || !r.Form.HasColumns() {
		return false
	}
	names := func(doc *markdown.Document, row source.Span) (names []string) {
		for _, cell := range doc.BlocksIn(row)[0].Rows[0].Cells {
			names = append(names, strings.Trim(cell.In(doc.Text), "*_` "))
		}
		return names
	}
	own, columns := names(doc, r.Span), names(target, last.Span)
	line := rebase(d, doc, r.Span, to)
	if !slices.Equal(own, columns) {
		cells := make([]string, len(columns))
		for i, cell := range markdown.SplitRow(line, source.Range(0, len(line))).Cells {
			column, name := 0, "" // the first holds the id, whatever its name
			if i > 0 {
				name = own[min(i, len(own)-1)]
				column = slices.IndexFunc(columns, func(other string) bool { return strings.EqualFold(other, name) })
			}
			if column >= 0 && cells[column] == "" {
				cells[column] = cell.In(line)
			} else if cell.Len() > 0 {
				d.Fail("the table in %s has no column %q for %s; add it, or move the record to another file", to, name, r.Label)
			}
		}
		line = style.RowLike(target.Text, markdown.SplitRow(target.Text, last.Span), cells)
	}
	d.Insert(to, last.Span.End, "\n"+line)
	return true
}
