package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

var decisionDrift = &Rule{
	Name: "decision-drift", Severity: Warning, Category: Judgment, scope: anyFile,
	Summary: "Code breaks a claim of a record in force.",
	run: func(p *pass) {
		var text, folded string
		read := sync.OnceValue(func() (err error) {
			text, err = p.Text(p.file.Path)
			folded = fold(text)
			return err
		})
		for _, r := range p.Checking() {
			for i, claim := range r.Claims {
				switch {
				case r.File == p.file:
					if p.checkPattern(r, claim); i == 0 || r.Claims[i-1].Span != claim.Span || !slices.Equal(r.Claims[i-1].Globs, claim.Globs) {
						p.checkScope(r, claim) // once for all the patterns that share it
					}
				case claim.Pattern != "" && r.Covers(claim, p.file.Path) && read() == nil:
					p.reportDrift(r, claim, text, breaches(claim, text, folded))
				}
			}
		}
	},
}

func (p *pass) checkPattern(r *index.Record, claim record.Claim) {
	if _, err := compile(claim.Pattern); err != nil {
		p.report(claim.Span, Finding{ID: r.Label + ":" + claim.Pattern, Message: fmt.Sprintf("%s is not a valid RE2 pattern, so it is not checked: %v", quote(claim.Pattern), err)})
	}
}

func (p *pass) checkScope(r *index.Record, claim record.Claim) {
	if claim.Unclear != "" {
		f := Finding{ID: r.Label + ":" + claim.Unclear, Message: fmt.Sprintf("this claim is not checked, as declog cannot read %s; write `PATTERN` in `GLOB` except `GLOB`", quote(claim.Unclear))}
		if claim.Casual {
			f.Severity = Info
		}
		p.report(claim.Span, f)
		return
	}
	// A word that is no file may be prose, as in "Applies to: `billing`" and "Requires: `go` in `PATH`",
	// but not where it leaves a Forbids with nothing to check.
	forbids := claim.Key == record.ForbidsKey || claim.Key == record.AppliesToKey &&
		slices.ContainsFunc(r.Claims, func(c record.Claim) bool { return c.Key == record.ForbidsKey && c.Globs == nil })
	for i, glob := range slices.Concat(claim.Globs, claim.Except) {
		switch {
		case !doublestar.ValidatePattern(glob):
			p.report(claim.Span, Finding{ID: r.Label + ":" + glob, Message: fmt.Sprintf("%s is not a valid glob; correct it", quote(glob))})
		case i >= len(claim.Globs) || p.Reaches(r, claim, glob):
		case forbids || p.isMeantAsPath(r, claim, glob):
			p.report(claim.Span, Finding{ID: r.Label + ":" + glob, Message: fmt.Sprintf("%s %s, so the claim checks nothing; correct it", quote(glob), p.whyNoFile(r, glob))})
		}
	}
}

// isMeantAsPath tells a glob from a name such as "Node.js", "CI/CD" or, in prose, "iOS/Android".
func (p *pass) isMeantAsPath(r *index.Record, claim record.Claim, glob string) bool {
	switch {
	case strings.Contains(glob, "*"):
		return true
	case claim.Casual || !record.IsPathLike(glob):
		return false
	case strings.Contains(glob, "/") && glob != strings.ToUpper(glob) || slices.ContainsFunc(r.Claims, func(c record.Claim) bool { return c.Pattern != "" && (c.Globs == nil || c.Span == claim.Span) }):
		return true
	}
	return slices.ContainsFunc(slices.Concat(record.DefaultExtensions, p.Config().Extensions), func(extension string) bool {
		return path.Ext(glob) == "."+strings.TrimLeft(extension, "*.")
	})
}

func (p *pass) whyNoFile(r *index.Record, glob string) string {
	dir, _ := doublestar.SplitPattern(glob)
	if log := r.File.Log.Path; log != "." && source.Holds(log, dir) {
		return "is in the record's own log"
	}
	if _, isDir := p.Stat(dir); isDir && dir != "." && len(p.List(dir)) > 0 && !p.Reaches(r, record.Claim{Key: record.AppliesToKey}, dir) {
		return "is in a folder that declog skips"
	}
	return "matches no file"
}

func (p *pass) reportDrift(r *index.Record, claim record.Claim, text string, spans []source.Span) {
	for _, span := range spans {
		f := Finding{
			ID:      fmt.Sprintf("%s:%s:%s", r.Label, p.file.Path, claim.Pattern),
			Message: fmt.Sprintf("%s forbids %s here; change the code, or supersede the record", r.Label, quote(claim.Pattern)),
			Related: []Related{{r.File.Location(claim.Span), r.Label + " " + quote(r.Title)}},
			Fixes: []Fix{
				{Title: "Change the code: remove this line", Plan: p.replace(source.Range(source.Line(text, span.Start).Start, source.NextLine(text, span.Start)), "")},
				{
					Title: "Draft a record that supersedes " + r.Label, Prompt: "Title", Broad: true,
					Plan: refactor.NewSuccessor(r, p.User),
				},
			},
		}
		if claim.Key == record.RequiresKey {
			f.Message = fmt.Sprintf("%s requires %s, which this file lacks; change the code, or supersede the record", r.Label, quote(claim.Pattern))
			f.Fixes[0] = Fix{Title: "Change the code: add " + quote(claim.Pattern)}
		}
		p.report(span, f)
	}
}
