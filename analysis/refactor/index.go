package refactor

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/index"
	"declog/index/record"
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
		var bare []*index.Series
		for _, log := range logs {
			for _, series := range log.Series {
				found := indexpage.Of(d.Snapshot, series)
				for _, ix := range found {
					refresh(d, ix, slices.Contains(named, ix.File.Path))
				}
				isTable := slices.ContainsFunc(d.Members(series), func(r *index.Record) bool { return !r.Form.HasAddress() })
				hasPage := slices.ContainsFunc(found, func(ix indexpage.Index) bool { return !d.IsMenu(ix.File.Path) })
				if !hasPage && !isTable {
					bare = append(bare, series)
				}
			}
		}
		for _, series := range bare {
			indexpage.Create(d, series)
		}
		return nil
	}
}

// refresh brings one index up to date.
func refresh(d *edit.Draft, ix indexpage.Index, named bool) {
	file, text := ix.File.Path, d.Original(ix.File.Path)
	var records []*index.Record
	listed := ix.MayList(d.Snapshot, text)
	for _, r := range ix.Missing {
		if listed(r) {
			d.Note("%s has a line that may stand for %s; mend it, or add one by hand", file, r.Label)
		} else {
			records = append(records, r)
		}
	}
	for _, e := range ix.Entries {
		switch {
		case e.Record != nil:
			if e.Disagrees(e.Record.Record, d.Habits(ix.Series).Strict) {
				records = append(records, e.Record)
			}
		case e.IsGone(d.Snapshot, text) && (named || !ix.File.IsGenerated(e.Lines)):
			d.Note("%s listed a record whose file is gone: %s", file, strings.TrimSpace(e.Lines.In(text)))
		default:
			leave(d, file, text, e.Lines.Trim(text), "names no record")
		}
	}
	ix.Update(d, records...)
	var edges []index.Edge
	for _, r := range d.Members(ix.Series) {
		edges = append(edges, d.Stated(r)...)
	}
	ix.Relate(d, edges)
	ix.Prune(d)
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

// updateIndexes makes every index of a record's series show the record as it now stands.
func updateIndexes(d *edit.Draft, r *index.Record, now *record.Record) {
	// Until a record has ended, no index shows a habit of leaving those out.
	noneEnded := func() bool {
		return !slices.ContainsFunc(d.Members(r.Series), func(r *index.Record) bool { return r.State() == record.Ended })
	}
	inForce := &record.Record{ID: r.ID, Form: r.Form}
	for _, ix := range indexpage.Of(d.Snapshot, r.Series) {
		switch {
		case !ix.Lists(r) && slices.Contains(ix.Missing, r): // it was left out before, perhaps on purpose
		case ix.Lists(r) || ix.Covers(now, r.File.Path) || noneEnded() && ix.Covers(inForce, r.File.Path):
			ix.Show(d, map[*index.Record]*record.Record{r: now})
		case ix.LacksHeading(now, r.File.Path):
			d.Note("%s has no heading for %q, so it does not list %s", ix.File.Path, now.Status.Word, r.Label)
		}
	}
}
