package doubt

import (
	"fmt"
	"path"
	"slices"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// This file asks about what was read as records, and may be none.

func (a asker) isLog() *Doubt {
	log := a.file.Log
	if log == nil || log.Doubt == 0 || len(a.file.Records) == 0 || a.Members(log.Series[0])[0].File != a.file {
		return nil
	}
	var records []*index.Record
	for _, series := range log.Series {
		records = append(records, a.Members(series)...)
	}
	question := "Is this a decision log? Little but its text says so."
	if log.Doubt == index.Repeat {
		question = "Is this a log of its own, and no copy of another?"
	}
	d := &Doubt{Path: log.Path, Topic: "log", Question: question, Sample: a.sample(records)}
	if a.counting {
		return d
	}
	if read := a.try(describe(log.Path), log.Path); len(read) > 0 {
		d.Answers = append(d.Answers, Answer{"Yes: " + states(read), describe(log.Path)})
	}
	// Where the log is only some files of a folder, another log may lie below.
	refusal := no("No", log.Path)
	if slices.ContainsFunc(a.Logs(), func(other *index.Log) bool { return other != log && source.Holds(log.Path, other.Path) }) {
		var plans []edit.Plan
		for _, r := range slices.CompactFunc(records, func(x, y *index.Record) bool { return x.File == y.File }) {
			plans = append(plans, listing(r.File.Path, "not_records"))
		}
		refusal.Plan = inTurn(plans...)
	}
	d.Answers = append(d.Answers, refusal)
	return d
}

func (a asker) isRecord() *Doubt {
	r, file := a.file.Whole(), a.file.Path
	switch {
	case r == nil:
	case a.file.Doubt() == index.Unlike:
		return &Doubt{
			Path: file, Topic: "record", Question: "Is this a record? The others beside it have a number or a date.", Sample: a.sample(a.file.Records),
			Answers: []Answer{{"Yes: " + states(a.file.Records), describe(file, "form", r.Form.String())}, no("No", file)},
		}
	case a.file.Doubt() == index.Twin:
		twins := a.Numbered(r.Series, r.ID)
		if len(twins) < 2 || twins[0] != r {
			return nil
		}
		other := twins[1].File.Path
		return &Doubt{
			Path: file, Topic: "twin", Question: fmt.Sprintf("Are this and %s one record?", path.Base(other)), Sample: a.sample(twins),
			Answers: []Answer{
				no("Yes, and this is its main page", other), no("Yes, and that is its main page", file),
				{"No, they are two with one number", describe(other, "form", twins[1].Form.String())},
			},
		}
	}
	return nil
}

// isDraft asks about a file that is named as a template, such as "nnnn-use-one-queue.md", but has a subject of its own.
func (a asker) isDraft() *Doubt {
	f := a.file
	if !f.Template || len(f.Headings) == 0 || !record.HasSubject(path.Base(f.Path), f.Headings[0].Text) ||
		record.IsTemplateName(path.Base(path.Dir(f.Path))) || a.LogAt(path.Join(path.Dir(f.Path), "_")) == nil {
		return nil
	}
	plan := describe(f.Path, "form", record.WholeFile.String())
	read := a.try(plan, f.Path)
	if len(read) != 1 {
		return nil
	}
	return &Doubt{
		Path: f.Path, Topic: "draft", Question: "Is this a record that has no number yet? It is named as a template.", Sample: a.sample(read),
		Answers: []Answer{{"Yes: " + states(read), plan}, no("No, it is a template", f.Path)},
	}
}

// isIndex asks about a list of records that could as well be a selection.
func (a asker) isIndex() *Doubt {
	for _, ix := range indexpage.In(a.Snapshot, a.file) {
		if !ix.Sure && len(ix.Missing) > 0 {
			return &Doubt{
				Path: a.file.Path, Topic: "index", Question: fmt.Sprintf("Is this the index of %s, which should list every record?", ix.Series.Log.Path),
				Answers: []Answer{
					{"Yes: it lacks " + prose.Count(len(ix.Missing), "record"), listing(a.file.Path, "indexes")},
					{"No, it is a selection", listing(a.file.Path, "not_indexes")},
				},
			}
		}
	}
	return nil
}
