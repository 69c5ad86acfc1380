package query

import (
	"cmp"
	"math"
	"slices"

	"declog/analysis/internal/fulltext"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
)

type match struct {
	fulltext.Score
	record, via *index.Record
	ended       bool
	order       int // in the log
}

func byValue(a, b match) int { return cmp.Or(cmp.Compare(b.Value, a.Value), a.order-b.order) }

// What a match is worth in a record that is not in force.
const (
	openWeight  = 0.85
	endedWeight = 0.6
)

// weigh turns matches of words into answers: what stands today goes before what has ended, and inherits its match.
func weigh(s index.Snapshot, matches []match) []match {
	place := make(map[*index.Record]int, len(matches))
	for i, m := range matches {
		place[m.record] = i
	}
	for i, own := range slices.Clone(matches) {
		heirs := Heirs(s, own.record)
		matches[i].ended = heirs != nil || own.record.State() == record.Ended
		for _, heir := range heirs {
			n, matched := place[heir]
			if !matched {
				n, place[heir] = len(matches), len(matches)
				matches = append(matches, match{record: heir, via: own.record, order: own.order, ended: heir.State() == record.Ended})
			}
			matches[n].Value, matches[n].Met = max(matches[n].Value, own.Value), matches[n].Met|own.Met
		}
	}
	weakest := map[uint64]float64{} // of the records in force that have some words
	for i := range matches {
		switch m := &matches[i]; {
		case m.ended:
			m.Value *= endedWeight
		case m.record.State() != record.InForce:
			m.Value *= openWeight
		default:
			weakest[m.Met] = min(m.Value, cmp.Or(weakest[m.Met], m.Value))
		}
	}
	for i := range matches {
		// A rejection is an answer that still holds, so a passing mention does not bury it.
		if m := &matches[i]; m.ended && !navigate.IsRejected(m.record) {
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
