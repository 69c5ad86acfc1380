package rules

import (
	"fmt"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/source"
)

var indexDrift = &Rule{
	Name: "index-drift", Severity: Warning, Category: Mechanical, scope: anyPage,
	Summary: "An index lacks a record, lists a missing one, or gives another status.",
	Doc: "An index is a table or list under a marker such as `<!-- adr-index -->`, one on a log's front page that has more than half of a series, " +
		"or one anywhere else that has three quarters. It answers for the folders that it lists.\n\n" +
		"The safe fix adds or corrects the row, in the index's own columns, or moves it under the right status heading. Removing a row is a choice.",
	run: func(p *pass) {
		for _, ix := range indexpage.In(p.Snapshot, p.file) {
			update := func(records ...*index.Record) edit.Plan {
				return do(func(d *edit.Draft) { ix.Update(d, records...) })
			}
			for _, r := range ix.Missing {
				p.report(indexSpan(ix), Finding{
					ID:      p.file.Path + ":" + r.Label,
					Message: fmt.Sprintf("this index does not list %s %s; add it", r.Label, quote(r.Title)),
					Related: related(r, "the record is here"),
					// All at once, since the new rows may well share one place.
					Fixes: []Fix{{Title: "Add " + strings.TrimPrefix(prose.Count(len(ix.Missing), "missing record"), "1 ") + " to the index", Safe: true, Plan: update(ix.Missing...)}},
				})
			}
			cells := &Batch{Plan: update}
			for _, e := range ix.Entries {
				switch r := e.Record; {
				case r == nil && p.Legible(ix.Series.Log):
					p.reportStray(e)
				case r != nil && e.Disagrees(r.Record, p.Habits(ix.Series).Strict):
					f := Finding{
						ID:      p.file.Path + ":" + r.Label,
						Message: fmt.Sprintf("this index gives %s as %s, but the record says %s; correct the one that is wrong", r.Label, quote(e.Says().Word), quote(r.Status.Word)),
						Related: []Related{{r.File.Location(r.Status.Span), "the record's status"}},
					}
					if ix.CanPlace(e) {
						f.Fixes = []Fix{{Title: fmt.Sprintf("List %s as %s", r.Label, r.Status.Word), Safe: len(p.Rivals(r)) == 0 || e.Link != nil, Plan: update(r)}}
						if e.Status.Meaning != "" { // rows that move could cross one another
							f.Fixes[0].Batch, f.Fixes[0].Subject = cells, r
						}
					}
					p.report(entrySpan(e), f)
				}
			}
		}
	},
}

func (p *pass) reportStray(e indexpage.Entry) {
	name := e.Label
	if e.Link != nil {
		name = e.Link.Target
	}
	file := p.file.Path
	p.report(entrySpan(e), Finding{
		ID:      file + ":" + name,
		Message: fmt.Sprintf("this index lists %s, which is not a record; correct the entry, or remove it", quote(name)),
		Fixes:   []Fix{{Title: "Remove the entry", Plan: do(func(d *edit.Draft) { d.Edit(file, e.Remove(d.Text(file))) })}},
	})
}

func indexSpan(ix indexpage.Index) source.Span {
	switch first := ix.Entries[0]; {
	case first.Listing.Header.Span.Len() > 0:
		return first.Listing.Header.Span
	case first.Listing.Heading.Len() > 0:
		return first.Listing.Heading
	default:
		return first.Lines
	}
}

func entrySpan(e indexpage.Entry) source.Span {
	switch {
	case e.Record != nil && e.Status.Meaning != "":
		return e.Status.Span
	case e.Link != nil:
		return e.Link.Span
	}
	return e.IDSpan
}
