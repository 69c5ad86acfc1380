package merge

import (
	"context"
	"maps"
	"slices"
	"strings"

	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
)

// A seriesKey is what a series has in every commit.
type seriesKey struct{ dir, prefix string }

func keyOf(s *index.Series) seriesKey { return seriesKey{s.Dir, s.Prefix} }

// An identity is what two versions of a record have in common.
type identity struct {
	series seriesKey
	number int
	title  string
}

func exactly(r *index.Record) identity  { return identity{keyOf(r.Series), r.ID.Number, r.Title} }
func byTitle(r *index.Record) identity  { return identity{keyOf(r.Series), 0, r.Title} }
func byNumber(r *index.Record) identity { return identity{keyOf(r.Series), r.ID.Number, ""} }

// pair returns the version in to of each record in from, trying each way in turn on those that are left.
func pair(from, to []*index.Record, ways ...func(*index.Record) identity) map[*index.Record]*index.Record {
	pairs, paired := map[*index.Record]*index.Record{}, map[*index.Record]bool{}
	for _, identify := range ways {
		waiting := map[identity][]*index.Record{}
		for _, r := range to {
			if !paired[r] {
				waiting[identify(r)] = append(waiting[identify(r)], r)
			}
		}
		for _, r := range from {
			if found := waiting[identify(r)]; pairs[r] == nil && len(found) > 0 {
				pairs[r], paired[found[0]], waiting[identify(r)] = found[0], true, found[1:]
			}
		}
	}
	return pairs
}

// renumberSides gives each record the same number on both sides, and each number one record.
func (j *job) renumberSides() error {
	if j.main, j.branch, j.base = new(tree), new(tree), new(tree); j.Fork == nil {
		return nil
	}
	j.main, j.branch, j.base = newTree(j.Main.Snapshot()), newTree(j.Branch.Snapshot()), newTree(j.Base.Snapshot())
	numbers, err := j.chooseNumbers()
	if err != nil {
		return err
	}
	for old, r := range pair(j.base.was.Records(), j.branch.was.Records(), exactly, byTitle, byNumber) {
		if n, ok := numbers[r]; ok {
			numbers[old] = n
		}
	}
	maps.DeleteFunc(numbers, func(r *index.Record, n int) bool { return n == r.ID.Number })
	for i, side := range []*tree{j.main, j.branch, j.base} {
		if !slices.ContainsFunc(side.was.Records(), func(r *index.Record) bool { _, ok := numbers[r]; return ok }) {
			continue
		}
		[]*index.Workspace{j.Main, j.Branch, j.Base}[i].LoadCode(context.Background())
		note := func(string, ...any) {}
		if side == j.branch && j.taken != nil {
			note = j.d.Note
		}
		if err := side.renumber(numbers, false, note); err != nil {
			return err
		}
	}
	return nil
}

// chooseNumbers returns the number for each record of either side that is to have another.
func (j *job) chooseNumbers() (map[*index.Record]int, error) {
	fork, main, branch := j.Fork.Snapshot().Records(), j.main.was.Records(), j.branch.was.Records()
	numbers, shared := map[*index.Record]int{}, map[*index.Record]bool{}
	onMain, onBranch := pair(fork, main, exactly, byTitle, byNumber), pair(fork, branch, exactly, byTitle, byNumber)
	for _, r := range fork { // one side may have renumbered what the other has since cited
		m, b := onMain[r], onBranch[r]
		switch shared[m], shared[b] = true, true; {
		case m == nil || b == nil || m.ID.Number == b.ID.Number:
		case m.ID.Number == r.ID.Number && isFree(j.main.was, m, b.ID.Number):
			numbers[m] = b.ID.Number
		case isFree(j.branch.was, b, m.ID.Number):
			numbers[b] = m.ID.Number
		}
	}
	now, err := j.branchView()
	if err != nil {
		return nil, err
	}
	inWork, same, rivals := pair(branch, now.Records(), exactly, byTitle), pair(branch, main, exactly), map[identity]*index.Record{}
	for _, r := range main {
		if rivals[byNumber(r)] = r; !shared[r] {
			j.newOnMain = append(j.newOnMain, r)
		}
	}
	if j.Head != nil { // the branch's half of a conflict still has the old numbers
		for r, picked := range pair(branch, j.Head.Snapshot().Records(), exactly, byTitle) {
			if picked.ID != r.ID {
				inWork[r] = picked
			}
		}
	}
	given, free := map[seriesKey]int{}, map[seriesKey]func() int{}
	for r, current := range inWork {
		if current.ID != r.ID {
			given[keyOf(r.Series)] = max(given[keyOf(r.Series)], current.ID.Number)
		}
	}
	for _, r := range branch {
		rival, current := rivals[byNumber(r)], inWork[r]
		switch key := keyOf(r.Series); {
		case shared[r] || same[r] != nil || !r.HasSerial() || len(j.branch.was.Numbered(r.Series, r.ID)) > 1:
		case current == nil: // it was dropped, or is still to be picked
		case current.ID.Number != r.ID.Number: // by hand, or in an earlier run
			if isFree(j.branch.was, r, current.ID.Number) {
				numbers[r], j.parted = current.ID.Number, append(j.parted, r)
			}
		case rival != nil:
			if free[key] == nil {
				free[key] = refactor.FreeNumbers(now, current.Series, max(given[key], refactor.NextNumber(j.main.was, rival.Series)-1), j.d.Note)
			}
			numbers[r], j.taken = free[key](), append(j.taken, r)
			j.noteNumber(r, numbers[r])
		}
	}
	return numbers, nil
}

func isFree(s index.Snapshot, r *index.Record, n int) bool {
	return len(s.Numbered(r.Series, record.ID{Number: n})) == 0
}

// branchView returns the work tree with the branch's half of each conflict, since markers hide a file's records.
func (j *job) branchView() (index.Snapshot, error) {
	texts := map[string]string{}
	for _, f := range j.d.Files() {
		if j.Unmerged[f.Path].OneSided {
			texts[f.Path] = ""
		} else if f.Conflicts != nil {
			text := j.d.Original(f.Path)
			texts[f.Path] = strings.Join(readConflict(formOf(text).lines(text), j.BranchIsOurs).branch, "\n")
		}
	}
	w, err := j.d.After(texts)
	if err != nil {
		return index.Snapshot{}, err
	}
	return w.Snapshot(), nil
}

func (j *job) noteNumber(r *index.Record, n int) {
	j.d.Note("%s %q takes number %d, since the main branch has another %s", r.Label, r.Title, n, r.Label)
}
