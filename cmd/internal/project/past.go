package project

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"declog/analysis"
	"declog/analysis/history"
	"declog/analysis/query"
	"declog/index"
	"declog/index/git"
	"declog/index/record"
)

// OpenAt is Open for the commit that a ref or a day names. The caller must close the project.
func OpenAt(ctx context.Context, when string, paths ...string) (*Project, error) {
	isGone := func(typed string) bool {
		_, err := locate(typed)
		return err != nil
	}
	p, err := find(slices.DeleteFunc(slices.Clone(paths), isGone))
	if err != nil {
		return nil, err
	}
	for _, typed := range paths {
		if isGone(typed) {
			p.Paths, p.options.Named = append(p.Paths, p.Rel(typed)), append(p.options.Named, p.Rel(typed))
		}
	}
	if p.Commit, err = p.Git.At(ctx, when); err != nil {
		return nil, err
	}
	if p.objects, err = p.Git.Objects(ctx); err != nil {
		return nil, err
	}
	at, err := p.objects.Checkout(p.options, p.Commit)
	for i := 0; err == nil && i < len(p.Paths); i++ {
		if exists, _ := at.Snapshot().Stat(p.Paths[i]); !exists {
			err = fmt.Errorf("%s did not exist at %s", p.Paths[i], when)
		}
	}
	if err != nil {
		_ = p.Close()
		return nil, err
	}
	p.Workspace, p.inquiry = at.Workspace, p.Git.Inquire(ctx)
	p.askForDates()
	return p, nil
}

// Close ends the reading of a commit. It reports a file of it that could not be read.
func (p *Project) Close() error {
	if p.objects == nil {
		return nil
	}
	return p.objects.Close()
}

// Options returns how the project is indexed, for an index of another commit.
func (p *Project) Options() index.Options { return p.options }

// Timeline reads how the records changed since a ref or a day, or for "" since the first commit.
func (p *Project) Timeline(ctx context.Context, since string) (*history.Timeline, error) {
	return p.timeline(ctx, p.Snapshot(), since)
}

func (p *Project) timeline(ctx context.Context, now index.Snapshot, since string) (*history.Timeline, error) {
	replay := p.replay(since)
	replay.Follow(now)
	return reach(ctx, now, replay, history.Trace)
}

func (p *Project) replay(since string) git.Replay {
	return git.Replay{Repo: p.Git, Options: p.options, Tip: p.Commit, Since: since, Progress: p.Progress}
}

func reach(ctx context.Context, now index.Snapshot, replay git.Replay, trace func(context.Context, history.Past) (*history.Timeline, error)) (*history.Timeline, error) {
	t, err := trace(ctx, replay.Run)
	if err != nil {
		return nil, err
	}
	t.Reach(now)
	return t, nil
}

// Dates returns when a record was added and last changed, as far as git can say in good time. HistoryError has the cause if not.
func (p *Project) Dates(r *index.Record) history.Dates { return p.dates(p.dating, r) }

func (p *Project) dates(q *git.Question, r *index.Record) history.Dates {
	if p.inquiry == nil {
		return history.Dates{}
	}
	t, _ := p.inquiry.Answer(q).(*history.Timeline)
	return t.Dates(r)
}

// askForDates lets rules date a record by its commit. History is read when the first of them does.
func (p *Project) askForDates() {
	now := p.Snapshot() // taken here, because a rule may run while the workspace is locked
	p.dating = &git.Question{Ask: func(ctx context.Context) (any, error) { return p.timeline(ctx, now, "") }}
	var additions sync.Map // of *git.Question by kind
	p.Env.Added = func(r *index.Record) (day time.Time, ok bool) {
		q, _ := additions.LoadOrStore(r.Kind(), &git.Question{Ask: func(ctx context.Context) (any, error) {
			replay := p.replay("")
			replay.FollowKind(now, r.Kind())
			return reach(ctx, now, replay, history.TraceAdditions)
		}})
		added := p.dates(q.(*git.Question), r).Added
		if added.ID == "" {
			p.undated.Store(true)
		}
		return analysis.Day(added.Date), added.ID != ""
	}
}

// LackedDates reports whether a rule asked git for a record's date, and got none.
func (p *Project) LackedDates() bool { return p.undated.Load() }

// Events returns the changes since a ref or a day, newest first: those of the record that typed names, which may be gone, or of all for "".
func (p *Project) Events(ctx context.Context, typed, since string) ([]history.Event, error) {
	t, err := p.Timeline(ctx, since)
	if err != nil {
		return nil, err
	} else if typed == "" {
		return t.Events, nil
	}
	r, err := p.Find(typed)
	if err == nil {
		return t.Of(r), nil
	}
	id, isID := record.ParseID(typed)
	events := t.OfRemoved(func(r query.Record) bool {
		own, _ := record.ParseID(r.ID)
		return isID && own == id || strings.EqualFold(r.ID, typed) || r.Location.Path == typed
	})
	if events == nil {
		return nil, err
	}
	return events, nil
}
