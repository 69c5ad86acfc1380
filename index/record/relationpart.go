package record

import (
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

var (
	partBefore = lazy.Regexp(`(?i)\b(the\s[^.;\[]{1,80}?)\s(?:of|in|from)[\s*_]*$`)
	partAfter  = lazy.Regexp(`^[\]*_ ]*(?:\(((?:[^()]|\([^()]*\))+)\)|(?:[—–:]|- )\s*((?:[^.;|\r\n]|\.\w)+)|['’]s\s((?:[^.,;(|\r\n]|\.\w)+))`)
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
	changingVerb = lazy.Regexp(`(?i)\b(?:(amend|narrow|revis|refin|relax|revers|overrid)|replac|super[sc]ed)(?:e?s|ing)[*_]*\s+(?:the\s[^.;:,\[()]{1,60}?\s(?:of|in|from)\s+)?[*_]*$`)
	hedge        = lazy.Regexp(`(?i)\b(?:not|never|no|nothing|neither|nor|without|than|would|if|which|whether)\b`)
)

// ChangeAt returns Amends or Supersedes if the prose says that of the reference at an offset, as "This narrows D-5"
// and "replacing the retry clause of D-5" do, and otherwise "". It also returns where the verb starts.
func ChangeAt(text string, offset int) (RelationType, int) {
	start := max(offset-maxLead, 0)
	m := changingVerb().FindStringSubmatchIndex(text[start:offset])
	if m == nil {
		return "", 0
	}
	verb := start + m[0]
	lead := text[max(verb-maxLead, 0):verb]
	switch {
	case hedge().MatchString(lead[strings.LastIndexAny(lead, ".;:,—")+1:]):
		return "", 0
	case m[2] >= 0:
		return Amends, verb
	}
	return Supersedes, verb
}
