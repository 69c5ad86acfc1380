package layout

import (
	"cmp"
	"path"
	"slices"

	"declog/index/internal/naming"
)

// joinTopics makes one log of sibling folders that are named for topics, and share out one run of numbers.
func joinTopics(folders []*folder) {
	siblings := map[string][]*folder{}
	for _, dir := range folders {
		if dir.log == dir.path && dir.path != "." && dir.whole && dir.hint < naming.Strong {
			siblings[path.Dir(dir.path)] = append(siblings[path.Dir(dir.path)], dir)
		}
	}
	joined := map[string]string{}
	for parent, topics := range siblings {
		total, taken, prefixes := 0, map[int]bool{}, map[string]bool{}
		for _, dir := range topics {
			for _, f := range dir.pages {
				if f.hasRecords() && f.identity() == Numbered {
					total, taken[f.Groups[0].First], prefixes[f.Series[0].Prefix] = total+1, true, true
				}
			}
		}
		if len(topics) > 1 && len(prefixes) == 1 && total > 2*len(topics) && 10*len(taken) > 9*total {
			for _, dir := range topics {
				joined[dir.path] = parent
			}
		}
	}
	for _, dir := range folders {
		dir.log = cmp.Or(joined[dir.log], dir.log)
	}
}

// number gives each group its series. With one record a file, a subfolder that begins again at
// a 0 or 1 that its parent has used is a series of its own.
func number(folders []*folder) {
	used := map[Series]map[int]bool{}
	for _, dir := range folders {
		numbers := map[Series][]int{}
		for _, f := range dir.files {
			for i, g := range f.Groups {
				s := &f.Series[i]
				if s.Prefix == "" {
					continue
				}
				if s.Log, s.Dir = f.Log, f.Log; g.Form.OwnsFile() && g.Identity == Numbered && !f.Unnumbered {
					numbers[*s] = append(numbers[*s], g.First)
				}
			}
		}
		own := map[Series]Series{}
		for top, list := range numbers {
			series := top
			for above := dir.path; above != top.Log && above != "."; above = path.Dir(above) {
				if nearer := (Series{top.Log, above, top.Prefix}); used[nearer] != nil {
					series = nearer
					break
				}
			}
			if first := slices.Min(list); first <= 1 && (used[series][first] || used[series][1] && slices.Contains(list, 1)) {
				series.Dir = dir.path
			}
			if own[top] = series; used[series] == nil {
				used[series] = map[int]bool{}
			}
			for _, n := range list {
				used[series][n] = true
			}
		}
		for _, f := range dir.files {
			if len(f.Groups) > 0 && f.Groups[0].Form.OwnsFile() {
				f.Series[0] = cmp.Or(own[f.Series[0]], f.Series[0])
			}
		}
	}
}
