package site

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/link"
	"declog/index/markdown"
	"declog/index/source"
)

// Fragments is the link.Dialect of a folder whose files are built into others, where their links must hold.
type Fragments struct {
	dir string
	// host is the folder of the file that they are built into, or "" if any page may take them in.
	host string
}

var (
	changelogFolders = []string{".changelog", ".changeset", ".changes", "changelog.d", "newsfragments"}
	includeFolders   = []string{"_includes", "includes", "_partials", "partials", "_snippets", "snippets"}
)

// FragmentsIn returns the dialects of those folders that hold fragments.
func FragmentsIn(dirs []string) (found link.Dialects) {
	for _, dir := range dirs {
		if name := path.Base(dir); slices.Contains(changelogFolders, name) {
			found = append(found, Fragments{dir, path.Dir(dir)})
		} else if slices.Contains(includeFolders, name) {
			found = append(found, Fragments{dir: dir})
		}
	}
	return found
}

// Publish notes that a fragment's anchors may be in the file that takes it in.
func (f Fragments) Publish(file string, _ *markdown.Document) link.Publication {
	if !source.Holds(f.dir, file) {
		return link.Publication{}
	}
	return link.Publication{Addresses: []string{file}, Includes: true}
}

// Read reads a relative link from the host's folder.
func (f Fragments) Read(from *link.Page, l *markdown.Link) *link.Reading {
	if len(from.In(f)) == 0 || l.Notation != markdown.URL || l.PathPart() == "" || strings.HasPrefix(l.Target, "/") {
		return nil
	}
	file, _ := markdown.Resolve(path.Join(f.host, "host"), l.PathPart())
	if f.host == "" {
		return &link.Reading{Paths: []string{file}, Open: true}
	}
	return &link.Reading{Paths: []string{file}, Source: file}
}

// Spell writes a path from the host's folder.
func (f Fragments) Spell(_, to *link.Page, like link.Example) string {
	return link.SpellPath(path.Join(f.host, "host"), to.Path, like.Link)
}
