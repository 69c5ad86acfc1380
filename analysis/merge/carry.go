package merge

import (
	"slices"

	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// versions are what the sides have of one file.
type versions struct {
	*job
	file               string
	main, branch, base version
	fork               []string
}

// A version is one side's lines of a file, and what renumbering makes of them.
type version struct {
	lines, renumbered []string
	has               map[string]bool
	becomes           map[string]string // for the lines that change
}

func (j *job) versionsOf(file string, form form) versions {
	v := versions{job: j, file: file}
	if j.Fork != nil {
		text, _ := j.Fork.Snapshot().Text(file) // it may be new
		v.fork = form.lines(text)
	}
	atFork := setOf(v.fork)
	read := func(t *tree) version {
		text, _ := t.original(file)
		if now := t.path(file); now != file && j.exists(now) { // what has its old name is the other side's
			text = ""
		}
		side := version{lines: form.lines(text), becomes: map[string]string{}}
		side.has, side.renumbered = setOf(side.lines), side.lines
		if after, ok := t.texts[t.origin(file)]; ok && len(form.lines(after)) == len(side.lines) {
			side.renumbered = form.lines(after)
		}
		for i, line := range side.lines {
			if atFork[line] { // neither side wrote it
				side.renumbered[i] = line
			} else if side.renumbered[i] != line {
				side.becomes[line] = side.renumbered[i]
			}
		}
		return side
	}
	v.main, v.branch, v.base = read(j.main), read(j.branch), read(j.base)
	return v
}

// carry renumbers each line as the side that wrote it did. Where several could have, the first counts.
func (v versions) carry(lines []string, sides ...version) []string {
	out, claimed := slices.Clone(lines), make([]bool, len(lines))
	isShared := func(line string) bool { return v.main.has[line] && v.branch.has[line] }
	// Both sides may have written "// see D-32", and then its place tells whose it is.
	inDoubt := slices.ContainsFunc(lines, func(line string) bool {
		return isShared(line) && v.main.becomes[line]+v.branch.becomes[line] != ""
	})
	for _, side := range sides {
		var placed, done map[int]int
		if inDoubt {
			now := v.qualified(lines)
			placed, done = matches(now, v.qualified(side.lines)), matches(v.qualified(side.renumbered), now)
		}
		for i, line := range lines {
			at, isPlaced := placed[i]
			if _, isDone := done[at]; claimed[i] || !side.has[line] || isShared(line) && (!isPlaced || isDone && side.becomes[line] != "") {
				continue
			}
			if claimed[i] = true; side.becomes[line] != "" {
				out[i] = side.becomes[line]
			}
		}
	}
	return out
}

// qualified returns lines that equal no line of another record.
func (v versions) qualified(lines []string) (out []string) {
	if !v.isLog(v.file) {
		return lines
	}
	for _, b := range v.readPage(v.file, lines, nil) {
		for _, line := range b.lines {
			out = append(out, b.title+"\n"+line)
		}
	}
	return out
}

// noteShared lists the lines that both sides wrote in one place, each for a record of its own.
func (v versions) noteShared(merged, branch []string, c conflict) {
	for i := 0; !c.marked && i < len(merged); i++ {
		if merged[i] != branch[i] {
			v.d.Note("%s:%d: both sides wrote this line, each for its own record, so it is left for you to decide", v.newPath(v.file), i+1)
		}
	}
}

// noteUnknown lists the citations of a number that changes hands, on lines that neither side wrote.
func (v versions) noteUnknown(before, merged []string) {
	was, atFork := setOf(before), setOf(v.fork)
	for i, line := range merged {
		if !was[line] || (v.main.has[line] || v.branch.has[line]) && !atFork[line] {
			continue
		}
		for _, m := range record.FindMentions(line, source.Range(0, len(line))) {
			if slices.ContainsFunc(v.taken, func(r *index.Record) bool { return r.ID == m.ID }) {
				v.d.Note("%s:%d: %s could mean more than one record, so it is left for you to decide", v.newPath(v.file), i+1, m.Span.In(line))
			}
		}
	}
}

func setOf(lines []string) map[string]bool {
	set := make(map[string]bool, len(lines))
	for _, line := range lines {
		set[line] = true
	}
	return set
}
