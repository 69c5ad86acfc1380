package layout

import (
	"cmp"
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
	isSuspect := func(dir *folder) bool { return dir.hasRecords && dir.named == "" && naming.SuggestsCopy(dir.path) }
	suspects := slices.DeleteFunc(slices.Clone(folders), func(dir *folder) bool { return !isSuspect(dir) })
	if len(suspects) == 0 {
		return
	}
	// Where all are suspect, the fullest is taken for the original.
	slices.SortStableFunc(suspects, func(a, b *folder) int { return cmp.Or(len(b.files)-len(a.files), len(a.path)-len(b.path)) })
	holders := map[string][]*folder{} // by a record's file name
	name := func(f *File) string { return record.NameOf(naming.Untranslated(f.Path)).Stem }
	for _, dir := range append(slices.DeleteFunc(slices.Clone(folders), isSuspect), suspects...) {
		files := slices.DeleteFunc(slices.Clone(dir.files), func(f *File) bool { return !f.hasRecords() || f.named && isSuspect(dir) })
		shared := map[*folder]int{}
		var original *folder
		for _, f := range files {
			for _, other := range holders[name(f)] {
				if shared[other]++; shared[other] > shared[original] {
					original = other
				}
			}
		}
		isCopy := isSuspect(dir) && 2*shared[original] > len(files)
		for _, f := range files {
			if isCopy {
				f.Series, f.LeftOut, f.Copy = make([]Series, len(f.Groups)), "it is in a copy of "+original.path, true
			} else {
				holders[name(f)] = append(holders[name(f)], dir)
			}
		}
		if isCopy && !slices.ContainsFunc(dir.files, (*File).isNamed) {
			dir.hasRecords, dir.whole, dir.draftsFolder = false, false, true
		}
	}
}

// dropNotes leaves out the pages that borrow the number of the record that they are about, and doubts those that may.
func dropNotes(files []*File) {
	type key struct {
		dir    string
		number int
	}
	keyOf := func(f *File) key { return key{source.Dir(cmp.Or(f.home(), f.place())), f.Groups[0].First} }
	// The record is the uppermost page, then the fullest, and then the one with the shortest name. A README may only sum it up.
	rank := func(a, b *File) int {
		x, y := a.Groups[0], b.Groups[0]
		return cmp.Or(strings.Count(a.Path, "/")-strings.Count(b.Path, "/"), cmp.Compare(y.Evidence, x.Evidence), cmp.Compare(x.Form, y.Form),
			len(a.Path)-len(b.Path), strings.Compare(a.Path, b.Path))
	}
	mains, others := make(map[key]*File, len(files)), []*File{}
	for _, f := range files {
		if !f.isPage() || !f.hasRecords() || f.identity() != Numbered || f.named {
			continue
		}
		k := keyOf(f)
		if main := mains[k]; main == nil {
			mains[k] = f
		} else if rank(f, main) < 0 {
			mains[k], others = f, append(others, main)
		} else {
			others = append(others, f)
		}
	}
	for _, f := range others {
		switch main := mains[keyOf(f)]; {
		case f.Series[0].Prefix != main.Series[0].Prefix:
		case f.isNoteOn(main):
			f.Series[0], f.LeftOut, f.Repeats = Series{}, "it is a note on "+path.Base(main.place()), true
		case shareStem(record.Stem(f.place()), record.Stem(main.place())):
			f.Doubt, main.Doubt = Twin, Twin
		}
	}
}

// home returns the folder above a page that is named for its number, or "".
func (f *File) home() string {
	for dir := source.Dir(f.Path); strings.ContainsRune(dir, '0'); dir = source.Dir(dir) {
		if name, ok := record.ParseName(path.Base(dir)); ok && name.IsSureNumber() && name.ID.Number == f.Groups[0].First {
			return dir
		}
	}
	return ""
}

// isNoteOn reports whether a page with a record's number lies in that record's folder, or is named as "0004-login-notes" is.
func (f *File) isNoteOn(main *File) bool {
	stem, mainStem := record.Stem(f.place()), record.Stem(main.place())
	extends, showsLess := strings.HasPrefix(stem, mainStem), f.Groups[0].Evidence < main.Groups[0].Evidence
	return f.home() != "" && cmp.Or(main.home(), mainStem) == f.home() || stem == mainStem || extends && showsLess || naming.IsCompanion(stem) && (extends || showsLess)
}

// dropRepeats takes back the sections and rows that only summarise records kept in a fuller form.
func dropRepeats(files []*File) {
	summaries := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.isPage() || f.named || !f.hasRecords() })
	if len(summaries) == 0 {
		return
	}
	type key struct{ log, prefix string } // either is "" for any
	fullest := map[key]int{}
	for _, f := range files {
		for _, s := range f.Series {
			for _, k := range [...]key{{f.Log, s.Prefix}, {"", s.Prefix}, {f.Log, ""}} {
				fullest[k] = max(fullest[k], f.fullness(s.Prefix))
			}
		}
	}
	for _, f := range summaries {
		scope := f.Log
		// An overview may lie outside the log that it sums up, alone or among the pages of another.
		amongPages := fullest[key{f.Log, ""}] == asPage
		// So may a guide, whose headings such as "ADR-4 boundary" only speak of records.
		isGuide := naming.Of(path.Base(f.Log)) < naming.Strong && !slices.ContainsFunc(f.Groups, func(g Group) bool { return g.Evidence == record.Certain || g.First == 1 || g.Several })
		if (f.Log == f.Path || amongPages || isGuide) && naming.Of(path.Base(f.Path)) < naming.Strong {
			scope = ""
		}
		kept := slices.Clone(f.Series)
		for i, g := range f.Groups {
			prefix := f.Series[i].Prefix
			most := fullest[key{scope, prefix}]
			if g.Unprefixed { // records with no id may repeat those of any prefix
				most = fullest[key{f.Log, ""}]
			}
			// Other pages may spell out some of a register's questions, but it has them all.
			if f.fullness(prefix) < most && (g.Kind != record.Question || !naming.IsRegister(path.Base(f.Path))) {
				kept[i] = Series{}
			}
		}
		if f.Series = kept; f.Log == f.Path && !f.hasRecords() {
			f.Log = ""
		}
	}
}

// The degrees of how much a record can say.
const asLine, asSection, asPage = 1, 2, 3

// fullness returns that of the file's records with a prefix, or 0 if it has none.
func (f *File) fullness(prefix string) (most int) {
	for i, g := range f.Groups {
		switch {
		case prefix == "" || f.Series[i].Prefix != prefix:
		case g.Form.OwnsFile():
			return asPage
		case g.Form.HasHeading():
			return asSection
		default:
			most = asLine
		}
	}
	return most
}
