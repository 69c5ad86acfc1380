package index

import "declog/index/record"

// SkippedPages returns the team's markdown files that are not indexed, such as those under legacy/
// or those that the configuration excludes. It lists every folder again, so it is not for a rule.
func (s Snapshot) SkippedPages() []string { return s.state.tree.Skipped(record.IsMarkdown) }

// Symlinks is SkippedPages for the symbolic links.
func (s Snapshot) Symlinks() []string { return s.state.tree.Symlinks() }
