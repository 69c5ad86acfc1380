// Package git reads a repository's history through the git command.
package git

import (
	"os"
	"path/filepath"
)

// A Repo is a repository. It is safe for concurrent use.
type Repo struct {
	root string
}

// Open returns the repository at root, or nil if there is none.
func Open(root string) *Repo {
	if _, err := os.Lstat(filepath.Join(root, ".git")); err != nil {
		return nil
	}
	return &Repo{root: root}
}

// maxCommits bounds how far back Commits reads. The search for a missing file is bounded by time instead.
const maxCommits = "5000"
