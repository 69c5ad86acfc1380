package git

import "context"

// A Question is one of the caller's own, whose answer depends on HEAD. It is known again by its address.
type Question struct {
	Ask func(ctx context.Context) (any, error)
}

func (q *Question) ask(ctx context.Context, _ *Repo) (any, error) { return q.Ask(ctx) }

// Answer returns the answer to a question, or nil if there is none yet.
func (f *Facts) Answer(q *Question) any { return f.answer(q) }
