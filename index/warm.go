package index

import (
	"declog/index/markdown"
	"declog/index/record"
)

const sample = `---
tags: [a]
---
# 2. Poll

Date: 2026-01-05 <!-- a -->

## Status

Accepted. Supersedes [ADR-1](0001-push.md).

## Decision

> We will poll.

- **Owner:** A
`

// Warm reads a small record, and so builds the tables and patterns that the first real one would wait for.
// A command can have that done on an idle processor while it looks for files.
func Warm() {
	const file = "decisions/0002-poll.md"
	vocabulary := record.NewVocabulary(record.Dialect{})
	doc, _ := markdown.Parse(file, sample)
	vocabulary.Parse(file, doc)
}
