package index

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/internal/tree"
	"declog/index/record"
)

// An Omission is a file or folder that looks like a record or a log, and is not read as one.
type Omission struct {
	Path, Why string
	// Log and Form are what configuration would name to have it read. They are empty if nothing would.
	Log, Form string
}

// Omissions returns what was left out of the logs, by path.
func (s Snapshot) Omissions() (found []Omission) {
	for _, f := range s.Files() {
		if f.layout.LeftOut == "" || len(f.Records) > 0 {
			continue
		}
		form := record.Section
		if len(f.layout.Groups) > 0 {
			form = f.layout.Groups[0].Form
		}
		o := Omission{Path: form.Place(f.Path), Why: f.layout.LeftOut, Log: f.Path, Form: form.String()}
		if form.OwnsFile() && !f.layout.Repeats {
			o.Log = path.Dir(o.Path)
		}
		found = append(found, o)
	}
	for _, file := range s.WithExtension(".rst", ".adoc") {
		if naming.InLog(path.Dir(file)) && !naming.IsFrontPage(strings.TrimSuffix(file, path.Ext(file))) {
			found = append(found, Omission{Path: file, Why: "only markdown is read"})
		}
	}
	for _, dir := range s.state.dirs {
		for _, child := range s.subfolders(dir) {
			if s.state.tree.Skips(child, true) && !tree.IsForeign(path.Base(child)) {
				found = append(found, s.skippedLogs(child, 2)...)
			}
		}
	}
	slices.SortFunc(found, func(a, b Omission) int { return strings.Compare(a.Path, b.Path) })
	return found
}

// skippedLogs looks a few levels into a skipped folder for one that is named as a log.
func (s Snapshot) skippedLogs(dir string, depth int) (found []Omission) {
	if naming.InLog(dir) && slices.ContainsFunc(s.List(dir), record.IsMarkdown) {
		return []Omission{{dir, "it is in a folder that is skipped, ignored or excluded", dir, record.WholeFile.String()}}
	}
	for _, child := range s.subfolders(dir) {
		if depth > 0 {
			found = append(found, s.skippedLogs(child, depth-1)...)
		}
	}
	return found
}

func (s Snapshot) subfolders(dir string) (dirs []string) {
	for _, name := range s.List(dir) {
		if strings.HasSuffix(name, "/") {
			dirs = append(dirs, path.Join(dir, name))
		}
	}
	return dirs
}
