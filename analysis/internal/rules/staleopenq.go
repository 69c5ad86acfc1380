package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/prose"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

var staleOpenQ = &Rule{
	Name: "stale-open-q", Severity: Info, Category: Judgment,
	Summary: "An open question is more than 60 days old.",
	run: func(p *pass) {
		list := sync.OnceValues(func() (*index.File, string) { return p.HeadingInLog(p.file.Log, "load-bearing") })
		for _, r := range p.file.Records {
			if r.Kind() != record.Question || r.State() != record.Open {
				continue
			}
			days, since, ok := p.age(r)
			if !ok || days <= p.Config().For(p.file.Path).StaleQuestionDays {
				continue
			}
			f := Finding{ID: r.Label, Message: fmt.Sprintf("%s has been open since %s, for %s; answer it, withdraw it, or note that it is still open", r.Label, since.Format(time.DateOnly), prose.Count(days, "day"))}
			if style.Writable(r, record.StillOpenKey) {
				f.Fixes = []Fix{{Title: "Note that it is still open as of today", Plan: do(func(d *edit.Draft) {
					style.SetField(d, r, record.StillOpenKey, shape.Of(d.Snapshot, r.Series).Date(d.Today))
				})}}
			}
			if p.wantsChoices() {
				file, slug := list()
				f.Fixes = slices.Concat(f.Fixes, p.loadBearing(r, file, slug), p.statusChoice("Withdraw "+r.Label, r, record.Withdrawn))
			}
			p.report(r.Name(), f)
		}
	},
}

// loadBearing returns the choice that lists a question under the log's heading for those that gate other work.
func (p *pass) loadBearing(r *index.Record, file *index.File, slug string) []Fix {
	if file == nil {
		return nil
	}
	p.Watch(file.Path)
	i := slices.IndexFunc(file.Headings, func(h markdown.Heading) bool { return h.Slug == slug })
	section := file.Headings[i].Span
	if section.End = markdown.MaxSize; i+1 < len(file.Headings) {
		section.End = file.Headings[i+1].Span.Start
	}
	if slices.ContainsFunc(file.LinksIn(section), func(l markdown.Link) bool { return p.Target(&l) == r }) {
		return nil
	}
	return []Fix{{Title: "Add it to the load-bearing questions", Plan: do(func(d *edit.Draft) {
		doc, _ := d.Parse(file.Path)
		end, item := file.Headings[i].Span.End, "\n\n- "+style.Link(d.Snapshot, file.Path, r)
		for _, b := range doc.BlocksIn(section) {
			if b.Depth > 0 {
				end = b.Span.End
			}
			if links := doc.LinksIn(b.Span); b.Depth == 1 && b.OpensItem && len(links) > 0 {
				lead := doc.Text[strings.LastIndexByte(doc.Text[:b.Span.Start], '\n')+1 : b.Span.Start]
				bold := strings.Repeat("*", len(b.Span.In(doc.Text))-len(strings.TrimLeft(b.Span.In(doc.Text), "*")))
				item = "\n" + lead + bold + style.Link(d.Snapshot, file.Path, r) + bold
			}
		}
		d.Insert(file.Path, end, item+" — "+style.Escape(r.Title))
	})}}
}
