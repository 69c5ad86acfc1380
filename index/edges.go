package index

import (
	"slices"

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
	seen := map[end]bool{}
	add := func(edge Edge) {
		if at := (end{edge.To, edge.Type}); !seen[at] {
			edges, seen[at] = append(edges, edge), true
		}
	}
	for _, edge := range s.stated(r, own) {
		add(edge)
	}
	for _, edge := range s.statedOf(r, others) {
		add(Edge{r, edge.From, record.Relation{Type: edge.Type.Inverse(), Partial: edge.Partial}})
	}
	return edges
}
