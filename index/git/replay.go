package git

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"declog/index"
	"declog/index/config"
	"declog/index/internal/files"
	"declog/index/internal/naming"
	"declog/index/record"
)

// A Replay is a walk through the commits that changed some logs. It keeps to first parents, so
// each state follows from the one before, and a merge brings all that its branch did.
type Replay struct {
	Repo    *Repo
	Options index.Options
	// Tip is the id of the last commit, or "" for HEAD.
	Tip string
	// Since is the ref after which to start, or the day on which, or "" for the first commit.
	Since    string
	Progress func(done, total int) // may be nil

	logs []string
	base string // the id that Since stands for
}

// Follow chooses the logs of a snapshot. Each is followed to the places that it had before.
func (r *Replay) Follow(s index.Snapshot) {
	for _, log := range s.Logs() {
		r.logs = append(r.logs, log.Path)
	}
}

// FollowKind chooses only the logs with records of one kind. Where one file of a log has them all,
// it chooses that, so that dating the questions spares a long file of decisions beside them.
func (r *Replay) FollowKind(s index.Snapshot, kind record.Kind) {
	holders := map[*index.Log][]*index.File{}
	for _, f := range s.Files() {
		if slices.ContainsFunc(f.Records, func(one *index.Record) bool { return one.Kind() == kind }) {
			holders[f.Log] = append(holders[f.Log], f)
		}
	}
	for _, log := range s.Logs() {
		if held := holders[log]; len(held) == 1 && len(held[0].Records) > 1 && held[0].Path != log.Path {
			// Away from the rest of its log, an early version might not be read as records.
			r.logs, r.Options.Logs = append(r.logs, held[0].Path), append(r.Options.Logs, held[0].Path)
		} else if held != nil {
			r.logs = append(r.logs, log.Path)
		}
	}
}

// A step is a commit of a replay.
type step struct {
	index.Revision
	parent string
	files  map[string]byte // git's status letter for each file that it changed, anywhere
	scope  *scope
}

// Run calls visit for each commit, oldest first. Before that, it visits the state that the
// first of them started from, if there is one, with a zero revision. A snapshot lasts for one call.
// If added is not nil, the commit only added those files, and the snapshot also has those that the next few add.
func (r Replay) Run(ctx context.Context, visit func(commit index.Revision, s index.Snapshot, added []string)) (err error) {
	if r.Tip == "" {
		r.Tip, err = r.Repo.Head(ctx)
	}
	if r.Since != "" && err == nil {
		r.base, err = r.Repo.moment(ctx, r.Since, 0)
	}
	if err != nil || r.Tip == "" || len(r.logs) == 0 {
		return err
	}
	objects, err := r.Repo.Objects(ctx)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(objects.Close(), err) }()
	steps, err := r.steps(ctx, objects)
	if err != nil {
		return err
	}
	start := step{parent: r.Tip, scope: &scope{paths: r.logs}}
	if len(steps) > 0 {
		start = steps[len(steps)-1]
	}
	at, err := objects.checkout(r.Options, cmp.Or(start.parent, start.ID), &view{scope: start.scope})
	if err != nil {
		return err
	}
	if start.parent != "" {
		visit(index.Revision{}, at.Snapshot(), nil)
	}
	slices.Reverse(steps)
	steps = slices.DeleteFunc(steps, func(s step) bool { return s.changed() == nil })
	for done := 0; done < len(steps); {
		records := 0
		for _, log := range at.Snapshot().Logs() {
			records += log.Size()
		}
		batch := nextBatch(steps[done:], records)
		if done += len(batch); r.Progress != nil {
			r.Progress(done, len(steps))
		}
		var changed []string
		for _, s := range batch {
			changed = append(changed, s.changed()...)
		}
		last := batch[len(batch)-1]
		at.view.scope = last.scope
		if err := at.Move(ctx, last.ID, changed); err != nil {
			return err
		}
		for _, s := range batch[:len(batch)-1] {
			visit(s.Revision, at.Snapshot(), s.changed())
		}
		visit(last.Revision, at.Snapshot(), nil)
	}
	return nil
}

// steps returns the commits to visit, newest first.
func (r Replay) steps(ctx context.Context, objects *Objects) (steps []step, err error) {
	within, from, shallow := &scope{paths: r.logs}, r.Tip, r.Repo.isShallow()
walk:
	for {
		found, err := r.log(ctx, from, within, shallow)
		if err != nil {
			return nil, err
		}
		for _, s := range found {
			origins, remain, err := r.origins(objects, s)
			if err != nil {
				return nil, err
			}
			if len(origins) == 0 {
				steps = append(steps, s)
				continue
			}
			within = &scope{paths: slices.Concat(within.paths, origins)}
			if s.scope = within; remain { // later commits may have changed what stayed behind
				steps, from = nil, r.Tip
			} else {
				steps, from = append(steps, s), s.parent
			}
			continue walk
		}
		return steps, nil
	}
}

// log returns the commits up to one that changed a scope, newest first.
func (r Replay) log(ctx context.Context, from string, within *scope, shallow bool) (steps []step, err error) {
	args := []string{
		"log", "--first-parent", "-m", "--full-diff", "--name-status", "--no-renames",
		"-z", "--format=#%H %P%x00%aI%x00%aN%x00%s", from,
	}
	if shallow { // the first commit of such a clone seems to add every file
		args = append(args, "--min-parents=1")
	}
	if r.base != "" {
		args = append(args, "^"+r.base)
	}
	out, err := r.Repo.run(ctx, slices.Concat(args, []string{"--", config.Name}, within.paths)...)
	for fields := strings.Split(out, "\x00"); len(fields) > 1; {
		field := strings.TrimSpace(fields[0])
		if header, ok := strings.CutPrefix(field, "#"); ok && len(fields) > 3 {
			ids := append(strings.Fields(header), "")
			date, _ := time.Parse(time.RFC3339, fields[1])
			steps = append(steps, step{index.Revision{ID: ids[0], Date: date, Author: fields[2], Subject: fields[3]}, ids[1], map[string]byte{}, within})
			fields = fields[4:]
		} else if field != "" && len(steps) > 0 {
			steps[len(steps)-1].files[fields[1]] = field[0]
			fields = fields[2:]
		} else {
			fields = fields[1:]
		}
	}
	return steps, err
}

// origins returns the logs outside its scope from which a commit may have brought records,
// and whether anything remains of them after it.
func (r Replay) origins(objects *Objects, s step) (logs []string, remain bool, err error) {
	var left []string
	near, adds := &scope{flat: true}, false
	for file, status := range s.files {
		switch {
		case !record.IsMarkdown(file):
		case s.scope.holds(file):
			adds = adds || status == 'A'
		case status == 'D' || status == 'M' && naming.InLog(file): // a split may leave an index behind
			left, near.paths = append(left, file), append(near.paths, path.Dir(file))
		}
	}
	if !adds || len(left) == 0 || s.parent == "" {
		return nil, false, nil
	}
	before, err := objects.checkout(r.Options, s.parent, &view{scope: near})
	if err != nil {
		return nil, false, err
	}
	after, err := objects.Tree(s.ID)
	if err != nil {
		return nil, false, err
	}
	for _, file := range left {
		if f := before.Snapshot().File(file); f != nil && len(f.Records) > 0 && !slices.Contains(logs, f.Log.Path) {
			logs, remain = append(logs, f.Log.Path), remain || files.Exists(after, f.Log.Path)
		}
	}
	return logs, remain, nil
}
