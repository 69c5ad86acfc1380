package refactor

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Index brings the indexes of logs up to date, and writes one for each series that has none.
// The pages that the user named may be changed even if they are generated.
func Index(logs []*index.Log, named ...string) edit.Plan {
	return func(d *edit.Draft) error {
		for _, file := range named {
			if d.File(file) != nil {
				d.Permit(file)
			}
		}
		var stale []indexpage.Index
		var bare []*index.Series
		for _, log := range logs {
			for _, series := range log.Series {
				found := indexpage.Of(d.Snapshot, series)
				stale = append(stale, found...)
				isTable := slices.ContainsFunc(d.Members(series), func(r *index.Record) bool { return r.Form.HasColumns() })
				hasPage := slices.ContainsFunc(found, func(ix indexpage.Index) bool { return !d.IsMenu(ix.File.Path) })
				if !hasPage && !isTable {
					bare = append(bare, series)
				}
			}
		}
		// Rows are removed first, while the snapshot's spans still hold.
		removals := map[string][]source.Edit{}
		for _, ix := range stale {
			for _, e := range ix.Entries {
				switch text := d.Text(ix.File.Path); {
				case e.Record != nil:
				case e.IsGone(d.Snapshot, text) && (!ix.File.IsGenerated(e.Lines) || slices.Contains(named, ix.File.Path)):
					removals[ix.File.Path] = append(removals[ix.File.Path], e.Remove(text))
					d.Note("%s listed a record whose file is gone: %s", ix.File.Path, strings.TrimSpace(e.Lines.In(text)))
				default:
					leave(d, ix.File.Path, text, e.Lines.Trim(text), "names no record")
				}
			}
		}
		for file, edits := range removals {
			d.Edit(file, edits...)
		}
		for _, ix := range stale {
			ix.Entries = slices.DeleteFunc(ix.Entries, func(e indexpage.Entry) bool { return e.Record == nil })
			listed := ix.MayList(d.Snapshot, d.Original(ix.File.Path))
			records := slices.DeleteFunc(slices.Clone(ix.Missing), func(r *index.Record) bool {
				if listed(r) {
					d.Note("%s has a line that may stand for %s; mend it, or add one by hand", ix.File.Path, r.Label)
				}
				return listed(r)
			})
			for _, e := range ix.Entries {
				if e.Record != nil && e.Disagrees(e.Record.Record, d.Habits(ix.Series).Strict) && !slices.Contains(records, e.Record) {
					records = append(records, e.Record)
				}
			}
			ix.Update(d, records...)
			for _, r := range d.Members(ix.Series) {
				for _, edge := range d.Stated(r) {
					if !edge.Partial {
						ix.Relate(d, r, edge.Type, edge.To)
					}
				}
			}
		}
		for _, series := range bare {
			writeIndex(d, series)
		}
		return nil
	}
}

// LogsOf returns the log that a file is in, and those that it indexes.
func LogsOf(s index.Snapshot, f *index.File) (logs []*index.Log) {
	if f.Log != nil {
		logs = append(logs, f.Log)
	}
	for _, ix := range indexpage.In(s, f) {
		logs = append(logs, ix.Series.Log)
	}
	return logs
}

var indexHeadings = map[record.Kind]string{
	record.Decision: "decisions", record.ADR: "decisions", record.RFC: "RFCs", record.Question: "questions", record.Rejected: "options not taken",
}

func writeIndex(d *edit.Draft, series *index.Series) {
	kind := string(series.Kind())
	if !shape.KeepsFiles(series.Kind()) {
		kind = "decision"
	}
	marker := "<!-- " + kind + "-index -->"
	file := series.Dir
	if _, isDir := d.Stat(file); isDir {
		file = path.Join(series.Dir, "README.md")
		for _, name := range d.List(series.Dir) {
			if stem := strings.ToLower(record.Stem(name)); stem == "readme" || stem == "index" && !d.Exists(file) {
				file = path.Join(series.Dir, name)
			}
		}
	}
	if !d.Exists(file) {
		d.Create(file, "# Decision log"+source.Newline(d.Original(d.Members(series)[0].File.Path)))
	}
	doc, _ := d.Parse(file)
	table := strings.TrimSuffix(indexpage.Table(d, file, series), "\n")
	// An empty marker, or one over a table with no rows, says where the index goes.
	empty := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(marker) + `(\s*\|[^\n]*\n\s*\|[-|: ]+\|)?[ \t]*(?:\r?\n\s*[^|\s]|\s*$)`)
	if m := empty.FindStringSubmatchIndex(doc.Text); m != nil && !doc.InCode(m[0]) {
		start := m[0] + len(marker)
		end := max(start, m[3])
		d.Replace(file, source.Range(start, end), "\n\n"+table+gapAfter(doc.Text, end))
	} else {
		end := style.End(doc.Text)
		section := "\n\n## Index of " + indexHeadings[series.Kind()] + "\n\n" + marker + "\n\n" + table
		if end == source.Start(doc.Text) {
			section = section[2:]
		}
		if end == len(doc.Text) {
			section += "\n"
		}
		d.Insert(file, end, section)
	}
}

// gapAfter returns the line end that keeps the line after an offset out of a table that ends there.
func gapAfter(text string, offset int) string {
	if next := source.NextLine(text, offset); next == offset || source.Line(text, next).Trim(text).Len() > 0 {
		return "\n"
	}
	return ""
}

// updateIndexes makes every index of a record's series show the record as it now stands.
func updateIndexes(d *edit.Draft, r *index.Record) {
	// Until a record has ended, no index shows a habit of leaving those out.
	noneEnded := func() bool {
		return !slices.ContainsFunc(d.Members(r.Series), func(r *index.Record) bool { return r.State() == record.Ended })
	}
	inForce := &record.Record{ID: r.ID, Form: r.Form}
	for _, ix := range indexpage.Of(d.Snapshot, r.Series) {
		listed := slices.ContainsFunc(ix.Entries, func(e indexpage.Entry) bool { return e.Record == r })
		if listed || ix.Covers(d.Current(r), r.File.Path) || noneEnded() && ix.Covers(inForce, r.File.Path) {
			ix.Update(d, r)
		} else if ix.LacksHeading(d.Current(r), r.File.Path) {
			d.Note("%s has no heading for %q, so it does not list %s", ix.File.Path, d.Current(r).Status.Word, r.Label)
		}
	}
}
