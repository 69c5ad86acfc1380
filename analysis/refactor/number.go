package refactor

import (
	"maps"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
)

// NextNumber returns the number after the highest that a series has used.
func NextNumber(s index.Snapshot, series *index.Series) int {
	highest := slices.Max(slices.AppendSeq(append(ForeignNumbers(s, series), 0), maps.Keys(unreadNumbers(s, series))))
	for _, r := range s.Members(series) {
		stated, _ := r.FieldNumber()
		highest = max(highest, r.ID.Number, stated)
	}
	return highest + 1
}

// ForeignNumbers returns the numbers of a series that records in reStructuredText or AsciiDoc hold.
func ForeignNumbers(s index.Snapshot, series *index.Series) (numbers []int) {
	for _, file := range s.WithExtension(".rst", ".adoc") {
		name, ok := record.ParseName(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		if ok && (name.Prefix == "" || name.ID.Prefix == series.Prefix) && strings.HasPrefix(file, strings.TrimPrefix(series.Dir+"/", "./")) {
			numbers = append(numbers, name.ID.Number)
		}
	}
	return numbers
}

var pageExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc"}

// unreadNumbers returns the numbers that are taken in a series' folders by files that are not indexed,
// such as symbolic links, what git ignores and what a sparse checkout leaves out, and the file that has each.
func unreadNumbers(s index.Snapshot, series *index.Series) map[int]string {
	dirs, ownFiles := map[string]bool{series.Dir: true}, shape.KeepsFiles(series.Kind())
	for _, r := range s.Members(series) {
		dirs[path.Dir(r.Form.Place(r.File.Path))], ownFiles = true, r.Form.OwnsFile()
	}
	holders := map[int]string{}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		names := s.List(dir)
		for _, file := range s.PathsOutsideCheckout(dir) { // a folder by its own name, as it may be a record
			name, _, _ := strings.Cut(strings.TrimPrefix(file, dir+"/"), "/")
			names = append(names, record.Stem(name)+".md")
		}
		for _, base := range names {
			file, extension := path.Join(dir, base), path.Ext(base)
			if s.File(file) != nil || !slices.Contains(pageExtensions, strings.ToLower(extension)) || record.IsTemplateName(base) {
				continue
			}
			if name, ok := record.ParseName(strings.TrimSuffix(base, extension)); ok && ownFiles && (name.Prefix == "" || name.ID.Prefix == series.Prefix) {
				holders[name.ID.Number] = file
			} else if page := s.Page(file); page != nil && !ownFiles {
				for _, h := range page.Headings {
					if w, ok := record.ReadID(h.Text); ok && w.ID.Prefix == series.Prefix {
						holders[w.ID.Number] = file
					}
				}
			}
		}
	}
	return holders
}
