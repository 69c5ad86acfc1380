package git

import (
	"context"
	"errors"
	"os/user"
	"sync"
	"time"
)

// Facts are git's answers about HEAD. An answer never changes, and one that is not to be had is empty.
// They come from an Inquiry, which waits for git, or from a Follower, which never does.
type Facts struct {
	root   string
	answer func(question) any         // nil for no answer
	search func(file string) question // picks the search that tells who removed a file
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
	return r.run(ctx, "log", "-1", "--format=%B", "--ignore-missing", "HEAD", "--", string(file))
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
	asked    sync.Map // of func() any by question
	expected sync.Map // of removals by path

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
	}, func(file string) question {
		if search, ok := in.expected.Load(file); ok {
			return search.(question)
		}
		return searchAll(file)
	}}
	return in
}

// Err returns the first failure of git, after which an empty answer may not be the true one.
func (in *Inquiry) Err() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.err
}
