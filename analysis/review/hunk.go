package review

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A patch is how one file changed.
type patch struct {
	file          string
	before, after side
	hunks         []lcs.Diff // by line, from 0; none is of white space alone
}

// A side is one version of a file.
type side struct {
	text  string
	lines []string // without their white space
	*source.Mapper
}

func newSide(s index.Snapshot, file string) side {
	text, _ := s.Text(file) // one that is not there has no lines
	var lines []string
	for line := range strings.Lines(strings.TrimPrefix(text, source.BOM)) {
		lines = append(lines, strings.Join(strings.Fields(line), ""))
	}
	return side{text, lines, source.NewMapper(text, source.Bytes)}
}

func newPatch(then, now index.Snapshot, file string) *patch {
	p := &patch{file: file, before: newSide(then, file), after: newSide(now, file)}
	p.hunks = slices.DeleteFunc(diffLines(p.before.lines, p.after.lines), p.onlyRewraps)
	return p
}

// onlyRewraps reports whether a hunk only moves line breaks, as from "f(a, b)" to "f(a,\n b)".
func (p *patch) onlyRewraps(h lcs.Diff) bool {
	return strings.Join(p.before.lines[h.Start:h.End], "") == strings.Join(p.after.lines[h.ReplStart:h.ReplEnd], "")
}

// onlyReformats reports whether the texts differ in white space alone. If they are the same, something else changed, such as the mode.
func (p *patch) onlyReformats() bool {
	return len(p.hunks) == 0 && p.before.text != p.after.text
}

// distance returns how many lines part a line of the later version from the nearest change: 0 if it is changed itself.
func (p *patch) distance(line int) int {
	nearest := len(p.after.lines) + nearLines + 1
	i := sort.Search(len(p.hunks), func(i int) bool { return p.hunks[i].ReplEnd > line })
	for _, h := range p.hunks[max(i-1, 0):min(i+1, len(p.hunks))] {
		nearest = min(nearest, max(h.ReplStart-line, line-h.ReplEnd+1, 0))
	}
	return nearest
}

// A citation is a place in a changed file that cites a record.
type citation struct {
	record   *index.Record
	line     int // from 1, or 0 if it was removed
	distance int
}

// citations returns those of the later version, and those in the lines that were removed.
func (p *patch) citations(then, now index.Snapshot, pairing *history.Pairing) (found []citation) {
	if f := now.File(p.file); f != nil {
		for _, ref := range navigate.ReferencesIn(now, f) {
			line := p.after.Position(ref.Span.Start).Line
			found = append(found, citation{ref.Record, line + 1, p.distance(line)})
		}
	}
	old := &index.File{Path: p.file, Source: !record.IsMarkdown(p.file)}
	if old.Source {
		old.Mentions = record.CodeMentions(p.file, p.before.text)
	} else {
		old.Mentions = record.FindMentions(p.before.text, source.Range(0, len(p.before.text)))
	}
	for _, m := range old.Mentions {
		line := p.before.Position(m.Span.Start).Line
		if i := sort.Search(len(p.hunks), func(i int) bool { return p.hunks[i].End > line }); i < len(p.hunks) && p.hunks[i].Start <= line {
			cited, _ := then.Mentioned(old, m)
			for _, r := range cited {
				if today := pairing.Record(r); today != nil {
					found = append(found, citation{record: today})
				}
			}
		}
	}
	return found
}
