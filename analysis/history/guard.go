package history

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis"
	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Undone reports what the later snapshot takes back of the decisions that were in force.
func (p *Pairing) Undone() (findings []analysis.Finding) {
	report := func(name string, at source.Location, id, message string) {
		if f, ok := newFinding(p.now, name, at); ok {
			f.ID, f.Message = id, message
			findings = append(findings, f)
		}
	}
	for _, c := range p.Changes() {
		switch name := fmt.Sprintf("%s %q", c.Record.ID, c.Record.Title); {
		case c.Type == Removed && c.before.Binds() && len(p.then.Successors(c.before.Record)) == 0:
			report("decision-removed", source.Location{Path: c.before.File.Path}, c.Record.ID,
				name+" was in force, and is deleted; keep it, and mark it superseded or deprecated")
		case c.Type == Rewritten && len(p.then.Successors(c.before.Record)) == 0:
			first, at := c.Passages[0], c.after.Location()
			if first.at.Len() > 0 {
				at.Span = first.at
			}
			report("decision-rewritten", at, c.Record.ID, fmt.Sprintf("%s was in force, and %s; add a dated amendment, or supersede it", c.Record.ID, first.told()))
		}
	}
	for _, after := range p.shift.after {
		before := p.shift.origin[after]
		if before == nil || !before.Binds() || p.now.StateOf(after.Record) == record.Ended {
			continue
		}
		for _, claim := range gathered(before.Claims) {
			if how := p.weakening(before.Record, claim, after.Record); how != "" {
				report("claim-weakened", after.Location(), after.Label+":"+describeClaim(record.Claim{Key: claim.Key, Pattern: claim.Pattern}),
					fmt.Sprintf("the claim of %s that it %s %s; restore it, or supersede the record", after.Label, describeClaim(claim), how))
			}
		}
	}
	return findings
}

// told says what a passage does, in few words.
func (p Passage) told() string {
	const most = 60
	switch {
	case p.Added == "":
		return fmt.Sprintf("its decision no longer says %q", prose.Clip(p.Removed, most))
	case p.Removed == "":
		return fmt.Sprintf("its decision now also says %q", prose.Clip(p.Added, most))
	}
	return fmt.Sprintf("its decision now says %q for %q", prose.Clip(p.Added, most), prose.Clip(p.Removed, most))
}

// weakening says how a claim of a record's earlier version now asks for less, or is "".
func (p *Pairing) weakening(before *index.Record, claim record.Claim, after *index.Record) string {
	if claim.Unclear != "" || before.State() == after.State() && slices.EqualFunc(before.Claims, after.Claims, sameClaim) {
		return ""
	}
	heirs := slices.DeleteFunc(gathered(after.Claims), func(later record.Claim) bool {
		widens := claim.Key == record.ForbidsKey && strings.Contains("|"+later.Pattern+"|", "|"+claim.Pattern+"|")
		return later.Key != claim.Key || later.Pattern != claim.Pattern && !widens
	})
	switch isScope := claim.Key == record.AppliesToKey; {
	case isScope && slices.ContainsFunc(before.Claims, func(c record.Claim) bool { return c.Pattern != "" && c.Globs == nil }):
		return "" // the patterns that it scopes say what was lost
	case len(heirs) == 0:
		return "is gone"
	case !after.Binds():
		return "no longer binds, as the record is not in force"
	}
	for _, file := range p.now.Paths() {
		if file != after.File.Path && before.Covers(claim, file) && !slices.ContainsFunc(heirs, func(heir record.Claim) bool { return after.Covers(heir, file) }) {
			return "no longer covers " + file
		}
	}
	return ""
}

// newFinding starts a finding that no pass reports, unless its rule is off or silenced there.
func newFinding(s index.Snapshot, name string, at source.Location) (f analysis.Finding, ok bool) {
	rule := analysis.RuleNamed(name)
	if file := s.File(at.Path); file != nil {
		places := []int{at.Span.Start}
		if r := file.RecordAt(at.Span.Start); r != nil {
			places = append(places, r.Name().Start)
		}
		for _, ignore := range file.Ignores {
			if slices.ContainsFunc(places, func(offset int) bool { return rule.SilencedBy(ignore, offset) }) {
				return f, false
			}
		}
	}
	severity, isSet := analysis.ParseSeverity(s.Config().Rules[name])
	if !isSet {
		severity = rule.Severity
	}
	return analysis.Finding{Rule: rule, Severity: severity, Location: at}, rule.Enabled(s.Config())
}
