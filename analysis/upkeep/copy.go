package upkeep

import (
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"declog/analysis/internal/prose"
)

var seed = maphash.MakeSeed()

// copiedPercent is how much of a document another must have for it to be a copy.
const copiedPercent = 80

// copies notes the documents that have nearly all of a page's sentences.
func (a *Auditor) copies(p *page) []string {
	if a.holders == nil {
		a.holders, a.lengths = map[uint64][]string{}, map[string]int{}
		for _, f := range a.snapshot.Files() {
			if f.Source || outOfScope(f) != nil {
				continue
			}
			if doc, err := a.snapshot.Document(f); err == nil {
				prints := fingerprints(prose.Sentences(doc))
				a.lengths[f.Path] = len(prints)
				for _, print := range prints {
					a.holders[print] = append(a.holders[print], f.Path)
				}
			}
		}
	}
	own, shared := fingerprints(p.sentences), map[string]int{}
	for _, print := range own {
		// What every document says, such as a template's wording, shows no copy.
		if holders := a.holders[print]; len(holders) <= maxHolders {
			for _, other := range holders {
				shared[other]++
			}
		}
	}
	maps.DeleteFunc(shared, func(other string, n int) bool {
		// A page of one sentence is no copy of every longer page that has it.
		return other == p.Path || 100*n < copiedPercent*len(own) || n == 1 && a.lengths[other] > 1
	})
	if len(shared) == 0 {
		return []string{}
	}
	return []string{fmt.Sprintf("it may be a copy: nearly all its sentences are also in %s", some(slices.Sorted(maps.Keys(shared))))}
}

const maxHolders = 50

func fingerprints(sentences []prose.Sentence) (prints []uint64) {
	for _, s := range sentences {
		if !s.Title {
			prints = append(prints, maphash.String(seed, s.Words.Key()))
		}
	}
	slices.Sort(prints)
	return slices.Compact(prints)
}
