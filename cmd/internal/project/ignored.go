package project

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/source"
)

// Ignored returns what tells whether a file, or the one that it is a symbolic link to, is kept out of the repository.
func (p *Project) Ignored(ctx context.Context) func(file string) bool {
	if p.Commit != "" {
		return func(string) bool { return false }
	}
	// Only git knows the user's own patterns. If it fails, those of the workspace still count.
	byGit := sync.OnceValue(func() []string {
		paths, _ := p.Git.Ignored(ctx)
		return paths
	})
	isIgnored := func(file string) bool {
		return edit.InGit(file) || p.Snapshot().IsIgnored(file) ||
			slices.ContainsFunc(byGit(), func(ignored string) bool { return source.Holds(strings.TrimSuffix(ignored, "/"), file) })
	}
	follow := index.TextLinks(p.Root)
	return func(file string) bool {
		exists, _ := p.Snapshot().Stat(file) // in this letter case, or no pattern might match
		target, err := locate(filepath.Join(p.Root, follow(file)))
		return !exists || err != nil || isIgnored(file) || isIgnored(p.rel(target))
	}
}
