package rules

import (
	"cmp"
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
)

var supersedeCycle = &Rule{
	Name: "supersede-cycle", Severity: Error, Category: Judgment,
	Summary: "A supersede chain returns to its start.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			for _, edge := range p.Stated(r) {
				old, successor := edge.From, edge.To
				if edge.Type == record.Supersedes {
					old, successor = successor, old
				}
				ends := (edge.Type == record.Supersedes || edge.Type == record.SupersededBy) && !edge.Partial
				// Every cycle has a step that goes back in number, so only those need a search.
				if !ends || precedes(old, successor) || old == successor && edge.Target.Link != nil && edge.Target.Link.Fragment != "" && edge.Target.Link.Fragment != r.Slug { // a part of itself
					continue
				}
				if edge.Type == record.SupersededBy && p.states(successor, record.Supersedes, old) {
					continue // the successor's side reports it
				}
				if found, _ := p.Resolve(r, edge.Relation); len(found) > 1 {
					continue
				}
				if p.Circles(old, successor) {
					p.reportCycle(edge, p.cycleThrough(old, successor))
				}
			}
		}
	},
}

func precedes(a, b *index.Record) bool {
	return cmp.Or(a.ID.Number-b.ID.Number, strings.Compare(a.ID.Stem, b.ID.Stem), strings.Compare(a.File.Path+a.Label, b.File.Path+b.Label)) < 0
}

func (p *pass) reportCycle(edge index.Edge, cycle []*index.Record) {
	var labels []string
	f := Finding{ID: edge.From.Label + ":" + edge.To.Label, Guess: edge.Source == record.Guessed}
	for _, r := range cycle {
		if r == nil {
			labels = append(labels, "…")
		} else if labels = append(labels, r.Label); r != edge.From && len(f.Related) < 10 {
			f.Related = append(f.Related, related(r, r.Label+" is in the chain")...)
		}
	}
	f.Message = "this supersede chain returns to its start: " + strings.Join(append(labels, labels[0]), " → ") + "; remove the claim that is wrong"
	p.report(edge.Target.Span, f)
}

// maxSpelled is how many successors are searched for the steps of a cycle.
const maxSpelled = 100

// cycleThrough returns the shortest chain of successors that leads from old through successor back to old.
// Of a long one it returns only those two, and nil for the rest.
func (p *pass) cycleThrough(old, successor *index.Record) []*index.Record {
	from := map[*index.Record]*index.Record{successor: nil}
	for queue := []*index.Record{successor}; len(queue) > 0 && len(from) <= maxSpelled; queue = queue[1:] {
		if queue[0] == old {
			var cycle []*index.Record
			for r := from[old]; r != nil; r = from[r] {
				cycle = append(cycle, r)
			}
			cycle = append(cycle, old)
			slices.Reverse(cycle)
			return cycle
		}
		for _, edge := range p.EdgesOfType(queue[0], record.SupersededBy) {
			if _, seen := from[edge.To]; !seen && !edge.Partial {
				from[edge.To], queue = queue[0], append(queue, edge.To)
			}
		}
	}
	return []*index.Record{old, successor, nil}
}
