package record

import (
	"slices"

	"declog/index/lazy"
	"declog/index/source"
)

// Disputed reports whether the record that states a relation says elsewhere that it holds only in part.
func (rel Relation) Disputed() bool { return rel.Limit.Len() > 0 }

var endsInPartOf = lazy.Regexp(`(?i)\b(?:parts?|portions?|sections?|aspects?|clauses?)\s+(?:of|in)\s[\s*_]*$`)

// findDisputes makes a disputed relation partial, since that reading ends no record.
func (p *parser) findDisputes(r *Record) {
	for i := range r.Relations {
		rel := &r.Relations[i]
		if rel.Host != Key(Supersedes) || rel.Partial || len(r.Relations) > maxDisputed {
			continue
		}
		if limit, ok := p.limitOn(r, rel.Target); ok {
			rel.Partial, rel.Limit = true, limit
		}
	}
}

// maxDisputed bounds the relations that are compared with one another.
const maxDisputed = 50

// limitOn returns where a record's status, or another relation, speaks of only a part of a target.
func (p *parser) limitOn(r *Record, target Ref) (source.Span, bool) {
	id, ok := target.id()
	if !ok {
		return source.Span{}, false
	}
	same := func(ref Ref) bool {
		other, ok := ref.id()
		return ok && other.SameNumber(id) && (id.Prefix == "" || other.Prefix == "" || id.Prefix == other.Prefix)
	}
	if i := slices.IndexFunc(r.Relations, func(other Relation) bool {
		return other.Type == Supersedes && other.Host != Key(Supersedes) && same(other.Target)
	}); i >= 0 {
		return r.Relations[i].Target.Span, r.Relations[i].Partial
	}
	text := p.doc.Text
	for _, f := range r.Fields {
		if f.Key != StatusKey {
			continue
		}
		var refs []Ref
		for _, link := range p.doc.LinksIn(f.Lines) {
			refs = append(refs, Ref{Span: link.Span, Link: &link})
		}
		for _, m := range FindMentions(text, f.Lines) {
			refs = append(refs, Ref{Span: m.Span, ID: m.ID, HasID: true})
		}
		for _, ref := range refs {
			if same(ref) && endsInPartOf().MatchString(text[max(f.Lines.Start, ref.Span.Start-40):ref.Span.Start]) {
				return ref.Span, true
			}
		}
	}
	return source.Span{}, false
}

// id returns the id that a reference spells, whether or not it is a link.
func (ref Ref) id() (ID, bool) {
	if ref.Link != nil {
		return LinkedID(ref.Link)
	}
	return ref.ID, ref.HasID
}
