package layout

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/record"
	"declog/index/source"
)

// dropTranslations leaves out "a.nl.md" where there is "a.md", and all but one where there are only translations.
// It returns the original of each.
func dropTranslations(files []*File) map[*File]*File {
	originals := map[*File]*File{}
	versions := map[string][]*File{}
	for _, f := range files {
		if original := naming.Untranslated(f.Path); len(f.Groups) > 0 && original != f.Path {
			versions[original] = append(versions[original], f)
		}
	}
	for _, f := range files {
		if versions[f.Path] != nil {
			versions[f.Path] = append(versions[f.Path], f)
		}
	}
	for _, all := range versions {
		original := slices.MinFunc(all, func(a, b *File) int { return cmp.Or(len(a.Path)-len(b.Path), strings.Compare(a.Path, b.Path)) })
		for _, f := range all {
			if f != original && !f.named {
				f.LeftOut, f.Repeats = "it is a translation of "+path.Base(original.Path), true
				originals[f] = original
			}
		}
	}
	return originals
}

// dropCopies leaves out the folders in which a tool or a translator keeps a copy of another folder's records.
func dropCopies(folders []*folder) {
	holders := map[string][]*folder{} // by a record's file name
	name := func(f *File) string { return record.NameOf(naming.Untranslated(f.Path)).Stem }
	suspects := map[*folder][]*File{}
	for _, dir := range folders {
		if dir.named == "" && naming.SuggestsCopy(dir.path) {
			suspects[dir] = slices.DeleteFunc(slices.Clone(dir.files), func(f *File) bool { return !f.hasRecords() || f.named })
		}
	}
	if len(suspects) == 0 {
		return
	}
	hold := func(dir *folder) {
		for _, f := range dir.files {
			if f.hasRecords() {
				holders[name(f)] = append(holders[name(f)], dir)
			}
		}
	}
	for _, dir := range folders {
		if _, suspect := suspects[dir]; !suspect {
			hold(dir)
		}
	}
	// Where all are suspect, the fullest is taken for the original.
	for _, dir := range slices.SortedFunc(maps.Keys(suspects), func(a, b *folder) int {
		return cmp.Or(len(suspects[b])-len(suspects[a]), len(a.path)-len(b.path), strings.Compare(a.path, b.path))
	}) {
		shared := map[*folder]int{}
		var original *folder
		for _, f := range suspects[dir] {
			for _, other := range holders[name(f)] {
				if shared[other]++; original == nil || shared[other] > shared[original] {
					original = other
				}
			}
		}
		if original == nil || 2*shared[original] <= len(suspects[dir]) {
			hold(dir)
			continue
		}
		for _, f := range suspects[dir] {
			f.Series, f.LeftOut, f.Copy = make([]Series, len(f.Groups)), "it is in a copy of "+original.path, true
		}
		if !slices.ContainsFunc(dir.files, (*File).isNamed) {
			dir.hasRecords, dir.whole, dir.draftsFolder = false, false, true
		}
	}
}

// dropAnnexes leaves one record in a folder that is named for its number, however many of the pages in and below it give that number.
func dropAnnexes(files []*File) {
	claimants := map[string][]*File{}
	for _, f := range files {
		if !f.isPage() || !f.hasRecords() || f.identity() != Numbered {
			continue
		}
		for dir := source.Dir(f.Path); dir != "."; dir = source.Dir(dir) {
			if base := path.Base(dir); strings.ContainsRune(base, '0') {
				if name, ok := record.ParseName(base); ok && name.IsSureNumber() && name.ID.Number == f.Groups[0].First {
					claimants[dir] = append(claimants[dir], f)
					break
				}
			}
		}
	}
	for dir, pages := range claimants {
		// A full record that bears the number in its own name comes before the folder's README, which then only sums it up.
		rank := func(f *File) int {
			switch g := f.Groups[0]; {
			case g.Form.Place(f.Path) == dir:
				return 1
			case path.Dir(f.Path) == dir && g.Evidence == record.Certain && record.NameOf(f.Path).IsNumber():
				return 0
			}
			return 2
		}
		main := slices.MinFunc(pages, func(a, b *File) int {
			return cmp.Or(rank(a)-rank(b), len(a.Path)-len(b.Path), strings.Compare(a.Path, b.Path))
		})
		for _, f := range pages {
			if f != main && !f.named && rank(main) < 2 && f.Log == main.Log {
				f.Series[0], f.LeftOut, f.Repeats = Series{}, "it is a note on "+path.Base(main.Path), true
			}
		}
	}
}

// dropRepeats takes back the sections and rows that only summarise records kept in a fuller form.
func dropRepeats(files []*File) {
	if !slices.ContainsFunc(files, func(f *File) bool { return !f.isPage() && f.hasRecords() }) {
		return
	}
	type key struct{ log, prefix string }
	// Records with no id may repeat those of any prefix.
	keyOf := func(log string, f *File, i int) key {
		if g := f.Groups[i]; g.Unprefixed && !f.isPage() {
			return key{log, ""}
		}
		return key{log, f.Series[i].Prefix}
	}
	fullest := map[key]int{}
	fullness := func(f *File, prefix string) (most int) {
		for i, g := range f.Groups {
			if f.Series[i].Prefix == prefix {
				most = max(most, g.fullness())
			}
		}
		return most
	}
	for _, f := range files {
		for _, s := range f.Series {
			for _, k := range [...]key{{f.Log, s.Prefix}, {"", s.Prefix}, {f.Log, ""}} {
				if s.Prefix != "" {
					fullest[k] = max(fullest[k], fullness(f, s.Prefix))
				}
			}
		}
	}
	for _, f := range files {
		if f.isPage() || f.named { // nothing is fuller, and configuration wins
			continue
		}
		scope := f.Log
		// An overview may lie outside the log that it sums up, alone or among the pages of another.
		amongPages := fullest[key{f.Log, ""}] == (Group{Form: record.WholeFile}).fullness()
		// So may a guide, whose headings such as "ADR-4 boundary" only speak of records.
		isGuide := naming.Of(path.Base(f.Log)) < naming.Strong && !slices.ContainsFunc(f.Groups, func(g Group) bool { return g.Evidence == record.Certain || g.First == 1 || g.Several })
		if (f.Log == f.Path || amongPages || isGuide) && naming.Of(path.Base(f.Path)) < naming.Strong {
			scope = ""
		}
		var repeats []int
		for i, s := range f.Series {
			// Other pages may spell out some of a register's questions, but it has them all.
			if isRegister := f.Groups[i].Kind == record.Question && naming.IsRegister(path.Base(f.Path)); !isRegister && s.Prefix != "" && fullness(f, s.Prefix) < max(fullest[keyOf(scope, f, i)], fullest[keyOf(f.Log, f, i)]) {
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

// fullness ranks forms by how much a record can say.
func (g Group) fullness() int {
	switch {
	case g.Form.OwnsFile():
		return 3
	case g.Form.HasHeading():
		return 2
	}
	return 1
}
