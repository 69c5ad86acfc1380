package record

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/source"
)

// A Name is what a file's name says of the record in it.
type Name struct {
	ID     ID
	Stem   string // the name without its extension
	Prefix string // as written
	// Stem[Start:End] is the number or the date.
	Start, End int
}

var datedName = lazy.Regexp(`^(?:19|20)\d\d[-_]?(?:0[1-9]|1[0-2])[-_]?[0-3]\d(?:\d{4}|\d{6})?\b|^20[1-3]\d-(?:0[1-9]|1[0-2])\b`)

// ParseName reads a file name, or a stem, such as "0001-slug.md" or "ADR-7".
func ParseName(base string) (Name, bool) {
	name := Name{Stem: Stem(base)}
	if w, ok := ReadID(name.Stem); ok {
		name.ID, name.Start, name.End = w.ID, w.Len-w.Digits, w.Len
		name.Prefix = name.Stem[:name.Start-len(w.Joint)]
		if w.Joint == "" && w.Digits < 3 && !IsUsualPrefix(w.ID.Prefix) && name.Stem[name.Start] != '0' { // "ec2", "oauth2"
			return Name{}, false
		}
	} else {
		name.ID.Number, name.End = readNumber(beforeCamelCase(name.Stem))
	}
	if name.End == 0 {
		name.Start = max(strings.IndexAny(name.Stem, "0123456789"), 0)
		name.Prefix = strings.TrimRight(name.Stem[:name.Start], "-_")
		if name.Start > 0 && !IsUsualPrefix(upperPrefix(name.Prefix)) {
			return Name{}, false
		}
	}
	if rest := name.Stem[name.Start:]; len(rest) >= 7 && (rest[0] == '1' || rest[0] == '2') {
		if date := datedName().FindString(strings.ReplaceAll(rest, "_", "-")); date != "" {
			name.ID, name.End = ID{Prefix: upperPrefix(name.Prefix), Stem: strings.ToLower(name.Stem)}, name.Start+len(date)
		}
	}
	return name, name.End > 0
}

// beforeCamelCase returns the "0001" of "0001UseQueues", and any other name as it is.
func beforeCamelCase(stem string) string {
	words := strings.TrimLeft(stem, "0123456789")
	if n := len(stem) - len(words); n >= 3 && stem[0] == '0' && len(words) > 2 && isUpper(words[0]) {
		return stem[:n]
	}
	return stem
}

// NameOf returns the name of the record that a file holds or would hold. One with no number or date is its stem.
func NameOf(file string) Name {
	base := path.Base(PlaceOf(file))
	if name, ok := ParseName(base); ok {
		return name
	}
	return plainName(Stem(base))
}

func plainName(stem string) Name { return Name{ID: ID{Stem: strings.ToLower(stem)}, Stem: stem} }

// IsDate reports whether the name starts with a date.
func (n Name) IsDate() bool { return n.ID.Stem != "" && n.End > 0 }

// IsNumber reports whether the name has a number, which may yet prove to be part of a word.
func (n Name) IsNumber() bool { return n.ID.Stem == "" }

// IsSureNumber reports whether the name's digits can only be a record's number, as those of "3-tier.md" need not be.
func (n Name) IsSureNumber() bool {
	return n.IsNumber() && (n.Stem[n.Start] == '0' && n.End-n.Start > 1 || isLongUsual(n.ID.Prefix))
}

// IsMarkdown reports whether a path has a markdown extension.
func IsMarkdown(path string) bool { return len(Stem(path)) < len(path) }

// Stem returns a file name without its markdown extension.
func Stem(name string) string { return naming.Stem(name) }

var (
	templateWords = []string{"template", "templates", "vorlage", "vorlagen", "plantilla", "modele", "modèle", "gabarit", "modelo", "modello", "sjabloon", "szablon", "шаблон", "模板", "テンプレート", "템플릿"}
	fillerWords   = []string{"adr", "madr", "rfc", "decision", "record", "de", "nnn", "nnnn", "xxx", "xxxx"}
)

// IsTemplateName reports whether a file or folder is named as a template. "0012-use-a-template.md" is not.
func IsTemplateName(base string) bool {
	lower := strings.ToLower(Stem(base))
	if mayHaveBlank(lower) && blankLeader().MatchString(lower) {
		return true
	}
	if rest := strings.TrimLeft(lower, "0-_"); strings.HasPrefix(lower, "00") && (rest == "example" || rest == "sample") {
		return true
	}
	if !slices.ContainsFunc(templateWords, func(w string) bool { return strings.Contains(lower, w) }) {
		return false
	}
	name, numbered := ParseName(lower)
	words := Words(lower[name.End:])
	others := slices.DeleteFunc(slices.Clone(words), func(w string) bool {
		return slices.Contains(templateWords, w) || slices.Contains(fillerWords, w)
	})
	switch {
	case len(others) == len(words):
		return false
	case !numbered:
		return slices.Contains(words, "template") || len(others) == 0
	}
	return len(others) == 0 && (len(words) == 1 || name.ID.Number == 0 && name.ID.Stem == "")
}

// A folder is what a folder's path says of the records in it.
type folder struct {
	dir      string
	hint     naming.Hint
	prefix   string
	template bool
	filed    bool // it is named for status
	status   Status
}

// folderOf returns the folder of a file. The last one is kept, as files are read folder by folder.
func (v *Vocabulary) folderOf(file string) *folder {
	dir, _ := path.Split(file)
	if last := v.lastFolder.Load(); last != nil && last.dir == dir {
		return last
	}
	parent := path.Dir(file)
	f := &folder{dir: dir, hint: naming.OfFolder(parent), prefix: folderPrefix(file), template: IsTemplateName(path.Base(parent)) || slices.Contains(siteParts, path.Base(parent))}
	f.status, f.filed = v.FolderStatus(parent)
	v.lastFolder.Store(f)
	return f
}

// FolderStatus returns the status that a folder is named for, such as "accepted", if it is.
func (v *Vocabulary) FolderStatus(dir string) (Status, bool) {
	name := path.Base(dir)
	words := strings.TrimLeft(name, "0123456789-_.")
	if words == "drafts" {
		words = "draft"
	}
	s := v.Status(words, source.Range(0, len(words)))
	ok := s.Meaning != "" && s.Span.Len() == len(words) && !s.Is(Topical)
	s.Span = source.Span{}
	return s, ok
}

// readFolder takes the folder that a record is filed in as evidence of its state.
func (p *parser) readFolder(r *Record) {
	in := p.in
	if place := r.Form.Place(p.path); place != p.path {
		in = p.folderOf(place)
	}
	if r.Filed = in.filed; r.Filed {
		r.offer(inFolder, in.status)
	}
}

// PrefixFromPath returns the prefix that the folders of a path suggest for records with bare numbers.
func PrefixFromPath(file string) string { return cmp.Or(folderPrefix(file), "ADR") }

// folderPrefix returns the prefix that the nearest folder is named for, or "".
func folderPrefix(file string) string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		switch name := strings.ToLower(path.Base(dir)); {
		case strings.Contains(name, "rfc") || name == "text" || strings.HasSuffix(name, "proposals") || name == "enhancements":
			return "RFC"
		case strings.Contains(name, "adr") || strings.Contains(name, "decision"):
			return "ADR"
		}
	}
	return ""
}

// siteParts are the folders of a site whose files are copied into pages.
var siteParts = []string{"archetypes", "_includes", "_partials", "_snippets"}
