package merge

import (
	"slices"
	"strings"

	"declog/analysis/refactor"
	"declog/index"
)

// Once a rebase has renumbered a record, git no longer knows where the later commits' changes to it belong.
// It may put them in the record that kept the number, which has the old place and often the same lines.

// redo gives a conflict the sides' own versions of a file of the log, if nobody has touched what git made of them.
func (v versions) redo(c *conflict, form form, now []string) bool {
	if v.Auto == nil || v.parted == nil || !v.isLog(v.file) {
		return false
	}
	auto, _ := v.Auto.Snapshot().Text(v.file)
	head, err := v.Head.Snapshot().Text(v.file)
	isMains := slices.ContainsFunc(v.newOnMain, func(r *index.Record) bool { return r.Form.OwnsFile() && r.File.Path == v.file })
	switch {
	case err != nil || !slices.Equal(form.lines(auto), now):
		return false
	case v.base.lines != nil && v.branch.lines != nil:
		c.main, c.branch = form.lines(head), v.branch.lines
	case isMains && v.branch.lines == nil:
		c.main, c.branch = form.lines(head), form.lines(head)
	default:
		return false
	}
	return true
}

// returnStrays mends the commits that git picked without stopping. If one of main's new records has gained
// only lines that a renumbered record has on its branch and lacks here, they are that record's.
func (j *job) returnStrays() error {
	for _, own := range j.parted {
		for _, other := range j.newOnMain {
			if keyOf(own.Series) != keyOf(other.Series) {
				continue
			}
			if err := j.returnStray(own, other); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *job) returnStray(own, other *index.Record) error {
	for _, t := range []*tree{j.work, j.branch} {
		if err := t.reopen(); err != nil {
			return err
		}
	}
	from, to, pure := locate(j.work.now, other), locate(j.work.now, own), locate(j.main.was, other)
	written, renumbered := locate(j.branch.was, own), locate(j.branch.now, own)
	if from.lines == nil || to.lines == nil || len(written.lines) != len(renumbered.lines) {
		return nil
	}
	changed, strays := slices.Clone(from.lines), 0
	for i, line := range from.lines {
		if slices.Contains(pure.lines, line) {
			continue
		}
		at := max(slices.Index(written.lines, line), slices.Index(renumbered.lines, line))
		if at < 0 || slices.Contains(to.lines, renumbered.lines[at]) && !isGap(line) {
			return nil
		}
		changed[i], strays = renumbered.lines[at], strays+1
	}
	if strays == 0 {
		return nil
	}
	merged := (&merger{}).merge(pure.lines, to.lines, changed)
	if conflictLines(merged) != nil {
		j.d.Note("the rebase put lines of %q into %s %q; move them back", own.Title, other.Label, other.Title)
		return nil
	}
	j.d.Note("the rebase had put lines of %q into %s %q, so they are moved back", own.Title, other.Label, other.Title)
	if from.at < to.at { // in one file, the later is replaced first
		j.replace(to, merged)
		j.replace(from, pure.lines)
	} else {
		j.replace(from, pure.lines)
		j.replace(to, merged)
	}
	return nil
}

// A passage is the lines of a record, and where they start in its file.
type passage struct {
	file  string
	at    int
	lines []string
}

// locate finds a record by its title. The passage is empty unless exactly one has it.
func locate(s index.Snapshot, like *index.Record) passage {
	found := slices.DeleteFunc(s.Records(), func(r *index.Record) bool { return byTitle(r) != byTitle(like) })
	if len(found) != 1 {
		return passage{}
	}
	doc, err := s.Document(found[0].File)
	if err != nil {
		return passage{}
	}
	span := found[0].Span
	if !found[0].Form.OwnsFile() {
		span = refactor.Extent(doc, found[0].Record)
	}
	return passage{found[0].File.Path, strings.Count(doc.Text[:span.Start], "\n"), formOf(doc.Text).lines(span.In(doc.Text))}
}

func (j *job) replace(p passage, lines []string) {
	text, changed := j.work.texts[p.file]
	if !changed {
		text = j.d.Original(p.file)
	}
	form := formOf(text)
	j.work.set(p.file, form.text(slices.Replace(form.lines(text), p.at, p.at+len(p.lines), lines...)))
}
