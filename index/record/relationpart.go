package record

import (
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

var (
	partBefore = lazy.Regexp(`(?i)\b(the\s[^.;\[]{1,80}?)\s(?:of|in|from)[\s*_]*$`)
	partAfter  = lazy.Regexp(`^[\]*_ ]*(?:\(((?:[^()]|\([^()]*\))+)\)|(?:[—–:]|- )\s*((?:[^.;|\r\n]|\.\w)+)|['’]s\s((?:[^.,;(|—\r\n]|\.\w)+))`)
	partLabel  = lazy.Regexp(`(?i)^(?:(?:in part|partly|partial(?:ly)?|only|\d{4}-\d\d-\d\d)\b[\s:,;—–-]*)+|\sonly$`)
)

// Part returns the words that say which part of a record the relation is about, as markdown, or "". They may stand as in
// "the retry clause of D-2", "D-2 (in part: the retry clause)", "D-2 — the retry clause" or "D-2's retry clause".
// text is that of the file that states the relation.
func (rel Relation) Part(text string) string {
	target := rel.Target.Span
	if target.Len() == 0 || target.End > len(text) {
		return ""
	}
	if lead := source.Range(rel.Phrase.End, target.Start); lead.Len() > 0 && lead.Len() < maxSentence {
		if m := partBefore().FindStringSubmatch(lead.In(text)); m != nil {
			return m[1]
		}
	}
	m := partAfter().FindStringSubmatch(text[target.End:min(target.End+maxSentence, len(text))])
	if m == nil {
		return ""
	}
	return partLabel().ReplaceAllString(strings.TrimSpace(m[1]+m[2]+m[3]), "")
}

var (
	changingVerb = lazy.Regexp(`(?i)\b((?:(amend|narrow|revis|refin|relax|revers|overrid)|replac|super[sc]ed)(?:e?s|ing))[*_]*\s+(?:the\s[^.;:,\[()]{1,60}?\s(?:of|in|from)\s+)?[*_]*$`)
	hedge        = lazy.Regexp(`(?i)\b(?:not|never|no|nothing|neither|nor|without|than|would|if|which|whether)\b`)
)

// ChangeAt returns the relation that prose gives to the reference at a span, as "This narrows D-5" and
// "replacing the retry clause of D-5" do. It is Amends or Supersedes, and too often a remark to be taken as stated.
func ChangeAt(text string, reference source.Span) (rel Relation, ok bool) {
	start := max(reference.Start-maxLead, 0)
	m := changingVerb().FindStringSubmatchIndex(text[start:reference.Start])
	if m == nil {
		return rel, false
	}
	rel = Relation{Type: Supersedes, Source: Guessed, Target: Ref{Span: reference}, Phrase: source.Range(m[2], m[3]).Shift(start)}
	if m[4] >= 0 {
		rel.Type = Amends
	}
	lead := text[max(rel.Phrase.Start-maxLead, 0):rel.Phrase.Start]
	return rel, !hedge().MatchString(lead[strings.LastIndexAny(lead, ".;:,—")+1:])
}
