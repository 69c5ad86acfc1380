package rules

import (
	"fmt"
	"slices"
	"strings"

	"declog/index/markdown"
	"declog/index/record"
)

var wrongTarget = &Rule{
	Name: "wrong-target", Severity: Warning, Category: Judgment, scope: anyPage,
	Summary: "A link whose whole text is one record's id leads to another record.",
	Doc:     "The choices are to point the link at the record that it names, or to name the record that it leads to.",
	run: func(p *pass) {
		for l := range p.links() {
			id, ok := record.ParseID(l.Label())
			if !ok {
				continue
			}
			to := p.Target(l)
			if to == nil || to.ID.SameNumber(id) && record.KindOf(id.Prefix) == to.Kind() {
				continue
			}
			named, _ := p.Lookup(to.File, id)
			// "[D-3](0007-plan.md#d-3)" leads to a part of a record, which is not a record itself.
			if part, ok := record.FragmentID(l.Fragment); len(named) == 0 || slices.Contains(named, to) || ok && part == id {
				continue
			}
			f := Finding{
				ID:      p.linkID(l),
				Message: fmt.Sprintf("this link says %s but leads to %s; correct the one that is wrong", quote(l.Label()), to.Label),
				Related: slices.Concat(related(to, "it leads here"), related(named[0], "it names this record")),
				Fixes:   []Fix{p.pointAt(l, named[0].File.Path, named[0].Slug, false)},
			}
			if l.Kind == markdown.Inline {
				f.Fixes = append(f.Fixes, Fix{Title: "Change the text to " + to.Label, Plan: p.replace(l.TextSpan, strings.Replace(l.Text, l.Label(), to.Label, 1))})
			}
			p.report(l.Dest, f)
		}
	},
}
