package review

import (
	"index/suffixarray"
	"maps"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

// A patch is how one file changed.
type patch struct {
	before, after side
	// isCosmetic is set if the texts differ, but in no line's gist. If they are the same, something else changed, such as the mode.
	isCosmetic bool
}

// A side is one version of a file.
type side struct {
	*source.Mapper
	// citations name the records as they are today. One that is gone is left out.
	citations []navigate.Reference
	// These have an entry for each line, without white space: all of it, its code, and what it says.
	lines, code, gists []string
	changed            map[int]bool // by line, from 0
}

func newPatch(then, now index.Snapshot, pairing *history.Pairing, file string) *patch {
	p := &patch{before: newSide(then, file, pairing.Record), after: newSide(now, file, func(r *index.Record) *index.Record { return r })}
	p.compare()
	return p
}

// compare marks the changed lines. After a hundred edits lcs calls all that lies between them one change,
// of which forgetMoves leaves only the lines that differ.
func (p *patch) compare() {
	for _, h := range lcs.DiffLines(p.before.lines, p.after.lines) {
		for line := h.Start; line < h.End; line++ {
			p.before.changed[line] = true
		}
		for line := h.ReplStart; line < h.ReplEnd; line++ {
			p.after.changed[line] = true
		}
	}
	forgetMoves(p)
	p.isCosmetic = len(p.before.changed)+len(p.after.changed) == 0 && p.before.Text() != p.after.Text()
}

// markup is where a link leads, emphasis, and the marks that open a comment's line.
var markup = lazy.Regexp("\\]\\([^()\\s]*\\)|//[/!]?|[#*_`\\[\\]]")

// formatting drops what a formatter adds as it breaks a line: "x => f(a)" becomes "x => {\n f(\n a,\n )\n}".
var formatting = strings.NewReplacer(",", "", "{", "", "}", "")

func newSide(s index.Snapshot, file string, today func(*index.Record) *index.Record) side {
	text, err := s.Text(file) // one that is not there has no lines
	f, prose := s.File(file), source.Comments(file, text)
	if record.IsMarkdown(file) {
		prose = []source.Span{source.Range(0, len(text))}
	} else if index.IsSource(file) {
		f = &index.File{Path: file, Source: true}
		f.Mentions = record.CodeMentions(file, text)
	}
	v := side{Mapper: source.NewMapper(text, source.Bytes), changed: map[int]bool{}}
	if f != nil && err == nil {
		for _, c := range navigate.ReferencesIn(s, f) {
			if c.Record = today(c.Record); c.Record != nil {
				v.citations = append(v.citations, c)
			}
		}
	}
	code, plain := []byte(text), []byte(text)
	for _, span := range prose {
		copy(code[span.Start:], blank(span.In(text)))
		copy(plain[span.Start:], markup().ReplaceAllStringFunc(span.In(text), blank))
	}
	v.lines, v.code, v.gists = bareLines(text), bareLines(string(code)), bareLines(withLabels(text, plain, v.citations))
	for i, gist := range v.gists {
		v.gists[i] = formatting.Replace(gist)
	}
	return v
}

// withLabels returns a text's plain copy with each citation spelled as its record's label.
// So "[D-7](a.md)" and "`D-9`" become the same, if D-7 was renumbered to D-9.
func withLabels(text string, plain []byte, citations []navigate.Reference) string {
	var out strings.Builder
	at := 0
	for _, c := range citations {
		if c.Span.Start >= at {
			out.Write(plain[at:c.Span.Start])
			out.WriteString(c.Record.Label + blank(c.Span.In(text)))
			at = len(text) - len(strings.TrimLeft(text[c.Span.End:], "/0123456789")) // ADR-0020/0021
		}
	}
	out.Write(plain[at:])
	return out.String()
}

// blank turns each byte into a space, but for line ends.
func blank(text string) string {
	spaces := []byte(text)
	for i, c := range spaces {
		if c != '\r' && c != '\n' {
			spaces[i] = ' '
		}
	}
	return string(spaces)
}

// bareLines returns the lines of a text without their white space.
func bareLines(text string) (lines []string) {
	for at := source.Start(text); at < len(text); at = source.NextLine(text, at) {
		lines = append(lines, strings.Join(strings.Fields(source.Line(text, at).In(text)), ""))
	}
	return lines
}

// forgetMoves takes as unchanged the lines whose gist was both removed and added:
// those that were only respelled, wrapped anew or moved within some files.
func forgetMoves(patches ...*patch) {
	var removed, added []byte
	for _, p := range patches {
		removed, added = append(removed, p.before.changes()...), append(added, p.after.changes()...)
	}
	wasRemoved, wasAdded := suffixarray.New(removed), suffixarray.New(added)
	for _, p := range patches {
		p.before.forget(wasAdded)
		p.after.forget(wasRemoved)
	}
}

// changes returns the gists of the changed lines, run together.
// It adds lines such as ");", since a diff may pair one that ends a changed statement with any other.
func (v side) changes() (all []byte) {
	for line, gist := range v.gists {
		if v.changed[line] || strings.Trim(gist, "()[];") == "" {
			all = append(all, gist...)
		}
	}
	return all
}

func (v side) forget(other *suffixarray.Index) {
	maps.DeleteFunc(v.changed, func(line int, _ bool) bool {
		return v.gists[line] == "" || other.Lookup([]byte(v.gists[line]), 1) != nil
	})
}

// isNearChange reports whether a line is within nearLines of a changed one.
func (v side) isNearChange(line int) bool {
	for n := line - nearLines; n <= line+nearLines; n++ {
		if v.changed[n] {
			return true
		}
	}
	return false
}

// headsChange reports whether a line is in a comment that stands right above a changed line of code.
func (v side) headsChange(line int) bool {
	for n := line; n <= line+nearLines && n < len(v.lines) && v.lines[n] != ""; n++ {
		if v.code[n] != "" {
			return v.changed[n]
		}
	}
	return false
}
