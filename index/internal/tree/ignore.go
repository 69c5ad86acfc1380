package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"declog/index/internal/files"
	"declog/index/lazy"
	"declog/index/markdown"
)

// ignores is what git would ignore: the paths that its patterns match, less those that it tracks.
type ignores struct {
	patterns *gitignore.Matcher
	anyCase  bool // git's core.ignoreCase
	source   files.Source
	// tracked is sorted. It is nil until a walk begins or a pattern matches.
	tracked []string
}

// ignoreCase matches the line that git init writes on Windows and macOS.
var ignoreCase = lazy.Regexp(`(?im)^\s*\[core\][^\[]*^\s*ignorecase\s*(?:=\s*(?:true|yes|on|1)\s*)?$`)

func newIgnores(from files.Source) ignores {
	_, shared := files.GitFolders(from)
	settings, _ := from.Read(path.Join(shared, "config"), markdown.MaxSize)
	g := ignores{patterns: gitignore.New(""), source: from}
	g.anyCase = strings.Contains(strings.ToLower(settings), "ignorecase") && ignoreCase().MatchString(settings)
	g.add(path.Join(shared, "info/exclude"), "")
	return g
}

// add reads a file of patterns for the paths in a folder, which is "" for the root.
func (g *ignores) add(file, dir string) {
	if text, err := g.source.Read(file, markdown.MaxSize); err == nil {
		g.patterns.AddPatterns([]byte(g.fold(text)), g.fold(strings.TrimSuffix(dir, "/")))
	}
}

func (g *ignores) matches(file string) bool { return g.patterns.Match(g.fold(file)) }

func (g *ignores) fold(text string) string {
	if g.anyCase {
		return strings.ToLower(text)
	}
	return text
}

// load reads the tracked paths for a walk, and returns what frees them.
func (g *ignores) load() (free func()) {
	g.tracked = files.ReadTracked(g.source).Paths
	return func() { g.tracked = nil }
}

// Match reports whether a path is ignored. A folder's path ends in a slash.
func (g *ignores) Match(file string) bool {
	// Most paths are tracked, which is far quicker to tell than that no pattern matches.
	if _, isCommit := g.source.(files.Commit); isCommit || g.tracks(file) || !g.matches(file) {
		return false
	}
	if g.tracked == nil {
		g.tracked = files.ReadTracked(g.source).Paths
	}
	return !g.tracks(file)
}

func (g *ignores) tracks(file string) bool {
	i, found := slices.BinarySearch(g.tracked, file)
	return found || strings.HasSuffix(file, "/") && i < len(g.tracked) && strings.HasPrefix(g.tracked[i], file)
}

// Ignores reports whether git would ignore a file that does not exist.
func (t *Tree) Ignores(file string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.ignores.matches(file)
}

// IsIgnored reports whether git ignores a file that exists. Its folder may be one that no walk entered,
// so the ignore files above it are read afresh.
func (t *Tree) IsIgnored(file string) bool {
	fresh := New(t.source, t.config, nil, false)
	var read func(dir string)
	read = func(dir string) {
		if dir != "." {
			read(path.Dir(dir))
		}
		fresh.ignores.add(path.Join(dir, ".gitignore"), strings.TrimPrefix(dir+"/", "./"))
	}
	read(path.Dir(file))
	return fresh.ignores.Match(file)
}
