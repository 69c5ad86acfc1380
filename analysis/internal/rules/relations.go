package rules

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"slices"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

// unanswered yields the relations of the given types in the file that the other record does not state back.
func (p *pass) unanswered(types ...record.RelationType) iter.Seq[index.Edge] {
	return func(yield func(index.Edge) bool) {
		for _, r := range p.file.Records {
			var seen []*index.Record
			for _, rel := range r.Relations {
				if !slices.Contains(types, rel.Type) {
					continue
				}
				found, _ := p.Resolve(r, rel)
				if len(found) == 0 || slices.Contains(seen, found[0]) ||
					slices.ContainsFunc(found, func(to *index.Record) bool {
						return to == r || to.File.Garbled || p.states(to, rel.Type.Inverse(), r)
					}) {
					continue
				}
				if seen = append(seen, found[0]); !yield(index.Edge{From: r, To: found[0], Relation: rel}) {
					return
				}
			}
		}
	}
}

func (p *pass) states(r *index.Record, relation record.RelationType, to *index.Record) bool {
	return slices.ContainsFunc(r.Relations, func(rel record.Relation) bool {
		if rel.Type != relation {
			return false
		}
		found, _ := p.Resolve(r, rel)
		return slices.Contains(found, to)
	})
}

// hasRelation reports whether a record states a relation of a type, of whatever target, other than in part.
func hasRelation(r *index.Record, relation record.RelationType) bool {
	return slices.ContainsFunc(r.Relations, func(rel record.Relation) bool { return rel.Type == relation && !rel.Partial })
}

// otherSide returns the fixes that have the other record state a relation back. There is one, and it is
// safe, only if neither the caller nor the two records give a reason for doubt.
func (p *pass) otherSide(edge index.Edge, title, doubt string) []Fix {
	back := edge.Type.Inverse()
	if !style.CanRelate(edge.To, back) || !p.canName(edge.To, back, edge.From) {
		return nil
	}
	if f := edge.To.Field(record.Key(back)); f != nil && !record.IsVacant(f.Text) && !hasRelation(edge.To, back) {
		if f.Syntax == record.InHeader {
			return nil
		}
		doubt = cmp.Or(doubt, edge.To.Label+" says "+quote(f.Text)+" there")
	}
	side := refactor.Link{From: edge.To, To: edge.From, Type: back, InPart: edge.Partial}
	fix := Fix{Title: title, Safe: true, Plan: do(func(d *edit.Draft) { side.State(d) })}.doubting(cmp.Or(doubt, p.doubtOf(edge)))
	ending := back.Ending()
	if ending == "" && !edge.Partial {
		fix.Batch, fix.Subject = p.answers(edge.To, back), edge.From
	}
	if ending == "" || edge.To.Status.Meaning == ending {
		return []Fix{fix}
	}
	return p.withRemarkChoices(edge.To, fix)
}

// answers returns the batch that has a record state a relation to many, which findings in all files share.
func (p *pass) answers(r *index.Record, relation record.RelationType) *Batch {
	type key struct {
		r        *index.Record
		relation record.RelationType
	}
	return index.Memo(p.Snapshot, key{r, relation}, func() *Batch {
		return &Batch{Plan: func(targets ...*index.Record) edit.Plan {
			return do(func(d *edit.Draft) { refactor.Link{From: r, To: targets[0], Type: relation}.State(d, targets[1:]...) })
		}}
	})
}

// withRemarkChoices splits a fix that changes a record's status in two, if a remark follows the old word.
// "Open — waiting on vendor" may or may not still be true of a question that is resolved.
func (p *pass) withRemarkChoices(r *index.Record, fix Fix) []Fix {
	remark := style.Remark(p.Snapshot, r)
	if remark == "" {
		return []Fix{fix}
	}
	return []Fix{
		{Title: fix.Title + ", and drop its remark " + quote(remark), Plan: func(d *edit.Draft) error {
			style.DropRemark(d, r)
			return fix.Plan(d)
		}},
		{Title: fix.Title + ", and keep its remark", Plan: fix.Plan},
	}
}

// doubtOf returns what in two records speaks against building on a relation between them, or "".
func (p *pass) doubtOf(edge index.Edge) string {
	if found, _ := p.Resolve(edge.From, edge.Relation); len(found) != 1 {
		return quote(edge.Target.Written) + " could mean more than one record"
	}
	if p.isDead(edge.Target.Link) {
		return "the link to it is dead"
	}
	for _, side := range []index.Edge{edge, {From: edge.To, To: edge.From, Relation: record.Relation{Type: edge.Type.Inverse()}}} {
		r := side.From
		if doubt := p.selfDoubt(r); doubt != "" {
			return doubt
		}
		for _, rel := range r.Relations {
			switch found, expected := p.Resolve(r, rel); {
			case len(found) == 0 && rel.Type == side.Type && r == edge.To && (expected || p.isFaulty(rel.Target.Link)):
				return fmt.Sprintf("%s names %s, which may be meant for %s", r.Label, quote(rel.Target.Written), side.To.Label)
			case !slices.Contains(found, side.To):
			case rel.Type != side.Type && isSuccession(rel.Type) && isSuccession(side.Type):
				return fmt.Sprintf("%s says %q of %s", r.Label, record.English.Phrase(rel.Type), side.To.Label)
			case rel.Type == side.Type && rel.Partial != edge.Partial:
				return r.Label + " also says that it holds only in part"
			}
		}
	}
	return ""
}

// selfDoubt returns how a record contradicts itself, or "".
func (p *pass) selfDoubt(r *index.Record) string {
	p.Watch(r.File.Path)
	if _, other := p.otherStatus(r); other.Word != "" {
		return r.Label + " gives two statuses"
	}
	if slices.ContainsFunc(r.Numbers, func(n record.Number) bool { return n.Value != r.ID.Number }) {
		return r.Label + " gives itself another number"
	}
	return ""
}

func isSuccession(t record.RelationType) bool {
	return t == record.Supersedes || t == record.SupersededBy || t == record.Amends || t == record.AmendedBy
}

// isFaulty reports whether a link that means no record was meant to: it is dead, or its text names another.
func (p *pass) isFaulty(l *markdown.Link) bool {
	return l != nil && (p.isDead(l) || p.Target(l) != nil)
}

// isDead reports whether a link, if there is one, is a broken link or a drifted anchor.
func (p *pass) isDead(l *markdown.Link) bool {
	if l == nil || p.Target(l) != nil {
		return false
	}
	lead := p.Lead(l)
	page := p.Page(lead.Path)
	if page == nil || l.Fragment == "" {
		return lead.Dead
	}
	_, ok := p.FragmentIn(page, l)
	return !ok
}

// when returns a doubt if it applies, and otherwise "".
func when(applies bool, doubt string) string {
	if applies {
		return doubt
	}
	return ""
}

// canName reports whether a record's id and its file's name would both mean it in a relation of
// another. From another series they may mean a namesake.
func (p *pass) canName(from *index.Record, relation record.RelationType, to *index.Record) bool {
	refs := []record.Ref{{ID: to.ID, HasID: true}}
	if to.Form.OwnsFile() {
		refs = append(refs, record.Ref{Stem: record.Stem(path.Base(to.File.Path))})
	}
	return from.Series == to.Series || !slices.ContainsFunc(refs, func(ref record.Ref) bool {
		found, _ := p.Resolve(from, record.Relation{Type: relation, Target: ref})
		return !slices.Contains(found, to)
	})
}
