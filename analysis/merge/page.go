package merge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/refactor"
	"declog/index/record"
	"declog/index/source"
)

// A block is a record that shares its file, an entry of an index, or one line of anything else.
type block struct {
	lines []string
	kind  string // what it has in common with those that it is in order with; empty for a line
	id    record.ID
	title string // tells two with one id apart
}

// readPage cuts a file into blocks. It notes the records' fields in fs, unless that is nil.
func (j *job) readPage(file string, lines []string, fs fields) (blocks []block) {
	text := strings.Join(lines, "\n") + "\n"
	doc, page, _ := j.d.ParseAs(file, text) // one past a limit is empty, and is merged by line
	starts, mapper := map[int]block{}, source.NewMapper(text, source.Bytes)
	add := func(span source.Span, b block) {
		first, end := mapper.Position(span.Start).Line, mapper.Position(span.Trim(text).End).Line+1
		for end < len(lines) && continues(lines[end]) {
			end++
		}
		if end <= len(lines) && first < end {
			b.lines = lines[first:end]
			starts[first] = b
		}
	}
	for _, listing := range page.Listings {
		for _, e := range listing.Entries {
			b := block{kind: "entry", id: e.ID}
			if e.Link != nil {
				b.kind, b.title = "entry in "+path.Dir(record.PlaceOf(e.Link.File)), e.Link.Target
				if linked, ok := record.LinkedID(e.Link); ok {
					b.id = linked
				} else {
					b.id.Stem = e.Link.Target
				}
			}
			add(e.Lines, b)
		}
	}
	for i := range page.Records {
		r := &page.Records[i]
		if fs != nil {
			fs.learn(text, r)
		}
		if !r.Form.OwnsFile() {
			add(refactor.Extent(doc, r), block{kind: "record", id: r.ID, title: r.Title})
		}
	}
	for at := 0; at < len(lines); at += len(blocks[len(blocks)-1].lines) {
		b, ok := starts[at]
		if !ok {
			b.lines = lines[at : at+1]
		}
		blocks = append(blocks, b)
	}
	return blocks
}

// A key is a line that stands for a block. No text file has its first byte.
func isKey(line string) bool { return strings.HasPrefix(line, "\x00") }

func (b block) name() string { return fmt.Sprint("\x00", b.kind, b.id) }

// An outline is a file with a key in place of each record and entry.
type outline struct {
	lines  []string
	blocks map[string]block
}

// outlineOf knows a block that the base has by its id alone, so that it may get another title.
func outlineOf(blocks, base []block) outline {
	o, known := outline{blocks: map[string]block{}}, map[string]bool{}
	for _, b := range base {
		known[b.name()] = true
	}
	for _, b := range blocks {
		key := b.name()
		if b.kind == "" {
			o.lines = append(o.lines, b.lines[0])
			continue
		} else if !known[key] {
			key += b.title
		}
		for o.blocks[key].kind != "" { // a page may list a record twice
			key += "'"
		}
		o.lines, o.blocks[key] = append(o.lines, key), b
	}
	return o
}

// keepChanged puts back the lines of each block that this side changed and the other removed, so that they conflict.
func (o outline) keepChanged(base, other outline) (lines []string) {
	for _, line := range o.lines {
		if was := base.blocks[line].lines; was != nil && other.blocks[line].lines == nil && !slices.Equal(was, o.blocks[line].lines) {
			lines = append(lines, o.blocks[line].lines...)
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

// mergePage merges which records and entries a file has, and then each of them on its own.
func (j *job) mergePage(file string, c conflict, base, main, branch, fork []string) (out []string) {
	m := &merger{conflict: c, fields: fields{}}
	before := j.readPage(file, base, m.fields)
	was, ours, theirs := outlineOf(before, before), outlineOf(j.readPage(file, main, m.fields), before), outlineOf(j.readPage(file, branch, m.fields), before)
	if len(base)+len(ours.blocks) == 0 && !slices.Equal(main, branch) { // each side wrote a page of its own
		return m.mark(main, branch)
	}
	lines := m.merge(was.lines, ours.keepChanged(was, theirs), theirs.keepChanged(was, ours))
	blockOf := func(key string) block {
		if b, ok := ours.blocks[key]; ok {
			return b
		}
		return theirs.blocks[key]
	}
	sortNew(lines, blockOf, j.readPage(file, fork, nil))
	seen, settled := map[string]bool{}, conflictLines(lines) == nil
	for _, line := range lines {
		old, a, b := was.blocks[line].lines, ours.blocks[line].lines, theirs.blocks[line].lines
		switch {
		case !isKey(line):
			out = append(out, line)
		case seen[line] && settled: // both sides moved it
		case a == nil || b == nil || slices.Equal(a, b):
			out = append(out, blockOf(line).lines...)
		case old == nil:
			out = append(out, m.mark(a, b)...)
		default:
			out = append(out, m.merge(old, a, b)...)
		}
		seen[line] = true
	}
	return out
}

// sortNew puts each stretch of blocks that the fork lacks in the order of numbers that the file keeps, if it keeps one.
func sortNew(lines []string, blockOf func(key string) block, fork []block) {
	type run struct{ kind, prefix string }
	old, last, rises := map[string]bool{}, map[run]int{}, 0
	for _, b := range fork {
		if n, ok := last[run{b.kind, b.id.Prefix}]; ok {
			rises += cmp.Compare(b.id.Number, n)
		}
		old[b.name()], last[run{b.kind, b.id.Prefix}] = true, b.id.Number
	}
	if pairs := len(old) - len(last); 2*max(rises, -rises) < pairs {
		return
	}
	stretches := map[run][]int{} // of places in lines
	flush := func() {
		for _, places := range stretches {
			var keys []string
			for _, at := range places {
				keys = append(keys, lines[at])
			}
			slices.SortStableFunc(keys, func(a, b string) int { return (blockOf(a).id.Number - blockOf(b).id.Number) * cmp.Or(rises, 1) })
			for i, at := range places {
				lines[at] = keys[i]
			}
		}
		clear(stretches)
	}
	for at, line := range lines {
		if b := blockOf(line); b.kind != "" && !old[b.name()] {
			stretches[run{b.kind, b.id.Prefix}] = append(stretches[run{b.kind, b.id.Prefix}], at)
		} else if !isGap(line) {
			flush()
		}
	}
	flush()
}
