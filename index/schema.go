package index

import (
	"errors"
	"io/fs"
	"slices"

	"declog/index/internal/files"
	"declog/index/schema"
)

// ConfinedText is Text for a path that the workspace itself gave, which no link may lead out of the root.
func (s Snapshot) ConfinedText(file string) (string, error) {
	s.Watch(file)
	if _, err := s.state.options.Source.Stat(file, files.FollowInside); err != nil && !errors.Is(err, fs.ErrNotExist) && !s.IsOpen(file) {
		s.note(aboutDisk, "", "", 0)
		return "", err
	}
	return s.Text(file)
}

// A wikiName is a document's name and the wiki that it holds in.
type wikiName struct {
	wiki string
	schema.Name
}

// nameInWiki returns the name of a wiki's document, or nil if the file is none or has no id.
func (s *state) nameInWiki(file, text string) *wikiName {
	if len(s.wikis) == 0 {
		return nil
	}
	wiki, t := schema.Place(file)
	if t == "" || !slices.Contains(s.wikis, wiki) {
		return nil
	}
	if name := schema.ParseDocument(file, text).Name; name.ID != "" {
		return &wikiName{wiki, name}
	}
	return nil
}

// WikiDocuments returns the documents of a wiki that have a name, by path.
func (s Snapshot) WikiDocuments(wiki string, name schema.Name) []*File {
	s.note(aboutWikiName, name.Project, name.ID, 0)
	return slices.SortedFunc(slices.Values(s.state.byContent.wikiNames[wikiName{wiki, name}]), byPath)
}
