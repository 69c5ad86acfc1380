package index

import (
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"declog/index/record"
)

// An Edge is a relation whose target is known.
type Edge struct {
	From, To *Record
	record.Relation
}

// Stated returns the relations that a record states, with each record they may mean.
func (s Snapshot) Stated(r *Record) []Edge { return s.stated(r, anyRelation) }

func anyRelation(*record.Relation) bool { return true }

func (s Snapshot) stated(r *Record, wanted func(*record.Relation) bool) (edges []Edge) {
	s.spend(len(r.Relations) / 16)
	for i := range r.Relations {
		if relation := &r.Relations[i]; wanted(relation) {
			found, _ := s.Resolve(r, *relation)
			s.spend(len(found))
			for _, to := range found {
				edges = append(edges, Edge{r, to, *relation})
			}
		}
	}
	return edges
}

// StatedOf returns the relations that other records state of a record.
func (s Snapshot) StatedOf(r *Record) []Edge { return s.statedOf(r, anyRelation) }

func (s Snapshot) statedOf(r *Record, wanted func(*record.Relation) bool) (edges []Edge) {
	var staters []*Record
	keys := []Dependency{keyOf(aboutRelations, r.ID.Stem, "", r.ID.Number), keyOf(aboutRelations, norm.NFC.String(r.File.Path), "", 0)}
	if name := record.NameOf(r.File.Path); name.End > 0 { // a link into a part of the record, in a numbered file
		keys = append(keys, keyOf(aboutRelations, name.ID.Stem, "", name.ID.Number))
	}
	if id, ok := record.FragmentID(r.Slug); ok && r.ID.Stem != "" { // "#use-2-queues" looks as if it had an id
		keys = append(keys, keyOf(aboutRelations, "", "", id.Number))
	}
	if place := r.Form.Place(r.File.Path); place != r.File.Path {
		keys = append(keys, keyOf(aboutRelations, norm.NFC.String(place), "", 0))
	}
	keys = appendAddressKeys(keys, r.File.addresses())
	for _, key := range keys {
		if staters = append(staters, s.state.byRecord.staters[key]...); s.onRead != nil {
			s.onRead(key)
		}
	}
	s.spend(len(staters))
	slices.SortFunc(staters, byPlace)
	for _, from := range slices.Compact(staters) {
		mayMean := func(relation *record.Relation) bool {
			return wanted(relation) && slices.ContainsFunc(relationKeysOf(from, relation), func(key Dependency) bool { return slices.Contains(keys, key) })
		}
		for _, edge := range s.stated(from, mayMean) {
			if edge.To == r {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// Edges returns a record's relations as it would state them, whichever side wrote them down.
// One that only the other side states has no Target or Phrase.
func (s Snapshot) Edges(r *Record) []Edge { return s.edges(r, anyRelation, anyRelation) }

// EdgesOfType returns those of Edges that have a type.
func (s Snapshot) EdgesOfType(r *Record, t record.RelationType) []Edge {
	inverse := t.Inverse()
	return s.edges(r, func(own *record.Relation) bool { return own.Type == t }, func(other *record.Relation) bool { return other.Type == inverse })
}

func (s Snapshot) edges(r *Record, own, others func(*record.Relation) bool) (edges []Edge) {
	type end struct {
		to       *Record
		relation record.RelationType
	}
	seen := map[end]int{}
	add := func(edge Edge) {
		at := end{edge.To, edge.Type}
		if i, known := seen[at]; !known {
			edges, seen[at] = append(edges, edge), len(edges)
		} else if edge.Source != record.Guessed && edge.Partial == edges[i].Partial {
			edges[i].Source = edge.Source
		}
	}
	for _, edge := range s.stated(r, own) {
		add(edge)
	}
	for _, edge := range s.statedOf(r, others) {
		add(Edge{r, edge.From, record.Relation{Type: edge.Type.Inverse(), Partial: edge.Partial, Source: edge.Source}})
	}
	return edges
}

// Successors returns the records that wholly supersede a record and are not merely proposed.
func (s Snapshot) Successors(r *Record) (found []*Record) {
	for _, edge := range s.EdgesOfType(r, record.SupersededBy) {
		// A guess may be of only a part, so it ends nothing.
		if isSure := edge.Source != record.Guessed || r.State() == record.Ended; isSure && !edge.Partial && edge.To != r && (edge.To.State() != record.Open || r.Status.Meaning == record.Superseded) &&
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
