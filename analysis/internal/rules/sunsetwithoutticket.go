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
		if !slices.ContainsFunc(p.file.Records, func(r *index.Record) bool { return r.Promises != nil }) {
			return
		}
		text, err := p.Text(p.file.Path)
		if err != nil {
			return
		}
		words := p.Config().For(p.file.Path).Vocabulary
		for _, r := range p.file.Records {
			if r.Promises == nil || p.isTracked(r) || words.NamesTicket(r.Span.In(text)) {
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
	return slices.ContainsFunc(p.Config().Tracked, func(written string) bool {
		ref, ok := record.ParseRef(written)
		return ok && ref.ID.SameNumber(r.ID) && (ref.ID.Prefix == "" || record.KindOf(ref.ID.Prefix) == r.Kind())
	})
}
