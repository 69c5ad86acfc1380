package history

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// maxSharers is how many files may have a line before it is too common to suggest a pair.
const maxSharers = 20

// renames pairs files that are gone with added ones that kept at least half their text.
// Both arguments map paths to texts.
func renames(gone, added map[string]string) map[string]string {
	type pair struct {
		from, to string
		likeness float64
	}
	lines, sharers := map[string]map[string]bool{}, map[string][]string{}
	for from, text := range gone {
		lines[from] = lineSet(text)
		for line := range lines[from] {
			sharers[line] = append(sharers[line], from)
		}
	}
	var pairs []pair
	for to, text := range added {
		own, tried := lineSet(text), map[string]bool{}
		for line := range own {
			if len(sharers[line]) > maxSharers {
				continue
			}
			for _, from := range sharers[line] {
				if !tried[from] {
					tried[from] = true
					pairs = append(pairs, pair{from, to, likeness(lines[from], own)})
				}
			}
		}
	}
	renamed := func(p pair) int {
		if path.Base(p.from) == path.Base(p.to) {
			return 0
		}
		return 1
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), renamed(a)-renamed(b), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	names, taken := map[string]string{}, map[string]bool{}
	for _, p := range pairs {
		if p.likeness >= 0.5 && names[p.from] == "" && !taken[p.to] {
			names[p.from], taken[p.to] = p.to, true
		}
	}
	return names
}

func lineSet(text string) map[string]bool {
	set := map[string]bool{}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			set[line] = true
		}
	}
	return set
}

// likeness returns the share of the larger text's bytes that are in lines of both.
func likeness(a, b map[string]bool) float64 {
	sizeA, sizeB, shared := 0, 0, 0
	for line := range a {
		if sizeA += len(line); b[line] {
			shared += len(line)
		}
	}
	for line := range b {
		sizeB += len(line)
	}
	return float64(shared) / float64(max(sizeA, sizeB))
}
