// Package merge finishes a merge, rebase or cherry-pick of a log.
//
// Each side is first renumbered on its own, where no citation is in doubt (numbers.go, tree.go). The lines that
// this changes are carried over to the work tree (carry.go), so that what was resolved by hand stays. The two
// halves of each conflict are then merged again, by record and by field (page.go, field.go, diff3.go).
package merge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/source"
)

// An Outcome is what a merge leaves for the user.
type Outcome struct {
	// Conflicts say where a person must choose.
	Conflicts []string
	// Resolved holds the paths to give to `git add`.
	Resolved []string
	// Older holds the ids that two records shared before this merge.
	Older []string
}

// Finish returns the plan that finishes a merge, and fills in its outcome.
func Finish(out *Outcome) edit.Plan {
	return func(d *edit.Draft) error {
		_, err := finish(d, out)
		return err
	}
}

// Fix is Finish as the fix of a finding. If the merge has nothing to change, it runs another plan, which may be nil.
func Fix(otherwise edit.Plan) edit.Plan {
	return func(d *edit.Draft) error {
		var out Outcome
		changed, err := finish(d, &out)
		switch {
		case err != nil:
			return err
		case !changed && otherwise != nil:
			return otherwise(d)
		case !changed:
			return fmt.Errorf("what is left is for you to decide: %s", cmp.Or(strings.Join(out.Conflicts, "; "), "git knows of no merge here"))
		}
		for _, conflict := range out.Conflicts {
			d.Note("%s", conflict)
		}
		return nil
	}
}

// A job is one run of a merge.
type job struct {
	index.Merge
	d *edit.Draft
	// The sides and git's base, each with the numbers that the records are to have. They are empty if git names no sides.
	main, branch, base *tree
	// The records of the branch that give up their numbers in this run, and those that did in an earlier one.
	taken, parted []*index.Record
	newOnMain     []*index.Record

	work      *tree             // the result
	created   map[string]string // texts by path
	conflicts map[string][]string
}

func finish(d *edit.Draft, out *Outcome) (changed bool, err error) {
	j := &job{d: d, work: newTree(d.Snapshot), created: map[string]string{}, conflicts: map[string][]string{}}
	err = d.Merging(func(m index.Merge) error {
		j.Merge = m
		if err := j.renumberSides(); err != nil {
			return err
		}
		for _, file := range j.files() {
			j.mergeFile(file)
		}
		return j.returnStrays()
	})
	if err == nil && j.taken == nil && j.moves() == nil {
		err = j.partNamesakes(out)
	}
	if err != nil {
		return false, err
	}
	return j.write(out), nil
}

// files returns those of the work tree that may need a change.
func (j *job) files() []string {
	files := slices.Collect(maps.Keys(j.Unmerged))
	for _, f := range j.d.Files() {
		if f.Conflicts != nil && j.isLog(f.Path) {
			files = append(files, f.Path)
		}
	}
	for _, r := range j.newOnMain {
		if j.Auto != nil && j.parted != nil && j.exists(r.File.Path) {
			files = append(files, r.File.Path)
		}
	}
	for _, side := range []*tree{j.main, j.branch, j.base} {
		for _, file := range slices.Sorted(maps.Keys(side.texts)) {
			if now := side.path(file); j.exists(now) {
				files = append(files, now)
			} else if j.exists(file) {
				files = append(files, file)
			} else if side == j.branch {
				j.d.Note("%s has moved or is gone; look there for citations of what was renumbered", file)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

func (j *job) exists(file string) bool {
	exists, _ := j.d.Stat(file)
	return exists
}

// isLog reports whether a file holds or lists records, now or on either side.
func (j *job) isLog(file string) bool {
	return slices.ContainsFunc([]*tree{j.work, j.main, j.branch}, func(t *tree) bool {
		f := t.file(file)
		return f != nil && (f.Log != nil || len(f.Listings) > 0)
	})
}

func (j *job) mergeFile(file string) {
	unmerged, isUnmerged := j.Unmerged[file]
	if unmerged.OneSided {
		j.conflicts[file] = []string{file + ": one side deleted or moved it; keep it with `git add`, or drop it with `git rm`"}
		return
	}
	text, err := j.d.Snapshot.Text(file)
	if f := j.d.File(file); err != nil || strings.Contains(text, "\x00") || f != nil && f.Unreadable != "" && f.Conflicts == nil {
		j.conflicts[file] = []string{file + ": it cannot be read as text, so it is left as it is"}
		return
	}
	form := formOf(text)
	base, hasBase := unmerged.Base, isUnmerged
	if !hasBase {
		base, hasBase = j.base.original(file)
	}
	whole := form.lines(text)
	c := conflict{main: whole, branch: whole}
	if f := j.d.File(file); isUnmerged || f != nil && f.Conflicts != nil {
		c = readConflict(whole, j.BranchIsOurs)
	}
	v := j.versionsOf(file, form)
	redo := v.redo(&c, form, whole)
	if redo {
		base, hasBase = form.text(v.base.lines), true
	}
	main, branch := v.carry(c.main, v.main, v.branch, v.base), v.carry(c.branch, v.branch, v.main, v.base)
	merged, moved := v.carry(whole, v.main, v.branch, v.base), j.branch.path(file)
	switch before := v.carry(form.lines(base), v.base); {
	case c.marked && moved != file && j.main.file(file) != nil && j.main.path(file) == file && !j.exists(moved): // both sides named a file 0005.md
		merged, j.created[moved] = main, form.text(branch)
	case c.marked && !hasBase:
	case j.isLog(file) && (c.marked || redo || j.taken != nil):
		merged = j.mergePage(file, c, before, main, branch, v.fork)
	case j.isLog(file): // a later step of a rebase may have put D-6 after the D-5 that is now D-7
		v.noteShared(merged, branch, c)
		merged = j.mergePage(file, c, merged, merged, merged, v.fork)
	case c.marked && !slices.Equal(before, form.lines(base)): // an earlier step of a rebase renumbered a line that this one touches
		if lines := (&merger{conflict: c, code: true}).merge(before, main, branch); conflictLines(lines) == nil {
			merged = lines
		}
	default:
		v.noteShared(merged, branch, c)
	}
	v.noteUnknown(whole, merged)
	j.work.set(file, form.text(merged))
	for _, n := range conflictLines(merged) {
		if c.marked || isUnmerged || !slices.Contains(whole, merged[n-1]) {
			j.conflicts[file] = append(j.conflicts[file], fmt.Sprintf("%s:%d: both sides changed this; keep what belongs, and remove the markers", j.newPath(file), n))
		}
	}
}

// moves returns the renames that the work tree still needs.
func (j *job) moves() (moves []index.Move) {
	for _, pair := range [][2]*tree{{j.branch, j.main}, {j.main, j.branch}} {
		for _, m := range pair[0].moves {
			isShared := pair[1].has(m.From) && !slices.Contains(pair[1].moves, m)
			if j.exists(m.From) && !j.exists(m.To) && !isShared && !slices.Contains(moves, m) {
				moves = append(moves, m)
			}
		}
	}
	return append(moves, j.work.moves...)
}

func (j *job) newPath(file string) string { return follow(j.moves(), file) }

// partNamesakes renumbers the records that share a number although git names no sides, as after a squash or a cherry-pick.
func (j *job) partNamesakes(out *Outcome) error {
	repo := j.d.Repository()
	hasRivals := func(r *index.Record) bool { return len(j.work.now.Rivals(r)) > 0 }
	if repo == nil || len(j.work.texts) == 0 && !slices.ContainsFunc(j.work.now.Records(), hasRivals) {
		return nil
	}
	if err := j.work.reopen(); err != nil {
		return err
	}
	now, numbers, free := j.work.now, map[*index.Record]int{}, map[*index.Series]func() int{}
	for _, r := range now.Records() {
		twins := now.Numbered(r.Series, r.ID)
		if len(twins) != 2 || twins[0] != r || !hasRivals(r) {
			continue
		}
		newcomer := repo.Newcomer(twins[0], twins[1])
		if newcomer == nil {
			out.Older = append(out.Older, r.Label)
			continue
		}
		if free[r.Series] == nil {
			free[r.Series] = refactor.FreeNumbers(now, r.Series, 0, j.d.Note)
		}
		numbers[newcomer] = free[r.Series]()
		j.noteNumber(newcomer, numbers[newcomer])
	}
	if len(numbers) == 0 {
		return nil
	}
	return j.work.renumber(numbers, true, j.d.Note)
}

// write puts the result in the draft.
func (j *job) write(out *Outcome) (changed bool) {
	moves, paths := j.moves(), slices.Collect(maps.Keys(j.Unmerged))
	for file, text := range j.work.texts {
		j.d.Rewrite(file, text)
		paths = append(paths, file)
	}
	for file, text := range j.created {
		j.d.Create(file, text)
		paths = append(paths, file)
	}
	var unsettled []string
	for _, file := range slices.Sorted(maps.Keys(j.conflicts)) {
		out.Conflicts, unsettled = append(out.Conflicts, j.conflicts[file]...), append(unsettled, follow(moves, file))
	}
	for i, file := range paths {
		paths[i] = follow(moves, file)
	}
	for _, m := range moves {
		j.d.Rename(m.From, m.To)
		paths = append(paths, m.From, follow(moves, m.To))
	}
	out.Resolved = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(paths))), func(p string) bool {
		return slices.ContainsFunc(unsettled, func(file string) bool { return source.Holds(p, file) })
	})
	return len(j.work.texts)+len(j.created)+len(moves) > 0
}
