package rules

import (
	"iter"
	"path"
	"slices"

	"declog/analysis/internal/style"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

// unanswered yields the relations of the given types in the file that the other record does not state back.
func (p *pass) unanswered(types ...record.RelationType) iter.Seq[index.Edge] {
	return func(yield func(index.Edge) bool) {
		for _, r := range p.file.Records {
			var seen []*index.Record
			for _, claim := range r.Relations {
				if !slices.Contains(types, claim.Type) {
					continue
				}
				found, _ := p.Resolve(r, claim)
				if len(found) == 0 || slices.Contains(seen, found[0]) ||
					slices.ContainsFunc(found, func(to *index.Record) bool {
						return to == r || to.File.Garbled || p.states(to, claim.Type.Inverse(), r)
					}) {
					continue
				}
				if seen = append(seen, found[0]); !yield(index.Edge{From: r, To: found[0], Relation: claim}) {
					return
				}
			}
		}
	}
}

func (p *pass) states(r *index.Record, relation record.RelationType, to *index.Record) bool {
	return slices.ContainsFunc(r.Relations, func(claim record.Relation) bool {
		if claim.Type != relation {
			return false
		}
		found, _ := p.Resolve(r, claim)
		return slices.Contains(found, to)
	})
}

// hasClaim reports whether a record states a relation of a type, of whatever target, other than in part.
func hasClaim(r *index.Record, relation record.RelationType) bool {
	return slices.ContainsFunc(r.Relations, func(claim record.Relation) bool { return claim.Type == relation && !claim.Partial })
}

// otherSide returns the fix that has the other record state a relation back. It is safe only if asked
// to be, and if the claim can mean no other record.
func (p *pass) otherSide(edge index.Edge, title string, safe bool) []Fix {
	back := edge.Type.Inverse()
	if !style.CanRelate(edge.To, back) || !p.canName(edge.To, back, edge.From) {
		return nil
	}
	found, _ := p.Resolve(edge.From, edge.Relation)
	safe = safe && len(found) == 1
	// A field that holds other words is a different claim.
	if f := edge.To.Field(record.Key(back)); f != nil && !style.IsVacant(f.Text) && !hasClaim(edge.To, back) {
		if safe = false; f.Syntax == record.InHeader {
			return nil
		}
	}
	return []Fix{{Title: title, Safe: safe, Plan: refactor.Answer(edge.To, back, edge.From, edge.Partial)}}
}

// canName reports whether a record's id and its file's name would both mean it in a relation of
// another. From another series they may mean a namesake.
func (p *pass) canName(from *index.Record, relation record.RelationType, to *index.Record) bool {
	refs := []record.Ref{{ID: to.ID, HasID: true}}
	if to.Form == record.WholeFile {
		refs = append(refs, record.Ref{Stem: record.Stem(path.Base(to.File.Path))})
	}
	return from.Series == to.Series || !slices.ContainsFunc(refs, func(ref record.Ref) bool {
		found, _ := p.Resolve(from, record.Relation{Type: relation, Target: ref})
		return !slices.Contains(found, to)
	})
}
