package tree

import (
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"declog/index/internal/files"
)

// ignores is what git would ignore: the paths that its patterns match, less those that it tracks.
type ignores struct {
	*gitignore.Matcher
	source files.Source
	// tracked is sorted. It is nil until a pattern first matches, so most scans never read it.
	tracked []string
}

// Match reports whether a path is ignored. A folder's path ends in a slash.
func (g *ignores) Match(file string) bool {
	if _, isCommit := g.source.(files.Commit); isCommit || !g.Matcher.Match(file) {
		return false
	}
	if g.tracked == nil {
		g.tracked = trackedFiles(g.source)
	}
	i, isTracked := slices.BinarySearch(g.tracked, file)
	holdsTracked := strings.HasSuffix(file, "/") && i < len(g.tracked) && strings.HasPrefix(g.tracked[i], file)
	return !isTracked && !holdsTracked
}
