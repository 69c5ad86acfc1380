package index

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"declog/index/internal/files"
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
		// A page is sure to be read once it is named. What else a file holds takes a trial, and so is a doubt.
		o := Omission{Path: form.Place(f.Path), Why: f.layout.LeftOut}
		if form.OwnsFile() {
			if o.Log, o.Form = f.Path, form.String(); !f.layout.Repeats {
				o.Log = path.Dir(o.Path)
			}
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

// SkippedPages returns the team's markdown files that are not indexed, such as those under legacy/
// or those that the configuration excludes. It lists every folder again, so it is not for a rule.
func (s Snapshot) SkippedPages() []string { return s.state.tree.Skipped(record.IsMarkdown) }

// Symlinks is SkippedPages for the symbolic links.
func (s Snapshot) Symlinks() []string { return s.state.tree.Symlinks() }

// OutsideCheckout reports whether git tracks a file or a folder that is missing only because the checkout is sparse.
func (s Snapshot) OutsideCheckout(file string) bool {
	s.note(aboutDisk, "", "", 0)
	tree, ok := s.state.options.Source.(*files.WorkTree)
	return ok && tree.LeavesOut(file)
}

// PathsOutsideCheckout returns the files at any depth in a folder that OutsideCheckout holds for, sorted.
// With a sparse index, a folder that is missing as a whole stands for its files, and ends in a slash.
func (s Snapshot) PathsOutsideCheckout(dir string) []string {
	s.note(aboutDisk, "", "", 0)
	if tree, ok := s.state.options.Source.(*files.WorkTree); ok {
		return tree.LeftOut(dir)
	}
	return nil
}

// IsIgnored reports whether the workspace's ignore files hide a file in it that git does not track.
// It reads them again, so it is not for a rule.
func (s Snapshot) IsIgnored(file string) bool {
	return filepath.IsLocal(file) && s.state.tree.IsIgnored(file)
}

// TextLinks returns what follows a path from a root through the symbolic links that git has checked
// out as text. A path that leads nowhere inside the root stays as it is.
func TextLinks(root string) (follow func(file string) string) {
	tree := files.NewWorkTree(root)
	return func(file string) string {
		if target, err := tree.Resolve(file, files.Follow); err == nil && filepath.IsLocal(target) {
			return target
		}
		return file
	}
}

// rereadTracked takes in that git may have checked out other files.
func (s *state) rereadTracked() {
	if tree, ok := s.options.Source.(*files.WorkTree); ok {
		tree.Forget()
	}
}
