package git

import (
	"context"
	"fmt"
	"strconv"
	"time"
)

// Head returns the id of HEAD, or "" before the first commit. r may be nil.
func (r *Repo) Head(ctx context.Context) (string, error) {
	if r == nil {
		return "", errNoRepo
	}
	return r.commit(ctx, "HEAD")
}

// At returns the id of the commit that a ref names, or that this branch was at when a day ended. r may be nil.
func (r *Repo) At(ctx context.Context, when string) (string, error) {
	commit, err := r.moment(ctx, when, 1)
	if err == nil && commit == "" {
		err = r.lacks("this branch has no commit as early as "+when, "give a later day")
	}
	return commit, err
}

// moment returns the commit that a ref names, or the last one before the midnight that is some days after a day's start, or "".
func (r *Repo) moment(ctx context.Context, when string, daysLater int) (string, error) {
	if r == nil {
		return "", errNoRepo
	}
	if commit, err := r.commit(ctx, when); commit != "" || err != nil {
		return commit, err
	}
	day, err := time.ParseInLocation(time.DateOnly, when, time.Local)
	if err != nil {
		return "", r.lacks(fmt.Sprintf("git knows no commit %q", when), "check the name, fetch it, or give a day as YYYY-MM-DD")
	}
	last := max(day.AddDate(0, 0, daysLater).Unix()-1, 0)
	return r.query(ctx, "rev-list", "-1", "--first-parent", "--min-age="+strconv.FormatInt(last, 10), "--ignore-missing", "HEAD", "--")
}
