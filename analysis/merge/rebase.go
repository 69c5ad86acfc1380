package merge

import (
	"cmp"
	"maps"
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
	if j.parted == nil || j.newOnMain == nil {
		return nil
	}
	if err := cmp.Or(j.work.reopen(), j.branch.reopen()); err != nil {
		return err
	}
	inWork, onMain, onBranch, renumbered := locator(j.work.now), locator(j.main.was), locator(j.branch.was), locator(j.branch.now)
	mended := map[*passage]bool{}
	for _, other := range j.newOnMain {
		from, pure := inWork(other), onMain(other).lines
		for _, own := range j.parted {
			if slices.Equal(from.lines, pure) || keyOf(own.Series) != keyOf(other.Series) {
				continue
			}
			to := inWork(own)
			meant, ok := asMeant(from.lines, pure, to.lines, onBranch(own).lines, renumbered(own).lines)
			if !ok {
				continue
			}
			if merged := (&merger{}).merge(pure, to.lines, meant); conflictLines(merged) != nil {
				j.d.Note("the rebase put lines of %q into %s %q; move them back", own.Title, other.Label, other.Title)
			} else {
				j.d.Note("the rebase had put lines of %q into %s %q, so they are moved back", own.Title, other.Label, other.Title)
				from.lines, to.lines, mended[from], mended[to] = pure, merged, true, true
			}
		}
	}
	// In one file, the later is replaced first.
	for _, p := range slices.SortedFunc(maps.Keys(mended), func(a, b *passage) int { return b.start - a.start }) {
		text, changed := j.work.texts[p.file]
		if !changed {
			text = j.d.Original(p.file)
		}
		form := formOf(text)
		j.work.set(p.file, form.text(slices.Replace(form.lines(text), p.start, p.end, p.lines...)))
	}
	return nil
}

// asMeant returns a record's lines with those that it has gained over pure renumbered. It fails unless it has gained
// some, and they are all lines that another record has as written and lacks now.
func asMeant(lines, pure, now, written, renumbered []string) (meant []string, ok bool) {
	if now == nil || len(written) != len(renumbered) {
		return nil, false
	}
	for _, line := range lines {
		if !slices.Contains(pure, line) {
			at := max(slices.Index(written, line), slices.Index(renumbered, line))
			if at < 0 || slices.Contains(now, renumbered[at]) && !isGap(line) {
				return nil, false
			}
			line, ok = renumbered[at], true
		}
		meant = append(meant, line)
	}
	return meant, ok
}

// A passage is the lines of a record, and which lines of its file they replace.
type passage struct {
	file       string
	start, end int
	lines      []string
}

// locator returns a function that finds a record by its title. The passage is empty unless exactly one has it.
func locator(s index.Snapshot) func(like *index.Record) *passage {
	titled, passages := map[identity][]*index.Record{}, map[identity]*passage{}
	for _, r := range s.Records() {
		titled[byTitle(r)] = append(titled[byTitle(r)], r)
	}
	return func(like *index.Record) *passage {
		id := byTitle(like)
		if passages[id] == nil {
			passages[id] = passageOf(s, titled[id])
		}
		return passages[id]
	}
}

func passageOf(s index.Snapshot, found []*index.Record) *passage {
	if len(found) != 1 {
		return &passage{}
	}
	reading, err := s.Read(found[0].File)
	if err != nil {
		return &passage{}
	}
	r, text := found[0], reading.Doc.Text
	span := r.Span
	if !r.Form.OwnsFile() {
		span = refactor.Extent(reading.Doc, r.Record)
	}
	start, lines := strings.Count(text[:span.Start], "\n"), formOf(text).lines(span.In(text))
	return &passage{r.File.Path, start, start + len(lines), lines}
}
