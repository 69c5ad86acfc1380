package git

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"declog/index/internal/files"
)

// Fate reports whether a missing path once existed, and its name in the work tree if it was moved.
func (f *Facts) Fate(file string) (existed bool, movedTo string) {
	for seen := map[string]bool{"": true}; !seen[file]; {
		seen[file] = true
		commit := f.removedBy(file)
		if commit == "" {
			break
		}
		moved, _ := f.answer(renames(commit)).(map[string]string)
		if moved == nil { // git cannot tell a move from a deletion, or not yet
			return false, ""
		}
		existed, file = true, moved[file]
		if file != "" && files.Exists(files.Disk(f.root), file) {
			return true, file
		}
	}
	return existed, ""
}

func (f *Facts) removedBy(file string) string {
	commits, _ := f.answer(f.search(file)).(map[string]string)
	return commits[file]
}

// Noting returns facts that add to paths each one whose Fate they are asked, and know no fate.
func (in *Inquiry) Noting(paths *[]string) *Facts {
	return &Facts{root: in.root, answer: in.answer, search: func(file string) question {
		*paths = append(*paths, file)
		return noSearch{}
	}}
}

// Beyond these many paths, or bytes of them, a search of everything is the quicker.
const maxSought, maxSoughtBytes = 32, 16 << 10

// Expect has one narrow search tell the fates of some paths. It skips each merged branch that changed
// none of them, so they should include the files that refer to the missing ones.
func (in *Inquiry) Expect(paths []string) {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	within := slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return !fs.ValidPath(file) })
	if search := removals(strings.Join(within, "\x00")); len(within) <= maxSought && len(search) <= maxSoughtBytes {
		for _, file := range paths {
			in.expected.Store(file, search)
		}
	}
}

// searchAll finds a path's fate in the whole history.
func searchAll(string) question { return removals("") }

type noSearch struct{}

func (noSearch) ask(context.Context, *Repo) (any, error) { return nil, nil }

// removals asks for the last commit that deleted or renamed each path within some, which NULs part, or each
// of all. To tell which it did, git must compare the files' contents, so that is asked only of the commits that matter.
type removals string

func (within removals) ask(ctx context.Context, r *Repo) (any, error) {
	removedBy, commit := map[string]string{}, ""
	paths := strings.FieldsFunc(string(within), isNUL)
	// git log would do both, but on one processor, and it keeps each commit that it passes in memory.
	out, err := r.pipe(ctx,
		append([]string{"rev-list", "--ignore-missing", "HEAD", "--"}, paths...),
		append([]string{"diff-tree", "--stdin", "-r", "--diff-filter=D", "--no-renames", "--name-status", "-z", "--"}, paths...))
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[1:] {
		if field := strings.TrimSpace(fields[0]); field != "D" {
			commit = field
		} else if fields = fields[1:]; removedBy[fields[0]] == "" {
			removedBy[fields[0]] = commit
		}
	}
	return removedBy, err
}

// renames asks for the new name of each path that a commit, given by its id, renamed. The map is nil if git fails.
type renames string

func (commit renames) ask(ctx context.Context, r *Repo) (any, error) {
	var moved map[string]string
	out, err := r.run(ctx, "diff-tree", "-r", "--no-commit-id", "--diff-filter=R", "--find-renames", "--name-status", "-z", string(commit), "--")
	if err == nil {
		moved = map[string]string{}
		for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[3:] {
			moved[fields[1]] = fields[2]
		}
	}
	return moved, err
}
