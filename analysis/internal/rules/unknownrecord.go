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
	Name: "unknown-record", Severity: Error, Category: Judgment,
	Summary: "An id is not defined in the log.",
	Doc: "It is an error in a relation, and info in prose. Only prefixes that a log defines are ids, so `SHA-256` is not one. " +
		"Code spans, and the numbers of Internet RFCs, draw no finding. Nor does anything while a file of the log is unreadable.",
	run: func(p *pass) {
		if !p.Legible(p.file.Log) {
			return
		}
		for _, r := range p.file.Records {
			for _, claim := range r.Relations {
				found, expected := p.Resolve(r, claim)
				if len(found) > 0 || !expected || claim.Type == record.FromRFC || claim.Type == record.DecidedBy {
					continue
				}
				p.report(claim.Target.Span, Finding{
					ID:      r.Label + ":" + claim.Target.Written,
					Message: fmt.Sprintf("%s is not a record of this log; correct it, or write the record", quote(claim.Target.Written)),
					Fixes:   p.restem(r, claim),
				})
			}
		}
		for _, m := range p.file.Mentions {
			found, home := p.Mentioned(p.file, m)
			if len(found) > 0 || home == nil || m.InCode || m.ID.Number == 0 || isInternetRFC(m) || p.inRelation(m) || p.inOtherFormat(home, m.ID) {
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

func isInternetRFC(m record.Mention) bool {
	return m.ID.Prefix == "RFC" && m.ID.Number >= 500 && len(fmt.Sprint(m.ID.Number)) == m.Digits
}

func (p *pass) inRelation(m record.Mention) bool {
	r := p.file.RecordAt(m.Span.Start)
	return r != nil && slices.ContainsFunc(r.Relations, func(claim record.Relation) bool { return claim.Target.Span.Meets(m.Span) })
}

// inOtherFormat reports whether a record with the id is kept in reStructuredText or AsciiDoc.
func (p *pass) inOtherFormat(series *index.Series, id record.ID) bool {
	return slices.Contains(refactor.ForeignNumbers(p.Snapshot, series), id.Number)
}

// restem offers the present file name of the record that a stale stem has the number of.
func (p *pass) restem(r *index.Record, claim record.Relation) (fixes []Fix) {
	if claim.Target.Stem == "" {
		return nil
	}
	found, _ := p.Resolve(r, record.Relation{Type: claim.Type, Target: record.Ref{ID: claim.Target.ID, HasID: true}})
	for _, to := range found {
		name := strings.Replace(claim.Target.Written, claim.Target.Stem, record.Stem(path.Base(to.File.Path)), 1)
		fixes = append(fixes, Fix{Title: "Change it to " + name, Plan: p.replace(claim.Target.Span, name)})
	}
	return fixes
}
