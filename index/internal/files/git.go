package files

import (
	"path"
	"path/filepath"
	"strings"
)

// GitFolders returns the folder in which git keeps the state of a work tree, and the one that all the
// repository's work trees share. In a linked work tree or a submodule, .git is a file that leads there.
func GitFolders(from Source) (own, shared string) {
	const maxPath = 4 << 10
	link, _ := from.Read(".git", maxPath)
	own, linked := strings.CutPrefix(strings.TrimSpace(link), "gitdir: ")
	if !linked {
		return ".git", ".git"
	}
	shared, _ = from.Read(path.Join(own, "commondir"), maxPath)
	if shared = strings.TrimSpace(shared); filepath.IsAbs(shared) {
		return own, shared
	}
	return own, path.Join(own, shared)
}
