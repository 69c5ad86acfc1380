package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/source"
)

var indexDrift = &Rule{
	Name: "index-drift", Severity: Warning, Category: Mechanical, scope: anyPage, menus: true,
	Summary: "An index lacks a record, lists a missing one, or gives another status.",
	Doc: "An index is a table or list under a marker such as `<!-- adr-index -->`, one on a log's front page or in a [site's menu](links.md#menus) that has more than half of a series, " +
		"or one elsewhere in the log that has three quarters, unless the front page beside it lists them and it is not named for decisions. Outside the log, the page or a heading above the list must also be named for decisions, and most of its rows must be records. A changelog is never one, nor a table that gives several records for each topic. " +
		"It answers for the folders that it lists.\n\n" +
		"The safe fix adds or corrects the row, in the index's own columns and with the emoji of its status, or moves it under the right status heading with any lines below it. " +
		"It is a choice if a line may already stand for the record, if it could go in several sections, if its title may need translating, if it would lack a cell or the lines below it that every entry has, if the page is not named as an index, if the list is of bare file names, if the entry has a remark, or if it is further along than the record. So is removing a row.",
	run: func(p *pass) {
		for _, ix := range indexpage.In(p.Snapshot, p.file) {
			text, err := p.Text(p.file.Path)
			if err != nil { // a file that changed under us is about to be checked again
				return
			}
			if len(ix.Missing) > 0 {
				p.reportMissing(ix, text)
			}
			cells := &Batch{Plan: func(records ...*index.Record) edit.Plan { return updating(ix, records...) }}
			for _, e := range ix.Entries {
				switch r := e.Record; {
				case r == nil && p.Legible(ix.Series.Log):
					p.reportStray(e)
				case r != nil && e.Disagrees(r.Record, p.Habits(ix.Series).Strict):
					p.reportStatus(ix, e, text, cells)
				}
			}
		}
	},
}

func updating(ix indexpage.Index, records ...*index.Record) edit.Plan {
	return do(func(d *edit.Draft) { ix.Update(d, records...) })
}

func (p *pass) reportMissing(ix indexpage.Index, text string) {
	listed, addDoubt, doubts := ix.MayList(p.Snapshot, text), ix.AddDoubt(p.Snapshot, text), map[*index.Record]string{}
	sure := slices.DeleteFunc(slices.Clone(ix.Missing), func(r *index.Record) bool {
		doubts[r] = cmp.Or(when(listed(r), "a line of it may stand for that record"), p.selfDoubt(r), when(len(p.Rivals(r)) > 0, "two records have that number"), addDoubt(r))
		return doubts[r] != ""
	})
	for _, r := range ix.Missing {
		// All at once, since the new rows may well share one place.
		fix := Fix{Title: "Add " + strings.TrimPrefix(prose.Count(len(sure), "missing record"), "1 ") + " to the index", Safe: true, Plan: updating(ix, sure...)}
		if doubts[r] != "" {
			fix = Fix{Title: "Add " + r.Label + " to the index", Plan: updating(ix, r)}.doubting(doubts[r])
		}
		p.report(indexSpan(ix), Finding{
			ID:      p.file.Path + ":" + r.Label,
			Message: fmt.Sprintf("this index does not list %s %s; add it", r.Label, quote(r.Title)),
			Related: related(r, "the record is here"),
			Fixes:   []Fix{fix},
		})
	}
}

func (p *pass) reportStatus(ix indexpage.Index, e indexpage.Entry, text string, cells *Batch) {
	r := e.Record
	f := Finding{
		ID:      p.file.Path + ":" + r.Label,
		Message: fmt.Sprintf("this index gives %s as %s, but the record says %s; correct the one that is wrong", r.Label, quote(e.Says().Word), quote(r.Status.Word)),
		Related: []Related{{r.File.Location(r.Status.Span), "the record's status"}},
	}
	if ix.CanPlace(e) {
		fix := Fix{Title: fmt.Sprintf("List %s as %s", r.Label, r.Status.Word), Safe: true, Plan: updating(ix, r)}
		if e.Status.Meaning != "" { // rows that move could cross one another
			fix.Batch, fix.Subject = cells, r
		}
		f.Fixes = []Fix{fix.doubting(cmp.Or(e.Doubt(p.Snapshot, text), p.selfDoubt(r)))}
	}
	p.report(entrySpan(e), f)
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
