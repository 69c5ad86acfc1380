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
	Summary: "An index lacks a record, lists one twice or that is missing, or gives another status.",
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
					p.reportStray(ix, e)
				case r != nil && e.Disagrees(r.Record, p.Habits(ix.Series).Strict):
					p.reportStatus(ix, e, text, cells)
				}
			}
			copies := &Batch{Plan: func(...*index.Record) edit.Plan { return do(ix.RemoveRepeats) }}
			for _, e := range ix.Repeats(p.Snapshot, text) {
				p.reportRepeat(ix, e, copies)
			}
		}
	},
}

// reportInIndex reports a fault of an index. Of a list that only may be one, it is an info whose fixes are choices.
func (p *pass) reportInIndex(ix indexpage.Index, span source.Span, f Finding) {
	f.Guess = f.Guess || !ix.Sure || p.file.IsGenerated(span) // a generator may run only after a merge
	if !ix.Sure {
		for i, fix := range f.Fixes {
			f.Fixes[i] = fix.doubting(when(fix.Safe, "this may be no index"))
		}
	}
	p.report(span, f)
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
		if doubts[r] != "" || !ix.Sure {
			fix = Fix{Title: "Add " + r.Label + " to the index", Plan: updating(ix, r)}.doubting(cmp.Or(doubts[r], "this page may list only some records"))
		}
		p.reportInIndex(ix, indexSpan(ix), Finding{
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
	// One heading over them all, such as "Current records", may not be meant as a status.
	f.Guess = e.Status.Meaning == "" && ix.Entries[0].Listing.Heading == ix.Entries[len(ix.Entries)-1].Listing.Heading
	if ix.CanPlace(e) {
		fix := Fix{Title: fmt.Sprintf("List %s as %s", r.Label, r.Status.Word), Safe: true, Plan: updating(ix, r)}
		if e.Status.Meaning != "" { // rows that move could cross one another
			fix.Batch, fix.Subject = cells, r
		}
		f.Fixes = []Fix{fix.doubting(cmp.Or(ix.Doubt(p.Snapshot, e, text), p.selfDoubt(r)))}
	}
	p.reportInIndex(ix, entrySpan(e), f)
}

func (p *pass) reportStray(ix indexpage.Index, e indexpage.Entry) {
	name := e.Label
	if e.Link != nil {
		name = e.Link.Target
	}
	file := p.file.Path
	p.reportInIndex(ix, entrySpan(e), Finding{
		ID:      file + ":" + name,
		Message: fmt.Sprintf("this index lists %s, which is not a record; correct the entry, or remove it", quote(name)),
		Fixes:   []Fix{removing(file, e)},
	})
}

func (p *pass) reportRepeat(ix indexpage.Index, e indexpage.Repeat, copies *Batch) {
	fix := removing(p.file.Path, e.Entry)
	if e.Exact {
		fix = Fix{Title: "Remove the repeated entries", Safe: true, Plan: copies.Plan(), Batch: copies, Subject: e.Record}
	}
	p.reportInIndex(ix, e.Lines, Finding{
		ID:      p.file.Path + ":" + e.Record.Label + ":twice",
		Message: fmt.Sprintf("this index lists %s twice; remove one of the entries", e.Record.Label),
		Related: []Related{{p.file.Location(e.First.Lines), "the first entry"}},
		Fixes:   []Fix{fix},
	})
}

func removing(file string, e indexpage.Entry) Fix {
	return Fix{Title: "Remove the entry", Plan: do(func(d *edit.Draft) { d.Edit(file, e.Remove(d.Text(file))) })}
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
