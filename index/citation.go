package index

import (
	"path"

	"declog/index/record"
	"declog/index/source"
)

// Mentioned returns the records that a bare mention cites, as Lookup does. One that is in doubt cites none.
func (s Snapshot) Mentioned(from *File, m record.Mention) (found []*Record, home *Series) {
	found, home, doubt := s.Citation(from, m)
	if doubt != record.NoDoubt {
		return nil, nil
	}
	return found, home
}

// Citation returns the records that have a mention's id, and any doubt that it cites them. It is
// the one answer to which ids are citations, for references, rules and renumbering alike.
func (s Snapshot) Citation(from *File, m record.Mention) (found []*Record, home *Series, doubt record.Doubt) {
	found, home = s.Lookup(from, m.ID)
	switch {
	case home == nil || m.Loose && !s.Habits(home).Terse:
		return nil, nil, m.Doubt
	case m.Under != "" && !s.isFolderNear(from, m.Under):
		return found, home, record.OtherProject
	case m.Doubt != record.NoDoubt || from.Log != nil || len(found) == 0:
	case !from.Source && record.IsTestData(from.Path):
		return found, home, record.InTestData
	case sharedFolders(from, home) > sharedFolders(from, found[0].Series): // as in a package that has a log of its own
		return found, home, record.OtherLog
	}
	return found, home, m.Doubt
}

func sharedFolders(from *File, series *Series) (n int) {
	for dir := series.Dir; dir != "."; dir = path.Dir(dir) {
		if source.Holds(dir, from.Path) {
			n++
		}
	}
	return n
}

// isFolderNear reports whether a folder beside a file, or in a folder above it, has a name.
func (s Snapshot) isFolderNear(from *File, name string) bool {
	for dir := path.Dir(from.Path); ; dir = path.Dir(dir) {
		if _, isDir := s.Stat(path.Join(dir, name)); isDir || dir == "." {
			return isDir
		}
	}
}
