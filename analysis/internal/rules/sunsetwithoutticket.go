package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
)

var sunsetWithoutTicket = &Rule{
	Name: "sunset-without-ticket", Severity: Info, Category: Judgment, advises: true,
	Summary: "A decision in force promises later work and names no ticket.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if len(r.Promises) == 0 || p.isTracked(r) {
				continue
			}
			for _, promise := range r.Promises {
				f := Finding{
					ID:      fmt.Sprintf("%s:%.4x", r.Label, sha256.Sum256([]byte(promise.Text))),
					Message: fmt.Sprintf("%s promises later work, in %s, and names no ticket; add one", r.Label, quote(promise.Text)),
				}
				if style.Writable(r) {
					f.Fixes = []Fix{{Title: `Add "Tracked under"`, Prompt: "Ticket", Plan: do(func(d *edit.Draft) {
						style.AddField(d, r, style.TrackedKey, cmp.Or(d.Answer, "TODO"))
					})}}
				}
				p.report(promise.Span, f)
			}
		}
	},
}

func (p *pass) isTracked(r *index.Record) bool {
	text, err := p.Text(p.file.Path)
	return err != nil || p.Config().For(p.file.Path).Vocabulary.NamesTicket(r.Span.In(text)) || slices.ContainsFunc(p.Config().Tracked, func(written string) bool {
		ref, ok := record.ParseRef(written)
		return ok && ref.ID.SameNumber(r.ID) && (ref.ID.Prefix == "" || record.KindOf(ref.ID.Prefix) == r.Kind())
	})
}
