package config

import (
	"path/filepath"
	"slices"
	"strings"

	"declog/index/source"
)

// A Boundary is what the Guardrails file says belongs in the wiki.
type Boundary struct {
	Wiki      string `key:"wiki_path"` // cleaned; it may be outside the root
	Allowlist []Glob `key:"repo_markdown_allowlist"`
	Sensitive []Glob `key:"sensitive_paths"`
}

// ParseBoundary reads the text of a Guardrails file, whose other keys belong to other tools.
func ParseBoundary(text string) (Boundary, []Problem) {
	var b Boundary
	var c Config
	c.decodeText(Guardrails, text, nil, &b, nil)
	if b.Wiki != "" && !strings.Contains(b.Wiki, "://") {
		b.Wiki = filepath.ToSlash(filepath.Clean(b.Wiki))
	}
	return b, c.Problems
}

// InWiki reports whether a path from the root is in the wiki.
func (b Boundary) InWiki(file string) bool {
	return b.Wiki != "" && source.Holds(b.Wiki, file)
}

// Allows reports whether a markdown file may live outside the wiki. With no allowlist, any may.
func (b Boundary) Allows(file string) bool {
	return b.Allowlist == nil || matchesAny(b.Allowlist, file)
}

// IsSensitive reports whether a file is in one of the sensitive paths.
func (b Boundary) IsSensitive(file string) bool { return matchesAny(b.Sensitive, file) }

func matchesAny(globs []Glob, file string) bool {
	return slices.ContainsFunc(globs, func(g Glob) bool { return g.Match(file) })
}
