package layout

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"declog/index/internal/naming"
	"declog/index/record"
)

// siblings are the pages of a folder that may each be a record, and what they have in common.
type siblings struct {
	pages    []*File
	identity Identity // of most
	prefix   string
	// ownPrefix is set when most write the prefix themselves.
	ownPrefix bool
	// besideParts is set when the folder keeps its records as sections or rows with ids.
	besideParts bool
	// atLeast counts those with the usual identity by their evidence.
	atLeast [record.Certain + 1]int
}

func (s *siblings) most(e record.Evidence) bool {
	return s.atLeast[e] > 0 && 2*s.atLeast[e] >= s.atLeast[record.Empty]
}

// unnumbered reports whether the pages are named as numbered ones are, and only wait for their numbers.
func (s *siblings) unnumbered() bool {
	return slices.ContainsFunc(s.pages, func(f *File) bool { return f.Unnumbered && f.Groups[0].SureNumber })
}

// adoptPages decides which of a folder's pages are records, and returns how many are.
func (dir *folder) adoptPages() (adopted int) {
	s := dir.survey()
	isLog := dir.isLog(s)
	for _, f := range s.pages {
		g := f.Groups[0]
		if g.Unprefixed || f.Unnumbered {
			g.Prefix = s.prefix
		}
		standsAlone := g.Evidence == record.Certain && !g.Unprefixed && record.KindOf(g.Prefix) == record.ADR
		switch {
		case isLog && s.admits(f, g) || standsAlone:
			f.Series[0].Prefix = g.Prefix
			if adopted++; f.identity() == Named && s.identity != Named && 4*s.atLeast[record.Empty] >= 3*len(s.pages) && dir.named == "" {
				f.Doubt = Unlike
			}
		case isLog && g.Evidence > record.Empty && !s.besideParts:
			f.LeftOut = "it is unlike the records beside it, in its name and its sections"
		case isLog, naming.InToolkit(dir.path):
		case g.Evidence == record.Certain || dir.hint >= naming.Strong && !dir.inherits && g.Evidence > record.Empty:
			f.LeftOut = "neither its place nor the pages beside it show that it is in a log"
		}
	}
	return adopted
}

// survey finds how a folder's pages are identified, and what prefix they share.
func (dir *folder) survey() *siblings {
	s := &siblings{pages: slices.DeleteFunc(slices.Clone(dir.pages), func(f *File) bool { return f.LeftOut != "" || f.Series[0].Prefix != "" })}
	s.doubtNumbers()
	s.besideParts = 2*len(slices.DeleteFunc(slices.Clone(dir.files), func(f *File) bool { return f.isPage() || !f.hasRecords() || f.Groups[0].Unprefixed })) > len(s.pages)
	var votes [Named + 1]int
	prefixes, written := map[string]int{}, map[string]int{}
	for _, f := range s.pages {
		g := f.Groups[0]
		// Guides and notes, which show little, should not outvote a few plain records.
		if f.identity() != Named || g.Evidence >= record.Likely {
			votes[f.identity()]++
		}
		if !f.Unnumbered {
			if prefixes[g.Prefix]++; !g.Unprefixed {
				written[g.Prefix]++
			}
		}
	}
	s.identity = Named
	if most := slices.Max(votes[:]); most > 0 {
		s.identity = Identity(slices.Index(votes[:], most))
	}
	for _, f := range s.pages {
		for e := record.Empty; e <= f.Groups[0].Evidence && f.identity() == s.identity; e++ {
			s.atLeast[e]++
		}
	}
	s.prefix = commonest(written)
	if s.ownPrefix = 2*written[s.prefix] >= s.atLeast[record.Empty]; !dir.lendsPrefix(s.prefix, written[s.prefix], s.atLeast[record.Empty]) {
		s.prefix, s.ownPrefix = cmp.Or(commonest(prefixes), record.PrefixFromPath(dir.path+"/page")), false
	}
	return s
}

// doubtNumbers finds the pages whose digits are part of their name. Those of "oauth-2.md" and
// "3-tier.md" are a number only among pages that are numbered so.
func (s *siblings) doubtNumbers() {
	style := func(g Group) string {
		if g.Unprefixed || record.IsUsualPrefix(g.Prefix) {
			return ""
		}
		return g.Prefix
	}
	alike, zeros, years := map[string]int{}, 0, map[int]int{}
	isYear := func(g Group) bool { return g.Identity == Numbered && g.Unprefixed && 1990 <= g.First && g.First < 2100 }
	inYears := 0
	for _, f := range s.pages {
		if g := f.Groups[0]; g.Identity == Numbered {
			if alike[style(g)]++; g.First == 0 {
				zeros++
			} else if isYear(g) {
				years[g.First]++
				inYears++
			}
		}
	}
	for _, f := range s.pages {
		g := f.Groups[0]
		n := alike[style(g)]
		f.Unnumbered = g.Identity == Numbered && !g.SureNumber && (len(s.pages) > 3*n || style(g) != "" && n == 1 && len(s.pages) > 1)
		// Proposals may all keep their template's 0000.
		f.Unnumbered = f.Unnumbered || g.Identity == Numbered && g.First == 0 && zeros > 1
		// Or they start with their year, which several then share.
		f.Unnumbered = f.Unnumbered || isYear(g) && 2*inYears > len(s.pages) && 3*len(years) <= 2*inYears
	}
}

// isLog weighs what the pages show against what the folder's name suggests. The less the name says, the more they must.
func (dir *folder) isLog(s *siblings) bool {
	hint, usual := dir.hint, record.IsUsualPrefix(s.prefix)
	// Pages such as "003-thing/proposal.md" say themselves what their folder's name does not.
	if hint == naming.None && s.identity == Numbered && len(s.pages) > 2 && !slices.ContainsFunc(s.pages, func(f *File) bool {
		return f.identity() == Numbered && !naming.IsMainPage(path.Base(f.Path))
	}) {
		hint = naming.Weak
	}
	switch {
	case dir.named != "" && (dir.named == dir.path || !dir.inRecord || s.identity != Named):
		return s.atLeast[record.Bare] > 0
	case hint == naming.Against:
		return false
	case s.identity == Named && (dir.inRecord || naming.InToolkit(dir.path)):
		return false
	case s.identity == Named && hint == naming.Exact:
		return s.atLeast[record.Bare] > 0
	case s.identity == Named && hint == naming.Strong:
		return s.most(record.Likely)
	case s.identity == Named:
		return s.most(record.Certain) && s.atLeast[record.Certain] > 1 && (s.unnumbered() || 2*s.atLeast[record.Certain] >= len(dir.files)-1)
	case hint >= naming.Strong && !dir.inherits:
		return s.atLeast[record.Bare] > 0 && (usual || s.most(record.Likely) || s.ownPrefix && s.atLeast[record.Bare] > 1)
	case hint >= naming.Strong:
		return s.atLeast[record.Likely] > 0 || s.atLeast[record.Bare] > 0 && s.ownPrefix && usual
	case hint == naming.Weak:
		return s.most(record.Likely)
	}
	return s.most(record.Certain)
}

// admits reports whether a page in a log is one of its records. Meeting notes, guides and "phase-1.md" sit in logs too.
func (s *siblings) admits(f *File, g Group) bool {
	switch identity := f.identity(); {
	case g.Evidence == record.Empty:
		return false
	case identity == Named && (s.identity != Named || s.besideParts):
		return g.Evidence == record.Certain || g.Described && !s.besideParts
	case identity == Named:
		return g.Evidence >= record.Likely || 4*s.atLeast[record.Likely] < 3*s.atLeast[record.Empty]
	case identity == Dated && s.identity != Dated:
		return g.Evidence >= record.Likely
	}
	return g.Prefix == s.prefix || record.IsUsualPrefix(g.Prefix) && len(g.Prefix) > 2 || g.Evidence >= record.Likely
}

// lendsPrefix reports whether a prefix that n of a folder's files write is also that of the
// files with bare numbers. One RFC in a folder named adr does not make RFCs of its neighbours.
func (dir *folder) lendsPrefix(prefix string, n, files int) bool {
	kind := record.KindOf(prefix)
	switch {
	case n == 0:
		return false
	case dir.hint >= naming.Strong && dir.path != "." && (kind == record.ADR || kind == record.RFC) && kind != record.KindOf(record.PrefixFromPath(dir.pages[0].Path)):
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
