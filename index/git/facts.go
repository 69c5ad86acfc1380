package git

import (
	"context"
	"errors"
	"os/user"
	"path"
	"strings"
	"sync"
	"time"

	"declog/index/internal/files"
)

// Facts are git's answers about HEAD. An answer never changes, and one that is not to be had is empty.
// They come from an Inquiry, which waits for git, or from a Follower, which never does.
type Facts struct {
	root   string
	answer func(question) any // nil for no answer
}

// A question is a comparable value that can put itself to git. With an error, it returns what git said until then.
type question interface {
	ask(ctx context.Context, r *Repo) (any, error)
}

// LastMessage returns the message of the last commit that touched a path.
func (f *Facts) LastMessage(file string) string {
	message, _ := f.answer(lastMessage(file)).(string)
	return message
}

type lastMessage string

func (file lastMessage) ask(ctx context.Context, r *Repo) (any, error) {
	return r.Run(ctx, "log", "-1", "--format=%B", "--ignore-missing", "HEAD", "--", string(file))
}

// Fate reports whether a missing path once existed, and its name in the work tree if it was moved.
func (f *Facts) Fate(file string) (existed bool, movedTo string) {
	removedBy, _ := f.answer(removals{}).(map[string]string)
	for moves := 0; removedBy[file] != "" && moves < len(removedBy); moves++ {
		moved, _ := f.answer(renames(removedBy[file])).(map[string]string)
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

// removals asks for the last commit that deleted or renamed each path. To tell which it did,
// git must compare the files' contents, so that is asked only of the commits that matter.
type removals struct{}

func (removals) ask(ctx context.Context, r *Repo) (any, error) {
	removedBy, commit := map[string]string{}, ""
	out, err := r.Run(ctx, "log", "--max-count="+maxCommits, "--diff-filter=D", "--no-renames", "--name-status", "--no-ext-diff", "--no-textconv", "--format=%H", "-z", "--ignore-missing", "HEAD", "--")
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
	out, err := r.Run(ctx, "diff-tree", "-r", "--no-commit-id", "--diff-filter=R", "--find-renames", "--name-status", "--no-ext-diff", "--no-textconv", "-z", string(commit), "--")
	if err == nil {
		moved = map[string]string{}
		for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[3:] {
			moved[fields[1]] = fields[2]
		}
	}
	return moved, err
}

// User returns the name that git, or else the system, knows the user by. r may be nil.
func (r *Repo) User() string {
	if r == nil {
		r = &Repo{}
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if name, _ := r.query(ctx, "config", "user.name"); name != "" {
		return name
	}
	if account, err := user.Current(); err == nil {
		return account.Username
	}
	return ""
}

// patience is how long a user is kept waiting for an answer that only adds detail.
const patience = 10 * time.Second

var errSlow = errors.New("it took too long")

// within puts a question to git. The answer is nil if git was cut short, since what it said until then is a matter of chance.
func within(ctx context.Context, limit time.Duration, r *Repo, q question) (any, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errSlow)
	defer cancel()
	answer, err := q.ask(ctx, r)
	if err != nil && ctx.Err() != nil {
		return nil, err
	}
	return answer, err
}

// An Inquiry is the Facts of one run of a command. It asks git when an answer is first needed, and waits.
type Inquiry struct {
	Facts
	asked sync.Map // of func() any by question

	mu  sync.Mutex
	err error
}

// Inquire starts an inquiry that ends with ctx.
func (r *Repo) Inquire(ctx context.Context) *Inquiry {
	in := &Inquiry{}
	in.Facts = Facts{r.root, func(q question) any {
		once, _ := in.asked.LoadOrStore(q, sync.OnceValue(func() any {
			answer, err := within(ctx, patience, r, q)
			in.mu.Lock()
			defer in.mu.Unlock()
			if in.err == nil {
				in.err = err
			}
			return answer
		}))
		return once.(func() any)()
	}}
	return in
}

// Err returns the first failure of git, after which an empty answer may not be the true one.
func (in *Inquiry) Err() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.err
}

// LeavesOut reports whether a sparse checkout leaves out a file, or one in a folder.
func (f *Facts) LeavesOut(file string) bool {
	paths, _ := f.answer(leftOut{}).(map[string]bool)
	return paths[file]
}

// leftOut asks for the tracked files that git keeps off the disk, and their folders.
type leftOut struct{}

func (leftOut) ask(ctx context.Context, r *Repo) (any, error) {
	paths := map[string]bool{}
	if own, _ := files.GitFolders(files.Disk(r.root)); !files.Exists(files.Disk(r.root), own+"/info/sparse-checkout") {
		return paths, nil
	}
	out, err := r.Run(ctx, "ls-files", "-t", "-z")
	for entry := range strings.SplitSeq(out, "\x00") {
		for file, skipped := strings.CutPrefix(entry, "S "); skipped && file != "." && !paths[file]; file = path.Dir(file) {
			paths[file] = true
		}
	}
	return paths, err
}
