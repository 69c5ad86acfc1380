package index

import (
	"slices"

	"declog/index/markdown"
)

// linkSamples is how many files show a log's way of linking.
const linkSamples = 20

// UsualLink returns a link that is written as a new one from a file to a series should be, or nil for a plain path.
// It goes by the links to records in that file, or else in the newest files of the series.
func (s Snapshot) UsualLink(from string, series *Series) *markdown.Link {
	onSite, inWiki := len(s.SitesOf(from)) > 0, s.UsesWikiLinks(from)
	if !onSite && !inWiki {
		return nil
	}
	type manner struct {
		notation markdown.Notation
		routed   bool
	}
	var usual []*markdown.Link
	byManner := map[manner][]*markdown.Link{}
	count := func(f *File) {
		for i := range f.Links {
			l := &f.Links[i]
			if !l.Local() || l.Image || l.PathPart() == "" || s.Target(l) == nil {
				continue
			}
			if m := (manner{l.Notation, s.Lead(l).Routed}); m.notation == markdown.WikiName && inWiki || m.notation != markdown.WikiName && (onSite || !m.routed) {
				if byManner[m] = append(byManner[m], l); len(byManner[m]) > len(usual) {
					usual = byManner[m]
				}
			}
		}
	}
	if f := s.File(from); f != nil {
		count(f)
	}
	if usual == nil {
		seen := map[*File]bool{}
		for _, r := range slices.Backward(s.Members(series)) {
			if !seen[r.File] && len(seen) < linkSamples {
				seen[r.File] = true
				count(r.File)
			}
		}
	}
	if usual == nil {
		return nil
	}
	// One with an anchor that only GitHub has shows where the log is read.
	return usual[max(slices.IndexFunc(usual, s.isForGitHub), 0)]
}
