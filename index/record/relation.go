package record

import (
	"slices"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// RelationType is what one record says of another.
type RelationType string

// The types of relation.
const (
	Supersedes   RelationType = "supersedes"
	SupersededBy RelationType = "superseded-by"
	Amends       RelationType = "amends"
	AmendedBy    RelationType = "amended-by"
	Resolves     RelationType = "resolves"
	ResolvedBy   RelationType = "resolved-by"
	FromRFC      RelationType = "rfc"
	DecidedBy    RelationType = "decision"
)

// RelationTypes lists every type of relation.
var RelationTypes = []RelationType{Supersedes, SupersededBy, Amends, AmendedBy, Resolves, ResolvedBy, FromRFC, DecidedBy}

var inverses = map[RelationType]RelationType{
	Supersedes: SupersededBy, SupersededBy: Supersedes, Amends: AmendedBy, AmendedBy: Amends,
	Resolves: ResolvedBy, ResolvedBy: Resolves, FromRFC: DecidedBy, DecidedBy: FromRFC,
}

// Inverse returns the relation that the other record would state, or "" if t is no relation.
func (t RelationType) Inverse() RelationType { return inverses[t] }

// A Relation is what a record says of one other record.
type Relation struct {
	Type    RelationType
	Target  Ref
	Partial bool
	Source  Source      // Stated where its value is only its targets
	Phrase  source.Span // the words that state it
	Host    Key         // the field that holds it; empty on a line of its own
	// Limit is set on a Supersedes field that names a whole record, to where the same record supersedes only a part of it.
	Limit source.Span
}

// A Ref names a record. A link's destination decides; otherwise Stem does, and then ID.
type Ref struct {
	Span    source.Span
	Written string
	Link    *markdown.Link
	Stem    string // a file's name without its extension, from a stem, a path or a URL
	URL     string
	ID      ID
	HasID   bool
}

// relationsIn finds the phrases with targets in a value. With anywhere unset, a phrase
// must open a clause, which keeps a sentence that merely uses the word from counting.
func (p *parser) relationsIn(r *Record, value source.Span, host Key, anywhere bool) {
	if anywhere {
		p.verbLastRelation(r, value, host)
	}
	c := cursor{text: p.doc.Text[:value.End], at: value.Start}
	word := ""
	for opens, negated := true, false; !c.done() && len(r.Relations) <= maxRelations; {
		before := c.at
		c.skipDecoration()
		if c.done() {
			return
		}
		opens = opens || strings.ContainsAny(c.text[before:c.at], ".;,(:—–·\n。；，（：、")
		if (opens || anywhere) && !negated && !p.doc.InLink(c.at) {
			if ahead, known := c, len(r.Relations); p.relationAt(r, &ahead, host, !anywhere) {
				for i := known; i < len(r.Relations) && !opens; i++ {
					rel := &r.Relations[i]
					rel.Source = Guessed
					rel.Partial = rel.Partial || rel.Type == SupersededBy && r.namesPart(c.text[value.Start:c.at], word, c.at)
				}
				if host == OtherKey && len(r.Relations) > known && r.Relations[known].Type == SupersededBy && p.namesAnother(r, source.Range(value.Start, c.at)) {
					r.Relations = r.Relations[:known] // as in "Related: ADR-1 (superseded by ADR-9)"
				}
				c, opens = ahead, false
				continue
			}
		}
		word = c.word()
		opens, negated = false, slices.ContainsFunc(negations, func(not string) bool { return strings.EqualFold(word, not) })
	}
}

// namesAnother reports whether some text has a link, or the id of another record.
func (p *parser) namesAnother(r *Record, text source.Span) bool {
	return len(p.doc.LinksIn(text)) > 0 || slices.ContainsFunc(FindMentions(p.doc.Text, text), func(m Mention) bool { return !m.ID.SameNumber(r.ID) })
}

var subject = lazy.Regexp(`(?i)(?:^|[.;—–]\s)[\s*_]*(?:the|its)\s+(\pL+)[^.;]*$`)

// namesPart reports whether only a part of a record is said to be superseded, as in "Accepted; retries superseded by D-9"
// and "The retry policy is superseded by D-9". before is the text up to the phrase, which is at an offset, and ends in word.
func (r *Record) namesPart(before, word string, at int) bool {
	if r.Status.Meaning == Accepted && word != "" && at > r.Status.Span.End+len(word)+1 && !slices.Contains(joiners, strings.ToLower(word)) {
		return true
	}
	if partsOfIt().MatchString(before[max(0, len(before)-maxSentence):]) {
		return true
	}
	m := subject().FindStringSubmatch(before[max(0, len(before)-maxSentence):])
	return m != nil && r.Status.Meaning != Superseded && r.Status.Meaning != "" && !slices.Contains(wholes, strings.ToLower(m[1]))
}

var partsOfIt = lazy.Regexp(`(?i)\b(?:parts?|portions?|some|much|most) of (?:this|it)\b[^.;]*$`)

const maxSentence = 300

// wholes are the nouns by which a record speaks of all of itself.
var wholes = strings.Fields("adr rfc decision record proposal document whole entire")

// negations deny the phrase after them. "To be superseded" has not happened yet.
var negations = strings.Fields("not never neither nor be ne ni pas nicht weder noch no não nem non né niet nie inte ikke не")

var joiners = strings.Fields("and but then now later since is was been fully wholly entirely completely subsequently")

// relationAt reads a phrase and its targets. With alone set, they must end their clause.
func (p *parser) relationAt(r *Record, c *cursor, host Key, alone bool) bool {
	start := c.at
	partial := c.partial()
	relation, ok := longest(c, p.phrases, &partial)
	if !ok {
		return false
	}
	rel := Relation{Type: relation, Partial: partial, Phrase: source.Range(start, c.at), Host: host}
	rels := p.targets(r, c, rel, false)
	if len(rels) == 0 || alone && !c.endsClause() {
		return false
	}
	r.relate(rels)
	return true
}

// relationLine reads a line that is just a phrase and its targets.
func (p *parser) relationLine(r *Record, line source.Span) {
	c := cursor{text: p.doc.Text[:line.End], at: line.Start}
	c.skip("*_")
	known := len(r.Relations)
	if p.relationAt(r, &c, "", true) && strings.Trim(cleanValue(c.rest()), " .*_") != "" {
		r.Relations = r.Relations[:known]
	}
}

// headsSupersedeList reports whether the first block is only "Supersedes:" or its inverse, with a list below.
func (p *parser) headsSupersedeList(blocks []markdown.Block) bool {
	if len(blocks) < 2 || len(blocks[0].Lines) != 1 || blocks[1].Depth <= blocks[0].Depth || blocks[0].Quoted {
		return false
	}
	key, _, value := p.keyOn(blocks[0].Span)
	return value.Len() == 0 && (key == Key(Supersedes) || key == Key(SupersededBy))
}

// relationField reads the value of a field whose key is a relation.
func (p *parser) relationField(r *Record, f Field, partial bool) {
	rel := Relation{Type: RelationType(f.Key), Partial: partial, Phrase: f.Name, Host: f.Key}
	c := cursor{text: p.doc.Text[:f.Value.End], at: f.Value.Start}
	r.relate(p.targets(r, &c, rel, true))
	// A remark ends a run of targets, but the next item of a list starts another.
	for m := nextItem().FindStringIndex(c.rest()); m != nil; m = nextItem().FindStringIndex(c.rest()) {
		c.at += m[1]
		r.relate(p.targets(r, &c, rel, true))
	}
}

var nextItem = lazy.Regexp(`\n[ \t]*[-*+] `)

// impliedRelation reads the targets of "Superseded → D-9" or "Resolved on Monday (D-9)",
// where the status word states it.
func (p *parser) impliedRelation(r *Record, f Field, status Status) {
	rel := Relation{Partial: status.Partial, Phrase: status.Span, Host: StatusKey}
	switch {
	case status.Meaning == Superseded:
		rel.Type = SupersededBy
	case status.Meaning == Resolved && r.Kind() == Question:
		rel.Type = ResolvedBy
	default:
		return
	}
	for _, known := range r.Relations {
		if f.Value.Covers(known.Phrase) {
			return
		}
	}
	c := cursor{text: p.doc.Text[:f.Value.End], at: status.Span.End}
	if date := ParseDate(c.text, source.Range(c.at, f.Value.End)); date.Found() && len(Words(c.text[c.at:date.Span.Start])) <= 1 && !p.doc.InLink(date.Span.Start) {
		c.at = date.Span.End
	}
	c.skip(" *_,.;()—–")
	c.takeWords("by", "see", "with", "via", "in", "as")
	r.relate(p.targets(r, &c, rel, false))
}

func (r *Record) relate(rels []Relation) {
	for _, rel := range rels[:min(len(rels), maxRelations+1-len(r.Relations))] {
		if rel.Type == Resolves && r.Kind() == Question { // "Resolved" serves both sides
			rel.Type = ResolvedBy
		}
		r.Relations = append(r.Relations, rel)
	}
}

// limitSuccessors has a status of "superseded in part" qualify the successors that other fields name.
func (r *Record) limitSuccessors() {
	if r.Status.Meaning != Superseded || !r.Status.Partial {
		return
	}
	for i := range r.Relations {
		if rel := &r.Relations[i]; rel.Type == SupersededBy {
			rel.Partial = true
		}
	}
}

// Ending returns the status of a record that states such a relation, or "" if that leaves it as it is.
func (t RelationType) Ending() Meaning {
	switch t {
	case SupersededBy:
		return Superseded
	case ResolvedBy:
		return Resolved
	}
	return ""
}

// HostOf returns the field that holds a relation, or nil for one on a line of its own.
func (r *Record) HostOf(rel Relation) *Field {
	for i := range r.Fields {
		if f := &r.Fields[i]; f.Lines.Covers(rel.Target.Span) && (f.Syntax == InSection || f.Value.Covers(rel.Target.Span)) {
			return f
		}
	}
	return nil
}
