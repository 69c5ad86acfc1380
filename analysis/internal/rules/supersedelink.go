package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

var supersedeLink = &Rule{
	Name: "supersede-link", Severity: Warning, Category: Mechanical,
	Summary: "The two sides of a supersede disagree.",
	run: func(p *pass) {
		for edge := range p.unanswered(record.Supersedes, record.SupersededBy) {
			switch {
			case edge.Partial, edge.Type == record.SupersededBy && p.claimsInProse(edge.To, edge.From):
			case edge.Type == record.SupersededBy:
				// The side written here would be the evidence on which the next round ends the record.
				doubt := cmp.Or(when(edge.From.State() != record.Ended, edge.From.Label+" is not marked superseded"), p.successorDoubt(edge.From, edge.To))
				p.report(edge.Target.Span, Finding{
					ID: edge.From.Label + ":" + edge.To.Label, Severity: p.oneSided(edge), Guess: edge.Source == record.Guessed,
					Message: fmt.Sprintf("%s is superseded by %s, which does not say so; add \"Supersedes: %[1]s\" to it", edge.From.Label, edge.To.Label),
					Related: related(edge.To, "the successor is here"),
					Fixes:   p.otherSide(edge, fmt.Sprintf("Add \"Supersedes: %s\" to %s", edge.From.Label, edge.To.Label), doubt),
				})
			case edge.From.State() == record.InForce || edge.From.Status.Meaning == record.Superseded:
				p.reportUnmarked(edge)
			}
		}
		for _, r := range p.file.Records {
			p.checkEnding(r)
			p.checkDisputes(r)
		}
	},
}

func (p *pass) reportUnmarked(edge index.Edge) {
	successor, old := edge.From, edge.To
	f := Finding{ID: successor.Label + ":" + old.Label, Severity: p.oneSided(edge), Guess: edge.Source == record.Guessed, Related: related(old, "the old record is here")}
	f.Message = fmt.Sprintf("%s supersedes %s, which does not name it; mark it \"Superseded by %[1]s\"", successor.Label, old.Label)
	if old.State() != record.Ended {
		f.Message = fmt.Sprintf("%s supersedes %s, which is not marked superseded; mark it \"Superseded by %[1]s\"", successor.Label, old.Label)
		if !p.mentions(old, successor) {
			f.Severity = Warning
		}
	}
	status := old.Status
	differs := status.Partial || old.State() == record.Unknown ||
		old.State() == record.Ended && (status.Meaning != record.Superseded || len(record.Words(status.Text)) > 1)
	doubt := cmp.Or(when(hasRelation(old, record.SupersededBy), "it names another successor"), when(differs, "it says "+quote(status.Text)),
		p.endingDoubt(old, successor), p.doubtOf(edge), when(old.State() != record.Ended, p.remarkDoubt(edge)),
		when(old.State() != record.Ended && p.mentions(old, successor), "it speaks of "+successor.Label+" and was left standing"))
	f.Fixes = p.otherSide(edge, fmt.Sprintf("Mark %s as superseded by %s", old.Label, successor.Label), doubt)
	p.report(edge.Target.Span, f)
}

var (
	remarkAfter = lazy.Regexp(`^[\]"'*_\x60]*[ \t]*(?:[(（]([^)）\n]+(?:\n[^)）\n]+)?)|[—–][ \t]*([^\n]+))`)
	// wordsAfter matches words that follow a field's target with no mark between.
	wordsAfter   = lazy.Regexp(`^ +(\pL[^\n(,;|]*)`)
	joiner       = lazy.Regexp(`(?i)^(?:and|und|et|y|e|en|и) +\W*\pL*\W?\d`)
	saysReplaces = lazy.Regexp(`(?i)\b(?:super[sc]ed|replac)(?:es?|ing)\b[\s:*_]*$`)
)

// remarkDoubt returns a doubt if a remark follows a relation's target and is not its title, wherever
// the record states that relation. "ADR-7 (the retries)" may mean only those.
func (p *pass) remarkDoubt(edge index.Edge) string {
	text, _ := p.Text(p.file.Path)
	title := record.Words(strings.ToLower(edge.To.Title))
	for _, span := range append(p.namings(edge.From, edge.To), edge.Target.Span) {
		if span.End > len(text) || span != edge.Target.Span && !followsReplaces(text, span) {
			continue
		}
		m := remarkAfter().FindStringSubmatch(text[span.End:])
		if m == nil && span == edge.Target.Span && edge.Host == record.Key(record.Supersedes) {
			m = wordsAfter().FindStringSubmatch(text[span.End:])
		}
		if m != nil && !joiner().MatchString(m[1]) {
			remark := strings.Join(m[1:], "")
			words := record.Words(strings.ToLower(remark))
			shared := slices.DeleteFunc(slices.Clone(title), func(word string) bool { return !slices.Contains(words, word) })
			if len(words) > 0 && 2*len(shared) <= len(title) {
				return quote(strings.Join(strings.Fields(remark), " ")) + " may name only a part"
			}
		}
	}
	return ""
}

// endingDoubt returns what speaks against marking a record superseded, or "". A strict log has no such status for an RFC.
func (p *pass) endingDoubt(old, successor *index.Record) string {
	if p.Habits(old.Series).Strict && !slices.Contains(old.Kind().Meanings(), record.Superseded) {
		return "a strict log has no such status for it"
	}
	return p.successorDoubt(old, successor)
}

// successorDoubt returns what speaks against one record being the successor of another, or "".
func (p *pass) successorDoubt(old, successor *index.Record) string {
	if meaning := successor.Status.Meaning; meaning == record.Declined || meaning == record.Withdrawn {
		return successor.Label + " is " + quote(successor.Status.Word)
	}
	return when(p.Circles(old, successor), "the chain would return to its start")
}

// oneSided returns the severity of a relation that the other record does not state back. Only a strict log must have both sides.
func (p *pass) oneSided(edge index.Edge) Severity {
	if p.Habits(edge.To.Series).Strict {
		return Warning
	}
	return Info
}

// mentions reports whether a record names another anywhere. In a strict log only fields count.
func (p *pass) mentions(r, other *index.Record) bool {
	p.Watch(r.File.Path)
	return !p.Habits(r.Series).Strict && len(p.namings(r, other)) > 0
}

// claimsInProse reports whether a sentence of a record says that it supersedes another.
func (p *pass) claimsInProse(r, old *index.Record) bool {
	if !p.mentions(r, old) {
		return false
	}
	text, _ := p.Text(r.File.Path)
	return slices.ContainsFunc(p.namings(r, old), func(span source.Span) bool { return followsReplaces(text, span) })
}

func followsReplaces(text string, span source.Span) bool {
	return span.End <= len(text) && saysReplaces().MatchString(text[max(0, span.Start-20):span.Start])
}

// namings returns where a record names another, by link or by id.
func (p *pass) namings(r, other *index.Record) (spans []source.Span) {
	links := r.File.LinksIn(r.Span)
	for i := range links {
		if links[i].Local() && p.Target(&links[i]) == other {
			spans = append(spans, links[i].Span)
		}
	}
	for _, m := range r.File.Mentions {
		if m.ID.SameNumber(other.ID) && r.Span.Covers(m.Span) && record.KindOf(m.ID.Prefix) == other.Kind() {
			spans = append(spans, m.Span)
		}
	}
	return spans
}

// checkEnding compares a record's own status with its successors.
func (p *pass) checkEnding(r *index.Record) {
	if (r.State() == record.InForce || r.Disputed) && !r.Status.Partial && hasRelation(r, record.SupersededBy) {
		for _, edge := range p.Stated(r) {
			if edge.Type == record.SupersededBy && !edge.Partial && (r.Disputed || slices.Contains(p.Successors(r), edge.To)) {
				f := Finding{
					Guess:   !slices.Contains(p.Successors(r), edge.To),
					ID:      r.Label + ":status",
					Message: fmt.Sprintf("%s is superseded by %s, but is still in force; mark it superseded", r.Label, edge.To.Label),
					Related: related(edge.To, "the successor is here"),
				}
				if !r.Form.HasColumns() || r.Field(record.StatusKey) != nil {
					doubt := cmp.Or(when(!p.states(edge.To, record.Supersedes, r), edge.To.Label+" does not say so"), p.endingDoubt(r, edge.To), p.doubtOf(edge))
					f.Fixes = p.withRemarkChoices(r, Fix{Title: "Mark " + r.Label + " as superseded", Safe: true, Plan: refactor.End(r, record.Superseded)}.doubting(doubt))
				}
				p.report(edge.Target.Span, f)
				return
			}
		}
	}
	if r.Status.Meaning != record.Superseded || r.Status.Partial || !p.Legible(r.File.Log) || len(p.EdgesOfType(r, record.SupersededBy)) > 0 {
		return
	}
	f := Finding{ID: r.Label, Message: fmt.Sprintf("%s is marked %s, but no record supersedes it; name its successor, or mark it deprecated", r.Label, quote(r.Status.Word))}
	for _, rel := range r.Relations {
		if _, expected := p.Resolve(r, rel); rel.Type == record.SupersededBy && (expected || rel.Target.Link != nil || rel.Target.URL != "") {
			return // unknown-record or a link rule has it, or the successor is a page that is no record
		}
	}
	// Its prose may name the successor.
	explained := len(record.Words(r.Status.Text)) > 2 || hasRelation(r, record.SupersededBy) || len(r.File.LinksIn(r.Span)) > 0 ||
		slices.ContainsFunc(r.File.Mentions, func(m record.Mention) bool { return r.Span.Covers(m.Span) })
	f.Guess = explained && !p.Habits(r.Series).Strict || r.Status.Source == record.Guessed
	f.Fixes = []Fix{{Title: "Mark " + r.Label + " as deprecated", Broad: true, Plan: refactor.End(r, record.Deprecated)}}
	p.report(r.Status.Span, f)
}

// checkDisputes reports a record that supersedes both all and part of another, unless that one settles it.
func (p *pass) checkDisputes(r *index.Record) {
	for _, rel := range r.Relations {
		if !rel.Disputed() {
			continue
		}
		found, _ := p.Resolve(r, rel)
		if len(found) != 1 || p.states(found[0], record.SupersededBy, r) && found[0].State() == record.Ended {
			continue
		}
		old := found[0]
		f := Finding{
			ID: r.Label + ":" + old.Label, Guess: true, // the part is named in a remark
			Message: fmt.Sprintf("this says that %s supersedes all of %s, but its status says only a part; correct the one that is wrong", r.Label, old.Label),
			Related: append([]Related{{r.File.Location(rel.Limit), "only a part is named here"}}, related(old, "the old record is here")...),
			Fixes:   []Fix{{Title: "Supersede only a part: take " + old.Label + " out of this field", Plan: do(func(d *edit.Draft) { style.Unrelate(d, r, rel) })}},
		}
		if style.CanRelate(old, record.SupersededBy) {
			f.Fixes = append(f.Fixes, Fix{Title: "Supersede all of it: mark " + old.Label + " as superseded by " + r.Label, Plan: refactor.Relate(r, record.Supersedes, old)})
		}
		p.report(rel.Target.Span, f)
	}
}
