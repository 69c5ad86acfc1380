package query

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"declog/analysis/internal/fulltext"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
)

type match struct {
	fulltext.Score
	record, via *index.Record
	state       record.State
	order       int // in the log
}

func (m *match) add(other match) { m.Value, m.Met = max(m.Value, other.Value), m.Met|other.Met }

func byValue(a, b match) int {
	switch {
	case a.Value != b.Value:
		return cmp.Compare(b.Value, a.Value)
	case a.order != b.order:
		return a.order - b.order
	}
	return strings.Compare(navigate.Handle(a.record), navigate.Handle(b.record)) // heirs of one record
}

// best returns the n best matches, without sorting them all.
func best(matches []match, n int) (top []*match) {
	for i := range matches {
		if len(top) < n || byValue(matches[i], *top[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(top, matches[i], func(a *match, b match) int { return byValue(*a, b) })
			top = slices.Insert(top[:min(len(top), n-1)], at, &matches[i])
		}
	}
	return top
}

// What a match is worth in a record that is not in force.
const (
	openWeight  = 0.85
	endedWeight = 0.6
)

// weigh turns matches of words into answers: what stands today goes before what has ended, and inherits its match.
func weigh(s index.Snapshot, c corpus, matches []match) []match {
	matches = inherit(s, c, matches)
	weakest := map[uint64]float64{} // of the records in force that have some words
	for i := range matches {
		switch m := &matches[i]; {
		case m.state == record.Ended:
			m.Value *= endedWeight
		case m.state != record.InForce:
			m.Value *= openWeight
		default:
			weakest[m.Met] = min(m.Value, cmp.Or(weakest[m.Met], m.Value))
		}
	}
	for i := range matches {
		// A rejection is an answer that still holds, so a passing mention does not bury it.
		if m := &matches[i]; m.state == record.Ended && !navigate.IsRejected(m.record) {
			ceiling := math.MaxFloat32
			for met, value := range weakest {
				if met&m.Met == m.Met {
					ceiling = min(ceiling, value)
				}
			}
			m.Value = min(m.Value, ceiling*m.Value/(m.Value+ceiling/100)) // below it, and in the same order
		}
	}
	return matches
}

// inherit makes the match of a record that was superseded or resolved count for its heirs too.
func inherit(s index.Snapshot, c corpus, matches []match) []match {
	legacies := map[*index.Record]match{}
	for _, own := range matches {
		for _, heir := range c.heirs[own.order] {
			legacy := cmp.Or(legacies[heir], match{record: heir, via: own.record, order: own.order, state: s.StateOf(heir)})
			legacy.add(own)
			legacies[heir] = legacy
		}
	}
	for i := range matches {
		if legacy, ok := legacies[matches[i].record]; ok {
			matches[i].add(legacy)
			delete(legacies, legacy.record)
		}
	}
	return slices.AppendSeq(matches, maps.Values(legacies))
}

func statesAndHeirs(s index.Snapshot, records []*index.Record) (states []record.State, heirs [][]*index.Record) {
	states, heirs = make([]record.State, len(records)), make([][]*index.Record, len(records))
	for i, r := range records {
		if states[i] = s.StateOf(r); states[i] == record.Ended {
			heirs[i] = Heirs(s, r)
		}
	}
	return states, heirs
}

// Heirs returns the records that stand today for one that was superseded or resolved.
func Heirs(s index.Snapshot, r *index.Record) (heirs []*index.Record) {
	next := s.Successors(r)
	if r.Kind() == record.Question && r.State() == record.Ended {
		for _, edge := range s.EdgesOfType(r, record.ResolvedBy) {
			next = append(next, edge.To)
		}
	}
	for _, heir := range next {
		if latest := s.Latest(heir); latest != nil {
			heir = latest
		}
		if heir != r {
			heirs = append(heirs, heir)
		}
	}
	return heirs
}
