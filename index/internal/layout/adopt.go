package layout

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"declog/index/record"
)

// adopt decides which of a folder's groups are records, and gives those a prefix.
func (a *arranger) adopt(dir *folder) {
	var wholes []*File
	for _, f := range dir.files {
		named := a.named(f.Path)
		if named == f.Path {
			f.Log = named
		}
		if len(f.Groups) > 0 && f.Groups[0].Form.OwnsFile() {
			if wholes = append(wholes, f); named == f.Path {
				f.Series[0].Prefix = f.Groups[0].Prefix
			}
			continue
		}
		h := max(dir.hint, hintOf(path.Base(f.Path)))
		if named != "" {
			h = strong
		}
		for i, g := range f.Groups {
			if (h == strong || !IsChangelog(f.Path)) && g.convinces(h, f, named != "") {
				f.Series[i].Prefix = g.Prefix
			}
		}
	}
	dir.adoptWholes(wholes)

	records := 0
	for _, f := range dir.files {
		if f.hasRecords() {
			records++
		}
	}
	// A repository's root is not a log just because it has DECISIONS.md beside a README.
	mostly := 2*records > len(dir.files) || 2*records == len(dir.files) && len(wholes) > 0
	dir.whole = records > 0 && (dir.hint == strong || mostly && (dir.path != "." || len(wholes) > 0) || dir.hint == weak && len(wholes) > 0)
}

// convinces reports whether a group of sections or rows is records, given what names suggest.
func (g Group) convinces(h hint, f *File, named bool) bool {
	decides := func(g Group) bool {
		kind := record.KindOf(g.Prefix)
		return record.IsUsualPrefix(g.Prefix) && (kind == record.Decision || kind == record.ADR)
	}
	switch usual := record.IsUsualPrefix(g.Prefix); {
	case h == strong:
		return g.Evidence >= record.Likely || named && g.Form.HasHeading() || decides(g) && g.Form.HasHeading() && g.First == 1
	case !usual:
		return false
	case g.Form.HasColumns():
		return decides(g) && g.Evidence == record.Certain
	case decides(g):
		return g.Evidence >= record.Likely
	}
	// Alone, Q-1 could be a FAQ's and R-1 a requirement or a risk.
	return g.Evidence >= record.Likely && (h == weak || slices.ContainsFunc(f.Groups, decides)) ||
		g.Evidence == record.Certain && record.KindOf(g.Prefix) != record.Rejected
}

func (dir *folder) adoptWholes(files []*File) {
	var atLeast [record.Certain + 1]int
	prefixes, explicit, dated := map[string]int{}, map[string]int{}, 0
	for _, f := range files {
		g := f.Groups[0]
		for e := record.Empty; e <= g.Evidence; e++ {
			atLeast[e]++
		}
		if prefixes[g.Prefix]++; !g.Unprefixed {
			explicit[g.Prefix]++
		}
		if g.Dated {
			dated++
		}
	}
	most := func(n int) bool { return n > 0 && 2*n >= len(files) }
	usual := commonest(explicit)
	if !dir.lendsPrefix(usual, explicit[usual], len(files)) {
		usual = commonest(prefixes)
	}
	var isLog bool
	switch {
	case dir.hint == strong && (!dir.inherits || dir.named != ""):
		isLog = atLeast[record.Bare] > 0 && (record.IsUsualPrefix(usual) || dir.named != "" || most(atLeast[record.Likely]))
	case dir.hint == strong:
		isLog = atLeast[record.Likely] > 0 || atLeast[record.Bare] > 0 && most(explicit[usual]) && record.IsUsualPrefix(usual)
	case dir.hint == weak:
		isLog = most(atLeast[record.Likely])
	default:
		isLog = most(atLeast[record.Certain])
	}
	for _, f := range files {
		g := f.Groups[0]
		if g.Unprefixed {
			g.Prefix = usual
		}
		// Meeting notes and "phase-1.md" sit in logs too.
		fits := (g.Prefix == usual || record.IsUsualPrefix(g.Prefix) && len(g.Prefix) > 2) && (!g.Dated || most(dated))
		standsAlone := g.Evidence == record.Certain && !g.Unprefixed && record.KindOf(g.Prefix) == record.ADR
		if isLog && (fits || g.Evidence >= record.Likely) || standsAlone {
			f.Series[0].Prefix = g.Prefix
		}
	}
}

// lendsPrefix reports whether a prefix that n of a folder's files write is also that of the
// files with bare numbers. One RFC in a folder named adr does not make RFCs of its neighbours.
func (dir *folder) lendsPrefix(prefix string, n, files int) bool {
	kind := record.KindOf(prefix)
	switch {
	case n == 0:
		return false
	case dir.hint == strong && dir.path != "." && (kind == record.ADR || kind == record.RFC) && kind != record.KindOf(record.PrefixFromPath(dir.files[0].Path)):
		return 2*n > files
	case record.IsUsualPrefix(prefix):
		return 4*n >= files
	}
	return 2*n >= files
}

func commonest(counts map[string]int) string {
	if len(counts) == 0 {
		return ""
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b string) int { return cmp.Or(counts[a]-counts[b], cmp.Compare(b, a)) })
}

// dropRepeats takes back the sections and rows that only summarise records kept in a fuller form.
func dropRepeats(files []*File) {
	type key struct{ log, prefix string }
	fullest := map[key]record.Form{}
	formOf := func(f *File, prefix string) record.Form {
		form := record.Row
		for i, g := range f.Groups {
			if f.Series[i].Prefix == prefix {
				form = min(form, g.Form)
			}
		}
		return form
	}
	for _, f := range files {
		for _, s := range f.Series {
			for _, k := range [...]key{{f.Log, s.Prefix}, {"", s.Prefix}} {
				if form, ok := fullest[k]; s.Prefix != "" && (!ok || formOf(f, s.Prefix) < form) {
					fullest[k] = formOf(f, s.Prefix)
				}
			}
		}
	}
	for _, f := range files {
		scope := f.Log
		if f.Log == f.Path && hintOf(path.Base(f.Path)) != strong { // an overview, outside the log that it sums up
			scope = ""
		}
		var repeats []int
		for i, s := range f.Series {
			if s.Prefix != "" && formOf(f, s.Prefix) > fullest[key{scope, s.Prefix}] {
				repeats = append(repeats, i)
			}
		}
		for _, i := range repeats {
			f.Series[i] = Series{}
		}
		if f.Log == f.Path && !f.hasRecords() && len(repeats) > 0 {
			f.Log = ""
		}
	}
}

// number gives each group its series. With one record a file, a subfolder that begins again at
// a number its parent has used is a series of its own.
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
				if s.Log, s.Dir = f.Log, f.Log; g.Form.OwnsFile() && !g.Dated {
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
			taken := 0
			for _, n := range list {
				if used[series][n] {
					taken++
				}
			}
			first := slices.Min(list)
			beginsAgain := first <= 1 && (used[series][first] || used[series][1] && slices.Contains(list, 1))
			mostlyTaken := taken > 1 && 2*taken > len(list)
			if beginsAgain || mostlyTaken {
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
