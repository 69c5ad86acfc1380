package layout

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/record"
	"declog/index/source"
)

// adopt decides which of a folder's groups are records, and gives those a prefix.
func (a *arranger) adopt(dir *folder) {
	for _, f := range dir.files {
		named := a.named(f.Path)
		if named == f.Path {
			f.Log = named
		}
		switch {
		case f.LeftOut != "":
		case !f.isPage():
			dir.adoptParts(f, named != "")
		case named == f.Path:
			f.Series[0].Prefix = f.Groups[0].Prefix
		}
	}
	pages := dir.adoptPages()
	for _, f := range dir.pages {
		i := -1
		if f.named && f.Groups[0].Unprefixed {
			i = slices.IndexFunc(dir.pages, func(other *File) bool { return !other.named && other.hasRecords() })
		}
		if i >= 0 {
			f.Series[0].Prefix = dir.pages[i].Series[0].Prefix
		}
	}

	records := 0
	for _, f := range dir.files {
		if f.hasRecords() {
			records++
		}
	}
	// A repository's root is not a log just because it has DECISIONS.md beside a README.
	mostly := 2*records > len(dir.files) || 2*records == len(dir.files) && pages > 0
	dir.hasRecords = records+pages > 0
	dir.whole = dir.hasRecords && (dir.hint >= naming.Strong || mostly && (dir.path != "." || pages > 0) || pages > 0 && (dir.hint == naming.Weak || pages > records))
}

// adoptParts decides which sections and rows of a file are records.
func (dir *folder) adoptParts(f *File, named bool) {
	own := naming.Of(path.Base(f.Path))
	hint := max(dir.hint, own)
	switch {
	case named:
		own, hint = naming.Exact, naming.Exact
	case len(f.Groups) == 0: // as most files have none, and then no hint is needed
	case naming.InToolkit(f.Path) && !slices.ContainsFunc(f.Groups, func(g Group) bool { return !g.Unprefixed }),
		hint < naming.Strong && (own == naming.Against || dir.hint == naming.Against || naming.IsChangelog(f.Path)):
		hint = naming.Against
	}
	for i, g := range f.Groups {
		if g.convinces(own, hint, f, named) {
			f.Series[i].Prefix = g.Prefix
		}
	}
	switch {
	case f.hasRecords():
	case own >= naming.Strong && !naming.SpeaksForFolder(path.Base(f.Path)):
		f.LeftOut = "it is named for decisions, but has no headings or table rows that are plainly records"
	case slices.ContainsFunc(f.Groups, func(g Group) bool { return g.decides() && g.Evidence >= record.Likely }):
		f.LeftOut = "its headings or rows look like decisions, but its place is not named for them"
	}
}

func (g Group) decides() bool {
	kind := record.KindOf(g.Prefix)
	return record.IsUsualPrefix(g.Prefix) && (kind == record.Decision || kind == record.ADR)
}

// convinces reports whether a group of sections or rows is records, given what the file's own name and its place suggest.
func (g Group) convinces(own, hint naming.Hint, f *File, named bool) bool {
	switch usual := record.IsUsualPrefix(g.Prefix); {
	case hint == naming.Against:
		return false
	case named && g.Kind == record.Question:
		return true
	case g.Unprefixed:
		return own == naming.Exact || hint >= naming.Strong && g.Evidence >= record.Likely
	case hint >= naming.Strong:
		return g.Evidence >= record.Likely || named && g.Form.HasHeading() || g.Form.HasHeading() && g.First == 1 && (g.decides() || own == naming.Exact && len(f.Groups) == 1)
	case !usual:
		return false
	case g.Form.HasColumns():
		return g.decides() && g.Evidence == record.Certain
	case g.decides():
		// One heading such as "D-42 and its scope" is more often about a record than the record.
		return g.Evidence == record.Certain || g.Evidence == record.Likely && (g.Several || g.First == 1 || hint == naming.Weak)
	}
	// Alone, Q-1 could be a FAQ's and R-1 a requirement or a risk.
	if record.KindOf(g.Prefix) == record.Rejected && own == naming.Weak && !strings.Contains(strings.ToLower(f.Path), "rejected") {
		hint = naming.None // the findings of an architecture review
	}
	return g.Evidence >= record.Likely && (hint == naming.Weak || slices.ContainsFunc(f.Groups, Group.decides)) ||
		g.Evidence == record.Certain && record.KindOf(g.Prefix) != record.Rejected
}

// adoptRegisters takes in each file such as OPEN_QUESTIONS.md that is no further from other records than docs/ is from docs/adr/.
func adoptRegisters(folders []*folder) {
	for _, dir := range folders {
		isNear := func(other *folder) bool {
			return other.hasRecords && (source.Holds(dir.path, other.path) || path.Dir(other.path) == path.Dir(dir.path) || other.whole && source.Holds(other.path, dir.path))
		}
		for _, f := range dir.files {
			if len(f.Groups) == 0 || f.Groups[0].Kind != record.Question || f.Repeats || f.Copy || !naming.IsRegister(path.Base(f.Path)) || naming.InToolkit(f.Path) ||
				!slices.ContainsFunc(folders, isNear) {
				continue
			}
			f.LeftOut, dir.hasRecords = "", true
			for i, g := range f.Groups {
				f.Series[i].Prefix = g.Prefix
			}
		}
	}
}
