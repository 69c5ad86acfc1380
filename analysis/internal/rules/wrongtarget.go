package rules

import (
	"fmt"
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

var wrongTarget = &Rule{
	Name: "wrong-target", Severity: Warning, Category: Judgment, scope: anyPage,
	Summary: "A link whose whole text is one record's id leads to another record.",
	link: func(p *pass, l *markdown.Link) {
		named, to := p.mislabelled(l)
		if to == nil {
			return
		}
		f := Finding{
			ID:      p.linkID(l),
			Message: fmt.Sprintf("this link says %s but leads to %s; correct the one that is wrong", quote(l.Label()), to.Label),
			Related: related(to, "it leads here"),
		}
		if named == nil {
			f.Message = fmt.Sprintf("this link says %s, which is no record's id, and leads to %s; correct the one that is wrong", quote(l.Label()), to.Label)
		} else {
			f.Related = append(f.Related, related(named, "it names this record")...)
			f.Fixes = []Fix{p.pointAt(l, named.File.Path, named.Slug, false)}
		}
		if l.Kind == markdown.Inline {
			f.Fixes = append(f.Fixes, Fix{Title: "Change the text to " + to.Label, Plan: p.replace(l.TextSpan, strings.Replace(l.Text, l.Label(), to.Label, 1))})
		}
		p.report(l.Dest, f)
	},
}

// mislabelled returns the record that a link's text names and the one that it leads to, if they differ.
// named is nil if no record has the id.
func (p *pass) mislabelled(l *markdown.Link) (named, to *index.Record) {
	id, ok := record.ParseID(l.Label())
	if !ok {
		return nil, nil
	}
	// The link spells the id itself, as most do. So does "[D-3](0007-plan.md#d-3)", to a part of a record.
	if linked, ok := record.LinkedID(l); ok && linked == id {
		return nil, nil
	}
	if to = p.Target(l); to == nil || to.ID.SameNumber(id) && record.KindOf(id.Prefix) == to.Kind() {
		return nil, nil
	}
	switch found, home := p.Lookup(to.File, id); {
	case len(found) == 0 && home == to.Series && to.ID.Stem == "" && p.Legible(home.Log):
		return nil, to
	case len(found) == 0 || slices.Contains(found, to):
		return nil, nil
	default:
		return found[0], to
	}
}

// namedInstead returns the record that a link's text names, by id or by title, if aiming the link at
// a file and an anchor would lead to another. The files then do not determine the fix.
func (p *pass) namedInstead(l *markdown.Link, file, anchor string) *index.Record {
	aimed := l.AimedAt(file, anchor)
	to, label := p.Target(&aimed), l.Label()
	if to == nil {
		return nil
	}
	w, hasID := record.ReadID(label)
	if hasID = hasID && record.IsUsualPrefix(w.ID.Prefix); hasID {
		aimed.Text, label = label[:w.Len], label[w.Len:]
	}
	if named, _ := p.mislabelled(&aimed); named != nil {
		return named
	}
	// One word of prose may be a title by chance.
	if closer := p.Likeness(to, label).Closer; len(closer) > 0 && len(record.Words(label)) > 1 {
		return closer[0]
	}
	return nil
}
