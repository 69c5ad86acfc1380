package index

import (
	"slices"
	"sync"

	"declog/index/record"
)

// Successors returns the records that wholly supersede a record and are not merely proposed.
func (s Snapshot) Successors(r *Record) (found []*Record) {
	for _, edge := range s.EdgesOfType(r, record.SupersededBy) {
		if !edge.Partial && edge.To != r && (edge.To.State() != record.Open || r.Status.Meaning == record.Superseded) &&
			edge.To.Status.Meaning != record.Declined && edge.To.Status.Meaning != record.Withdrawn {
			found = append(found, edge.To)
		}
	}
	return found
}

// StateOf returns how a record stands in its log. One that has a successor has ended, whatever it says of itself.
func (s Snapshot) StateOf(r *Record) record.State {
	if r.State() != record.Ended && len(s.Successors(r)) == 0 {
		return r.State()
	}
	return record.Ended
}

// Chain follows a record's first successors to the one that stands today. It is empty for a record that has none.
func (s Snapshot) Chain(r *Record) (chain []*Record) {
	for seen := (map[*Record]bool{r: true}); ; {
		next := s.Successors(r)
		if len(next) == 0 || seen[next[0]] {
			return chain
		}
		r = next[0]
		chain, seen[r] = append(chain, r), true
	}
}

// Latest returns the last of a record's Chain, or nil, without walking a long chain for each record in it.
func (s Snapshot) Latest(r *Record) *Record {
	next := s.Successors(r)
	if len(next) == 0 {
		return nil
	}
	l := s.lineageFrom(next[0])
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.end(r)
}

// Circles reports whether a chain of supersedes leads from a record's successor back to the record.
func (s Snapshot) Circles(old, successor *Record) bool {
	l := s.lineageFrom(successor)
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.visit(old).cycle == l.visit(successor).cycle
}

// A lineage remembers where the supersede chains lead, as far as they were followed.
type lineage struct {
	s      Snapshot
	mu     sync.Mutex
	ends   map[*Record]*Record
	visits map[*Record]*visit
	stack  []*visit
}

// lineageFrom returns the lineage for a reader that follows a chain on from a record.
// Few chains go on, so a reader of one that does simply depends on all the records.
func (s Snapshot) lineageFrom(r *Record) *lineage {
	if s.onRead != nil && len(s.EdgesOfType(r, record.SupersededBy)) > 0 {
		for _, t := range []topic{aboutRecords, aboutDisk, aboutHabits} {
			s.note(t, "", "", 0)
		}
	}
	type key struct{}
	return Memo(s, key{}, func() *lineage {
		return &lineage{s: Snapshot{state: s.state}, ends: map[*Record]*Record{}, visits: map[*Record]*visit{}}
	})
}

func (l *lineage) end(start *Record) *Record {
	var walked []*Record
	seen := map[*Record]bool{}
	r := start
	for l.ends[r] == nil {
		walked, seen[r] = append(walked, r), true
		switch next := l.s.Successors(r); {
		case len(next) == 0:
			l.ends[r] = r
		case seen[next[0]]: // the chain of each record in a cycle ends at the one before it
			before := r
			for _, member := range walked[slices.Index(walked, next[0]):] {
				l.ends[member], before = before, member
			}
			r = next[0]
		default:
			r = next[0]
		}
	}
	for _, before := range walked {
		if l.ends[before] == nil {
			l.ends[before] = l.ends[r]
		}
	}
	return l.ends[start]
}

// A visit is a record's place in Tarjan's search for strongly connected components.
type visit struct {
	order, low int
	cycle      *visit // the same for records that lead to one another; nil during the search
}

func (l *lineage) visit(r *Record) *visit {
	if v := l.visits[r]; v != nil {
		return v
	}
	v, depth := &visit{order: len(l.visits), low: len(l.visits)}, len(l.stack)
	l.visits[r], l.stack = v, append(l.stack, v)
	for _, edge := range l.s.EdgesOfType(r, record.SupersededBy) {
		if edge.Partial {
			continue
		}
		if next := l.visit(edge.To); next.cycle == nil {
			v.low = min(v.low, next.low)
		}
	}
	if v.low == v.order {
		for _, member := range l.stack[depth:] {
			member.cycle = v
		}
		l.stack = l.stack[:depth]
	}
	return v
}
