package record

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/source"
)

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
		p.offer(r, inFolder, in.status)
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
