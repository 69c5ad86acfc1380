package index

import (
	"context"
	"maps"

	"declog/index/internal/files"
)

// A Repository tells a plan what version control knows of other branches. It waits for git, so no rule asks it.
type Repository interface {
	// Elsewhere returns the files under some paths that other branches have added, or that this one has lately
	// deleted. With lines set, it returns such lines instead. With an error, it returns what it has found.
	Elsewhere(paths []string, lines bool) ([]Trace, error)
	// Meant returns which of the records that share a number the author of a line meant, or nil.
	Meant(file, line string, rivals []*Record) *Record
	// Newcomer returns the one of two records that the main branch lacks or has only just got, or nil.
	Newcomer(a, b *Record) *Record
	// Merging calls read with the merge, rebase or cherry-pick that is under way or has just ended, if any.
	Merging(options Options, read func(Merge) error) error
}

// A Trace is a path or a line that the work tree lacks.
type Trace struct {
	Text   string
	Branch string // that added it, or "" if it was deleted
}

// A Merge is two lines of work that git joins.
type Merge struct {
	// Main and Branch are the sides, and Fork is the last commit that they share. Base is what git compares
	// them with: in a rebase, the parent of the commit being picked. All are nil if git names no sides.
	Main, Branch, Fork, Base *Workspace
	// Head is what a rebase has made of the commits before this one, and Auto what git made of this one before
	// anyone touched it. Each is nil if there is none.
	Head, Auto *Workspace
	// BranchIsOurs is set when the branch's lines come first between conflict markers.
	BranchIsOurs bool
	// Unmerged holds the files that git waits for, by path.
	Unmerged map[string]Unmerged
}

// Unmerged is a file that git could not merge.
type Unmerged struct {
	Base     string // the text that both sides changed
	OneSided bool   // the other side deleted or moved it
}

// Repository returns what answers for version control, or nil.
func (s Snapshot) Repository() Repository { return s.state.options.Repository }

// Merging is that of the snapshot's Repository. Without one, there is no merge.
func (s Snapshot) Merging(read func(Merge) error) error {
	if s.Repository() == nil {
		return read(Merge{})
	}
	return s.Repository().Merging(s.detached(), read)
}

// detached returns the options for another index of the same root, which nobody watches or types in.
func (s Snapshot) detached() Options {
	options := s.state.options
	options.Visit, options.live = nil, false
	return options
}

// A Move renames a file or a folder within its folder.
type Move struct{ From, To string }

// After indexes the workspace as it would be if some files had other texts, and were then moved.
func (s Snapshot) After(texts map[string]string, moves ...Move) (*Workspace, error) {
	options, all := s.detached(), map[string]string{}
	for file, b := range s.state.overlays {
		all[file] = b.text
	}
	maps.Copy(all, texts)
	options.Source = files.Edited{Source: options.Source, Texts: all}
	for _, m := range moves {
		options.Source = files.Moved{Source: options.Source, From: m.From, To: m.To}
	}
	return Open(context.Background(), options)
}

// HasSerial reports whether the record has a number that no other may share, as a date or a month is not.
func (r *Record) HasSerial() bool { return r.ID.Stem == "" && !isMonth(r.ID.Number) }
