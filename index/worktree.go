package index

import (
	"path/filepath"

	"declog/index/internal/files"
)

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
