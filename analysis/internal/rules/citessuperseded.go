package rules

import (
	"fmt"
	"slices"

	"declog/analysis/internal/indexpage"
	"declog/index"
	"declog/index/source"
)

var citesSuperseded = &Rule{
	Name: "cites-superseded", Severity: Info, Category: Judgment, scope: anyFile,
	Summary: "Code, or a document outside the log, cites a superseded record.",
	Doc: "The message names the successor. Changelogs and indexes are left alone, as is a citation with its successor close by. " +
		"Source files are checked when they are open in an editor, and by `check --code`.",
	run: func(p *pass) {
		f := p.file
		if f.Log != nil || f.IsChangelog() || f.Source && !p.Code && !p.IsOpen(f.Path) || len(p.Logs()) == 0 {
			return
		}
		type citation struct {
			span   source.Span
			record *index.Record
			bare   bool
		}
		var citations []citation
		for _, m := range f.Mentions {
			if found, _ := p.Mentioned(f, m); len(found) == 1 {
				citations = append(citations, citation{m.Span, found[0], true})
			}
		}
		for i := range f.Links {
			if l := &f.Links[i]; p.checks(l) {
				if r := p.Target(l); r != nil {
					citations = append(citations, citation{l.Span, r, false})
				}
			}
		}
		var indexes []indexpage.Index
		if len(citations) > 0 {
			indexes = indexpage.In(p.Snapshot, f)
		}
		slices.SortFunc(citations, func(a, b citation) int { return a.span.Start - b.span.Start })
		chains := map[*index.Record][]*index.Record{}
		for i, c := range citations {
			chain, known := chains[c.record]
			if !known {
				chain = p.Chain(c.record)
				chains[c.record] = chain
			}
			if len(chain) == 0 || p.isListed(indexes, c.span) {
				continue
			}
			if neighbours := citations[max(i-closeBy, 0):min(i+closeBy, len(citations))]; slices.ContainsFunc(neighbours, func(other citation) bool {
				return other.span.Meets(source.Range(c.span.Start-closeBy, c.span.End+closeBy)) && slices.Contains(chain, other.record)
			}) {
				continue
			}
			current := chain[len(chain)-1]
			finding := Finding{
				ID:      f.Path + ":" + c.record.Label,
				Message: fmt.Sprintf("%s is superseded by %s %s; check this against it, and cite that", c.record.Label, current.Label, quote(current.Title)),
				Related: related(current, "the successor is here"),
			}
			if c.bare {
				finding.Fixes = []Fix{{Title: "Cite " + current.Label, Plan: p.replace(c.span, current.Label)}}
			}
			p.report(c.span, finding)
		}
	},
}

// closeBy is the bytes within which "ADR-3, now ADR-9" shows that its writer knows.
const closeBy = 24

func (p *pass) isListed(indexes []indexpage.Index, span source.Span) bool {
	return slices.ContainsFunc(indexes, func(ix indexpage.Index) bool {
		p.meter.Spend(len(ix.Entries) / 256)
		return slices.ContainsFunc(ix.Entries, func(e indexpage.Entry) bool { return e.Lines.Covers(span) })
	})
}
