package record

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// RelationType is what one record claims of another.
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

// Inverse returns the claim that the other record would make, or "" if t is no relation.
func (t RelationType) Inverse() RelationType { return inverses[t] }

// A Relation is a claim on one other record.
type Relation struct {
	Type    RelationType
	Target  Ref
	Partial bool
	Source  Source      // Stated where its value is only its targets
	Phrase  source.Span // the words that make the claim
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
					claim := &r.Relations[i]
					claim.Source = Guessed
					claim.Partial = claim.Partial || claim.Type == SupersededBy && r.namesPart(c.text[value.Start:c.at], word, c.at)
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
	for c := (cursor{text: p.doc.Text[:text.End], at: text.Start}); !c.done(); c.word() {
		c.skipDecoration()
		ahead := c
		if ref, ok := p.target(&ahead, false); ok && !ref.ID.SameNumber(r.ID) || p.doc.InLink(c.at) {
			return true
		}
	}
	return false
}

var subject = lazy.Regexp(`(?i)(?:^|[.;—–]\s)[\s*_]*(?:the|its)\s+(\pL+)[^.;]*$`)

// namesPart reports whether only a part of a record is said to be superseded, as in "Accepted; retries superseded by D-9"
// and "The retry policy is superseded by D-9". before is the text up to the phrase, which is at an offset, and ends in word.
func (r *Record) namesPart(before, word string, at int) bool {
	if r.Status.Meaning == Accepted && word != "" && at > r.Status.Span.End+len(word)+1 && !slices.Contains(joiners, strings.ToLower(word)) {
		return true
	}
	m := subject().FindStringSubmatch(before[max(0, len(before)-maxSentence):])
	return m != nil && r.Status.Meaning != Superseded && r.Status.Meaning != "" && !slices.Contains(wholes, strings.ToLower(m[1]))
}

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
	var buf [32]byte
	if peek := *c; !p.openers[string(appendFolded(buf[:0], peek.word()))] {
		return false
	}
	relation, ok := longest(c, p.phrases, &partial)
	if !ok {
		return false
	}
	claim := Relation{Type: relation, Partial: partial, Phrase: source.Range(start, c.at), Host: host}
	claims := p.targets(r, c, claim, false)
	if len(claims) == 0 || alone && !c.endsClause() {
		return false
	}
	r.relate(claims)
	return true
}

// relationLine reads a line that is just a phrase and its targets.
func (p *parser) relationLine(r *Record, line source.Span) {
	c := cursor{text: p.doc.Text[:line.End], at: line.Start}
	c.skip("*_")
	var buf [32]byte
	if peek := c; !p.openers[string(appendFolded(buf[:0], peek.word()))] {
		return
	}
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
	name, value, ok := p.splitAtColon(blocks[0].Span)
	return ok && value.Len() == 0 && slices.Contains([]Key{Key(Supersedes), Key(SupersededBy)}, p.fieldKey(name))
}

// relationField reads the value of a field whose key is a relation.
func (p *parser) relationField(r *Record, f Field, partial bool) {
	claim := Relation{Type: RelationType(f.Key), Partial: partial, Phrase: f.Name, Host: f.Key}
	c := cursor{text: p.doc.Text[:f.Value.End], at: f.Value.Start}
	r.relate(p.targets(r, &c, claim, true))
	// A remark ends a run of targets, but the next item of a list starts another.
	for m := nextItem().FindStringIndex(c.rest()); m != nil; m = nextItem().FindStringIndex(c.rest()) {
		c.at += m[1]
		r.relate(p.targets(r, &c, claim, true))
	}
}

var nextItem = lazy.Regexp(`\n[ \t]*[-*+] `)

// impliedRelation reads the targets of "Superseded → D-9" or "Resolved on Monday (D-9)",
// where the status word makes the claim.
func (p *parser) impliedRelation(r *Record, f Field, status Status) {
	claim := Relation{Partial: status.Partial, Phrase: status.Span, Host: StatusKey}
	switch {
	case status.Meaning == Superseded:
		claim.Type = SupersededBy
	case status.Meaning == Resolved && r.Kind() == Question:
		claim.Type = ResolvedBy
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
	r.relate(p.targets(r, &c, claim, false))
}

func (r *Record) relate(claims []Relation) {
	for _, claim := range claims[:min(len(claims), maxRelations+1-len(r.Relations))] {
		if claim.Type == Resolves && r.Kind() == Question { // "Resolved" serves both sides
			claim.Type = ResolvedBy
		}
		r.Relations = append(r.Relations, claim)
	}
}

// limitSuccessors has a status of "superseded in part" qualify the successors that other fields name.
func (r *Record) limitSuccessors() {
	if r.Status.Meaning != Superseded || !r.Status.Partial {
		return
	}
	for i := range r.Relations {
		if claim := &r.Relations[i]; claim.Type == SupersededBy {
			claim.Partial = true
		}
	}
}

var (
	partOf      = lazy.Regexp(`(?i)^(?:the\s[^.;\[]{1,60}?\s(?:of|in|from)|(?:parts?|portions?|some|sections?\s\S+|clause\s\S+)\s(?:of|in))\s`)
	partOfRef   = lazy.Regexp(`(?i)^(?:['’]s\b|\s*§|,?\s+(?:section|clause)\b|\s*\([^)]*\b(?:only|in part|partly|partial(?:ly)?|section|clause)\b)`)
	pluralOfRef = lazy.Regexp(`^(?:ADR|RFC)s\s+`)
)

// targets makes a claim of each target in a list, and leaves the cursor after the last.
func (p *parser) targets(r *Record, c *cursor, claim Relation, inField bool) (claims []Relation) {
	ahead := *c
	allPartial := ahead.listOpening() || claim.Partial
	for {
		ref, ok := p.target(&ahead, inField || len(claims) > 0 && claims[0].Target.Link == nil)
		if !ok && r.ID.Stem != "" {
			ref, ok = ahead.name()
		}
		if !ok {
			break
		}
		claim.Target, claim.Partial = ref, ahead.targetClosing()
		claims = append(claims, claim)
		*c = ahead
		ahead.skip(" ")
		if ahead.skipBetween("(", ")") {
			*c = ahead
		}
		if ahead.skipBetween("#", "\n"); !ahead.separator() {
			break
		}
	}
	isAside := claim.Host == OtherKey || claim.Host == DateKey || claim.Host == TitleKey
	for i := range claims {
		end := len(c.text)
		if i+1 < len(claims) {
			end = claims[i+1].Target.Span.Start
		}
		if isAside || hasRemark(c.text[claims[i].Target.Span.End:end]) {
			claims[i].Source = Guessed
		}
	}
	// "In part" after the last target may be meant of them all, and that reading ends no record.
	if allPartial || len(claims) > 0 && claims[len(claims)-1].Partial {
		for i := range claims {
			claims[i].Partial = true
		}
	}
	return claims
}

var sentenceEnd = lazy.Regexp(`[\r\n;·。；]|\.(?:\s|$)|<!--| # `)

// hasRemark reports whether the text after a target says more of it, in its sentence, than a date or "and".
func hasRemark(after string) bool {
	if after = after[:min(len(after), maxSentence)]; !strings.ContainsFunc(after, unicode.IsLetter) {
		return false
	}
	after = sentenceEnd().Split(after, 2)[0]
	date := ParseDate(after, source.Range(0, len(after)))
	if date.Found() && len(Words(after[:date.Span.Start])) <= 1 {
		after = after[date.Span.End:]
	}
	c := cursor{text: after}
	c.skip("]\"'`*_")
	c.separator()
	return len(Words(c.rest())) > 0
}

// listOpening skips what stands before the first target, and reports whether that limits the
// claim, as "in part" and "the retry clause of" do.
func (c *cursor) listOpening() (partial bool) {
	c.skip(" \t\r\n:：*_→⇒=->\"'`")
	partial = c.partial()
	c.skip(" \t:,")
	if !c.done() && strings.ContainsAny(c.rest()[:1], "tpscTPSC") { // spares most lists the pattern
		if part := partOf().FindString(c.rest()); part != "" {
			partial = c.take(part)
		}
	}
	c.take(pluralOfRef().FindString(c.rest()))
	return partial
}

// targetClosing skips the marks that close a target, and reports whether what follows limits the claim.
func (c *cursor) targetClosing() (partial bool) {
	possessive := slices.ContainsFunc([]string{"'s ", "의 ", "の", "的"}, func(mark string) bool { return strings.HasPrefix(c.rest(), mark) })
	if c.skip("]\"'`*_"); c.done() {
		return false
	}
	partial = possessive || c.limited() || partOfRef().MatchString(c.rest())
	c.partial()
	return partial
}

func (c *cursor) separator() bool {
	before := c.at
	c.skip(" \t\r\n,;&/+、，；和与及と")
	c.take("- ")
	c.take("* ")
	c.takeWords("and", "und", "et", "y", "e", "en", "i", "и")
	c.skip(" ")
	return c.at > before || before > 0 && (c.text[before-1] == ' ' || c.text[before-1] == '\n')
}

func (c cursor) endsClause() bool {
	c.skip(" \t*_\"'`")
	return c.done() || !unicode.IsLetter([]rune(c.rest()[:min(4, len(c.rest()))])[0])
}

// target reads one target. A link to anything counts, so that a list goes on past it.
func (p *parser) target(c *cursor, inList bool) (Ref, bool) {
	for ; !c.done(); c.at++ {
		if links := p.doc.LinksIn(source.Range(c.at, c.at+1)); len(links) > 0 && links[0].Span.End <= len(c.text) {
			link := &links[0]
			c.at = link.Span.End
			ref := Ref{Span: link.Span, Written: link.Target, Link: link}
			if link.File == "" {
				ref = urlRef(link.Span, link.Target)
			}
			return ref, true
		}
		if c.text[c.at] == '[' && strings.HasPrefix(strings.TrimLeft(c.text[c.at+1:], " \r"), "\n") { // a list with an item a line
			c.at += strings.IndexByte(c.rest(), '\n')
		} else if strings.IndexByte("[<\"'`*_ ", c.text[c.at]) < 0 {
			break
		}
	}
	token := c.rest()
	if n := strings.IndexAny(token, " \t\r\n,;\"'`)]>|*、，；。（）"); n >= 0 {
		token = token[:n]
	}
	if n := strings.IndexFunc(token, isEastAsian); n > 0 && isDigit(token[n-1]) { // the id runs into the next word
		token = token[:n]
	}
	token = strings.TrimRight(token, ".:")
	ref, ok := ParseRef(token)
	if w, isID := ReadID(c.rest()); isID && w.Len > len(token) && isSpacedID(w, token) {
		token, ref, ok = c.rest()[:w.Len], Ref{ID: w.ID, HasID: true}, true
	}
	if !ok {
		return Ref{}, false
	}
	ref.Span, ref.Written = source.Range(c.at, c.at+len(token)), strings.Clone(token)
	after := cursor{c.text, ref.Span.End}
	if ref.ID.Prefix == "" && ref.Stem == "" && ref.URL == "" && token[0] != '0' {
		// "2 older plans" and "2026" are not record numbers.
		if list := after; !after.endsClause() && !list.takeWords("and") || len(token) == 4 && !inList {
			return Ref{}, false
		}
	}
	*c = after
	return ref, true
}

var slugToken = lazy.Regexp(`^[\pL\d./]*[\pL\d](?:[-_][\pL\d]+)+(?:\.\w+)?|^[\pL\d./]+\.md\b`)

// name reads a target such as "use-one-queue", which is how records with no number are known.
func (c *cursor) name() (Ref, bool) {
	token := strings.Clone(slugToken().FindString(c.rest()))
	after := cursor{c.text, c.at + len(token)}
	if token == "" || !after.endsClause() {
		return Ref{}, false
	}
	stem := Stem(path.Base(token))
	ref := Ref{Span: source.Range(c.at, after.at), Written: token, Stem: stem, ID: ID{Stem: strings.ToLower(stem)}, HasID: true}
	*c = after
	return ref, true
}

// isSpacedID tells "ADR 12" and "PEP 8" from "on 12" and "A 12". prefix is as written.
func isSpacedID(w Written, prefix string) bool {
	return len(w.ID.Prefix) > 1 && (IsUsualPrefix(w.ID.Prefix) || prefix == w.ID.Prefix)
}

// ParseRef reads one word that names a record: an id, a number, a stem, a path or a URL.
func ParseRef(token string) (Ref, bool) {
	token = strings.Clone(token)
	if strings.Contains(token, "://") {
		return urlRef(source.Span{}, token), true
	}
	ref := Ref{Written: token}
	if id, ok := ParseID(token); ok {
		ref.ID, ref.HasID = id, true
	} else if number, digits := readNumber(token); digits > 0 && digits == len(token) {
		ref.ID.Number, ref.HasID = number, true
	} else if name, ok := ParseName(path.Base(token)); ok && (name.End < len(name.Stem) || IsMarkdown(token)) &&
		(name.Prefix == "" || IsUsualPrefix(name.ID.Prefix) || IsMarkdown(token)) && (!strings.Contains(token, "/") || IsMarkdown(token)) {
		ref.Stem, ref.ID, ref.HasID = name.Stem, name.ID, true
	}
	return ref, ref.HasID
}

func urlRef(span source.Span, url string) Ref {
	ref := Ref{Span: span, Written: url, URL: url}
	if file, _ := markdown.Resolve(".", url); IsMarkdown(file) {
		ref.Stem = Stem(path.Base(file))
		if name, ok := ParseName(ref.Stem); ok {
			ref.ID, ref.HasID = name.ID, true
		}
	}
	return ref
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
