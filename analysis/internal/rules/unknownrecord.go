package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

var unknownRecord = &Rule{
	Name: "unknown-record", Severity: Error, Category: Judgment, scope: anyFile,
	Summary: "An id is not defined in the log.",
	run: func(p *pass) {
		if p.file.Source || p.file.Log == nil {
			p.checkComments()
			return
		}
		if !p.Legible(p.file.Log) {
			return
		}
		for _, r := range p.file.Records {
			for _, rel := range r.Relations {
				found, expected := p.Resolve(r, rel)
				if len(found) > 0 || !expected || rel.Type == record.FromRFC || rel.Type == record.DecidedBy || isPullRequest(r.Series, rel.Target.Written) || namesPage(r, rel.Target) {
					continue
				}
				p.report(rel.Target.Span, Finding{
					ID:      r.Label + ":" + rel.Target.Written,
					Message: fmt.Sprintf("%s is not a record of this log; correct it, or write the record", quote(rel.Target.Written)),
					Fixes:   p.restem(r, rel), Guess: rel.Source == record.Guessed,
				})
			}
		}
		for _, m := range p.file.Mentions {
			found, home := p.Mentioned(p.file, m)
			if len(found) > 0 || home == nil || m.InCode || m.ID.Number == 0 || m.MayBeInternetRFC() || p.inRelation(m) || p.inOtherFormat(home, m.ID) {
				continue
			}
			if p.isGap(home, m.ID) || p.meansNoRecord(home, m) {
				continue
			}
			label := fmt.Sprintf("%s-%0*d", m.ID.Prefix, m.Digits, m.ID.Number)
			p.report(m.Span, Finding{
				ID: p.holder(m.Span.Start) + ":" + label, Severity: Info,
				Message: fmt.Sprintf("%s is not a record of this log; correct it, or write the record", quote(label)),
			})
		}
	},
}

// namesPage reports whether a target is a file that is not named as records are, such as "phase-1-plan.md".
func namesPage(r *index.Record, target record.Ref) bool {
	prefix := target.ID.Prefix
	return target.Stem != "" && prefix != "" && prefix != r.ID.Prefix && !record.IsUsualPrefix(prefix)
}

// isPullRequest reports whether a reference is written as "RFC #202". A proposal is known by its
// pull request, which may never be merged.
func isPullRequest(home *index.Series, written string) bool {
	return home.Kind() == record.RFC && strings.Contains(written, "#")
}

// isGap reports whether an id falls among the numbers of a series that skips more than it uses.
func (p *pass) isGap(home *index.Series, id record.ID) bool {
	members := p.Members(home)
	if len(members) < 10 {
		return false
	}
	last := members[len(members)-1].ID.Number
	return id.Number < last && last-members[0].ID.Number > 2*len(members)
}

// meansNoRecord reports whether a mention's spelling makes it a pull request, or the numbers still to come.
func (p *pass) meansNoRecord(home *index.Series, m record.Mention) bool {
	text, err := p.Text(p.file.Path)
	return err == nil && (isPullRequest(home, m.Span.In(text)) || m.OpenEnd(text) != "")
}

func (p *pass) inRelation(m record.Mention) bool {
	r := p.file.RecordAt(m.Span.Start)
	return r != nil && slices.ContainsFunc(r.Relations, func(rel record.Relation) bool { return rel.Target.Span.Meets(m.Span) })
}

// inOtherFormat reports whether a record with the id is kept in reStructuredText or AsciiDoc.
func (p *pass) inOtherFormat(series *index.Series, id record.ID) bool {
	return slices.Contains(refactor.ForeignNumbers(p.Snapshot, series), id.Number)
}

// restem offers the present file name of the record that a stale stem has the number of.
func (p *pass) restem(r *index.Record, rel record.Relation) (fixes []Fix) {
	if rel.Target.Stem == "" {
		return nil
	}
	found, _ := p.Resolve(r, record.Relation{Type: rel.Type, Target: record.Ref{ID: rel.Target.ID, HasID: true}})
	for _, to := range found {
		name := strings.Replace(rel.Target.Written, rel.Target.Stem, record.Stem(path.Base(to.File.Path)), 1)
		fixes = append(fixes, Fix{Title: "Change it to " + name, Plan: p.replace(rel.Target.Span, name)})
	}
	return fixes
}
