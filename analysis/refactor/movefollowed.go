package refactor

import (
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

// IsFollowed reports whether the links are already written for some moves: making those would mend a link, and break none.
// That settles a link which works either way, as "../README.md" may from both adr and adr/old.
func IsFollowed(s index.Snapshot, moves map[string]string) (followed bool) {
	m := moving(moves)
	for _, f := range s.Files() {
		for i := range f.Links {
			switch m.effectOn(s, &f.Links[i]) {
			case breaks:
				return false
			case mends:
				followed = true
			}
		}
	}
	return followed
}

// An effect is what moving files does to a link that is left as it is.
type effect int

const (
	breaks effect = iota - 1
	keeps
	mends
)

func (m relocation) effectOn(s index.Snapshot, l *markdown.Link) effect {
	if !l.Local() || l.Notation != markdown.URL || l.PathPart() == "" {
		return keeps
	}
	before, after := fileNamed(s, l, l.From()), fileNamed(s, l, m.path(l.From()))
	origin := Moved(m.back, after) // where what will be there is now
	if origin == before && m.path(origin) == after {
		return keeps
	}
	worked, _ := s.Stat(before)
	switch works, _ := s.Stat(origin); {
	case worked == (works && m.path(origin) == after):
		return keeps
	case worked:
		return breaks
	}
	return mends
}

// fileNamed returns the file that a link would name if it stood in a page, going by paths alone.
// On a site, "b.html" and "../b/" in a.md both name b.md.
func fileNamed(s index.Snapshot, l *markdown.Link, page string) string {
	written := l.PathPart()
	if len(s.SitesOf(l.From())) > 0 && s.Lead(l).Routed && !record.IsMarkdown(written) {
		if strings.HasSuffix(written, "/") {
			page = record.Stem(page) + "/index.md"
		}
		written = strings.TrimSuffix(strings.TrimSuffix(written, "/"), ".html") + ".md"
	}
	file, _ := markdown.Resolve(page, written)
	return file
}
