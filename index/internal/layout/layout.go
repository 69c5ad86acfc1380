// Package layout decides, from names and the shapes of files, what is a log and what is a series.
package layout

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"declog/index/internal/naming"
	"declog/index/record"
	"declog/index/source"
)

// A File is a markdown file and what looks like records in it.
type File struct {
	Path   string
	Groups []Group

	// Log is the path of the log that holds the file, if any. Arrange sets it.
	Log string
	// Series has an entry for each group, zero for those that are not records. Arrange sets it.
	Series []Series
	// Unnumbered is set by Arrange when the digits in the file's name are no record's number.
	Unnumbered bool
	// LeftOut is set by Arrange to why the file holds no record, if it looks as if it should.
	LeftOut string
	// Repeats is set with LeftOut when the file is a translation of a record, or a note on one.
	Repeats bool
	// Copy is set with LeftOut when the file lies in a copy of another folder.
	Copy bool
	// Doubt is set by Arrange when the file's records may well be none.
	Doubt Doubt

	named bool // configuration names this very file
}

// isPage reports whether the whole file may be one record.
func (f *File) isPage() bool { return len(f.Groups) > 0 && f.Groups[0].Form.OwnsFile() }

// place returns the file or folder that bears the name of a page.
func (f *File) place() string { return f.Groups[0].Form.Place(f.Path) }

func (f *File) isNamed() bool { return f.named }

func (f *File) identity() Identity {
	if f.Unnumbered {
		return Named
	}
	return f.Groups[0].Identity
}

// Identity is what tells a record from its siblings.
type Identity uint8

// The kinds of identity.
const (
	Numbered Identity = iota
	Dated
	Named
)

// A Group is the records of one file that share a prefix and a form.
type Group struct {
	Prefix     string
	Kind       record.Kind
	Form       record.Form
	Evidence   record.Evidence
	Unprefixed bool
	Identity   Identity
	SureNumber bool // the digits in its name cannot be part of a word
	Several    bool // it has more than one record
	Described  bool // it gives a status and a date
	Filed      bool // in a folder that is named for a status
	// First is the number of a whole-file record. For other forms it is 1 if the group starts a series.
	First int
}

// A Series is a run of numbers. Dir is where it starts: its log, or a subfolder that counts afresh.
type Series struct{ Log, Dir, Prefix string }

type folder struct {
	path         string
	files        []*File // with the main page of each subfolder that may be a record
	pages        []*File // that may each be a record, with those filed by status in its subfolders
	hint         naming.Hint
	named        string // the named log that holds it
	inherits     bool   // its hint is from a folder above
	whole        bool   // all its files are in the log, not only those with records
	draftsFolder bool   // it is a log's folder of drafts or assets, such as _drafts
	inRecord     bool   // it is a record's own folder, or inside one
	hasRecords   bool
	log          string
}

// namedAsDrafts reports whether a folder is named as drafts and assets are, which it holds if it lies in a log.
func (dir *folder) namedAsDrafts() bool {
	return path.Base(dir.path)[0] == '_' && dir.hint < naming.Strong
}

type arranger struct {
	rootName string
	named    func(file string) string
	folders  map[string]*folder
}

// Arrange sets the Log and Series of each file. named returns the log that configuration puts a path in.
// It returns the folders whose every file is in a log, with that log.
func Arrange(files []*File, rootName string, named func(file string) string) map[string]string {
	a := &arranger{rootName: rootName, named: named, folders: map[string]*folder{}}
	for _, f := range files {
		*f = File{Path: f.Path, Groups: f.Groups, Series: make([]Series, len(f.Groups)), named: named(f.Path) == f.Path}
	}
	originals := dropTranslations(files)
	a.distribute(files)
	var folders []*folder
	for _, dir := range slices.SortedFunc(maps.Keys(a.folders), parentsFirst) {
		folders = append(folders, a.folders[dir])
	}
	for _, dir := range folders {
		// The walk skips such folders where names show a log; this covers logs found by content.
		if parent := a.folders[path.Dir(dir.path)]; dir.path != "." && !slices.ContainsFunc(dir.files, (*File).isNamed) && (parent.draftsFolder && dir.hint < naming.Strong || parent.whole && dir.namedAsDrafts()) {
			dir.draftsFolder = true
			continue
		}
		if dir.path != "." {
			dir.inRecord = dir.inRecord || a.folders[path.Dir(dir.path)].inRecord
		}
		a.adopt(dir)
	}
	dropCopies(folders)
	adoptRegisters(folders)
	// A log starts at the topmost folder that is named as one, whether or not that has records.
	for _, dir := range slices.Backward(folders) {
		if above := a.folders[path.Dir(dir.path)]; dir.inherits && dir.hasRecords && above.path != "." {
			above.hasRecords, above.whole = true, true
		}
	}
	for _, dir := range folders {
		a.enclose(dir)
	}
	a.joinCompanions(folders)
	joinTopics(folders)
	for _, dir := range folders {
		dir.assign()
	}
	dropRepeats(files)
	dropNotes(files)
	number(folders)
	a.doubtLogs(files)
	for translation, original := range originals {
		if !original.hasRecords() {
			translation.LeftOut = ""
		}
	}
	whole := map[string]string{}
	for _, dir := range folders {
		if dir.whole && dir.log != "" && !slices.ContainsFunc(dir.files, func(f *File) bool { return f.Log == f.Path }) {
			whole[dir.path] = dir.log
		}
	}
	return whole
}

// distribute gives each file to its folder, and each page to the folder whose pages are its siblings.
func (a *arranger) distribute(files []*File) {
	holdsRecords := map[string]bool{}
	for _, f := range files {
		if dir := source.Dir(f.Path); !holdsRecords[dir] && f.isPage() && f.place() == f.Path && f.identity() != Named && f.Groups[0].Evidence >= record.Likely {
			holdsRecords[dir] = !record.NameOf(dir).ID.SameNumber(record.NameOf(f.Path).ID)
		}
	}
	for _, f := range files {
		place := f.Path
		// The front page of a folder of records, such as adr/2026/README.md, is not a record itself.
		isPage := f.isPage()
		if isPage {
			if place = f.place(); place != f.Path && holdsRecords[place] {
				place, isPage = f.Path, false
			}
		}
		dir := a.folder(source.Dir(place))
		dir.files = append(dir.files, f)
		if isPage && f.Groups[0].Filed && a.named(dir.path) != dir.path && !dir.namedAsDrafts() {
			dir = a.folder(path.Dir(dir.path))
		}
		if isPage {
			dir.pages = append(dir.pages, f)
		}
		if place != f.Path {
			a.folder(place).inRecord = true
		}
	}
	for _, f := range files {
		// A folder that is named after a record beside it holds that record's attachments.
		if own := a.folders[record.Stem(f.Path)]; own != nil && own.inherits && f.isPage() && f.Groups[0].Evidence == record.Certain {
			own.inRecord = true
		}
	}
}

func parentsFirst(a, b string) int {
	if a == "." || b != "." && a < b {
		return -1
	}
	return 1
}

func (a *arranger) folder(dir string) *folder {
	if known := a.folders[dir]; known != nil {
		return known
	}
	f := &folder{path: dir, hint: naming.Of(path.Base(dir)), named: a.named(dir)}
	if dir == "." {
		f.hint = max(naming.None, min(naming.Of(a.rootName), naming.Strong))
	} else if parent := a.folder(path.Dir(dir)); parent.path != "." || f.hint == naming.Weak {
		own := f.hint
		f.hint = naming.Inherit(own, parent.hint)
		f.inherits = f.hint > own
		// Such a folder beside a record, or with its number, holds that record's attachments.
		f.inRecord = f.inherits && record.NameOf(dir).End > 0 && record.NameOf(dir).End < len(path.Base(dir))
	}
	if f.named != "" {
		f.hint = naming.Exact
	}
	a.folders[dir] = f
	return f
}

// enclose puts a folder in the log above it, or makes it one.
func (a *arranger) enclose(dir *folder) {
	parent := a.folders[path.Dir(dir.path)]
	switch {
	case dir.named != "":
		dir.log, dir.whole = dir.named, true
	case dir.path == "." && dir.hasRecords:
		dir.log = "."
	case dir.path == "." || dir.draftsFolder:
	case parent.path == "." && parent.whole && dir.hasRecords && (dir.hint < naming.Strong || dir.inherits),
		parent.path != "." && parent.whole && parent.log != "" && (dir.hint < naming.Strong || dir.inherits || parent.hint >= naming.Strong):
		dir.log, dir.whole = parent.log, true
	case dir.hasRecords:
		dir.log = dir.path
	}
}

// companions are folders that share a log with a sibling named for decisions.
var companions = []string{"questions", "open-questions", "rejected"}

// joinCompanions makes one log of sibling folders such as decisions/, questions/ and rejected/.
func (a *arranger) joinCompanions(folders []*folder) {
	for _, companion := range folders {
		if companion.log != companion.path || !slices.Contains(companions, path.Base(companion.path)) {
			continue
		}
		parent := a.folders[path.Dir(companion.path)]
		for _, dir := range folders {
			name := path.Base(dir.log)
			if dir.log != "" && dir.named == "" && path.Dir(dir.log) == parent.path && (name == "decisions" || slices.Contains(companions, name)) {
				dir.log = parent.path
			}
		}
		if parent.hint > naming.None || parent.log != "" {
			parent.log, parent.whole = parent.path, parent.whole || parent.hint > naming.None
		}
	}
}

// assign gives the folder's files their log.
func (dir *folder) assign() {
	var members []*File
	for _, f := range dir.files {
		if f.Log == "" && dir.log != "" && (dir.whole || f.hasRecords()) {
			members = append(members, f)
		}
	}
	// A page that configuration names is one more record of the log that it lies in.
	for _, f := range dir.files {
		if f.named && f.isPage() && dir.whole && (dir.log != dir.path || slices.ContainsFunc(members, (*File).hasRecords)) {
			f.Log = cmp.Or(dir.log, f.Log)
		}
	}
	loneFile := dir.log == dir.path && !dir.whole && len(members) == 1 && !members[0].Groups[0].Form.OwnsFile()
	for _, f := range members {
		if f.Log = dir.log; loneFile && f.hasRecords() {
			f.Log = f.Path
		}
	}
}

func (f *File) hasRecords() bool {
	return slices.ContainsFunc(f.Series, func(s Series) bool { return s.Prefix != "" })
}
