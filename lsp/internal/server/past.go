package server

import (
	"context"
	"slices"

	"go.lsp.dev/jsonrpc2"

	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/analysis/review"
	"declog/index"
	"declog/index/git"
	"declog/lsp/internal/wire"
)

// The commands in this file wait for git, so they hold the workspace still only once git has answered.

func (f *folder) report(markdown string) object {
	return object{"report": markdown, "root": f.uri(".")}
}

// changes returns those to the logs that are inside the scope, or that the scope is inside.
func (s scope) changes(all []history.Change) []history.Change {
	return slices.DeleteFunc(all, func(c history.Change) bool { return !s.meets(c.Record.Log) })
}

func (s *server) review(arg argument) wire.Answer {
	return s.inFolder(arg.URI, func(ctx context.Context, f *folder, in scope) (any, error) {
		options := review.Options{SpotChecks: review.DefaultSpotChecks, Since: review.DefaultSince(f.env().Today)}
		options.NoHistory = git.Open(f.options.Root).Before(ctx, f.pastOptions(), options.Since, func(then index.Snapshot) {
			f.workspace.View(func(now index.Snapshot) { options.Changes = in.changes(history.Pair(then, now).Changes()) })
		})
		return f.inView(func(v *view) (any, error) {
			report := review.Write(v.Snapshot, f.env(), v.Select(in.covers), options)
			if arg.WithRoot {
				return f.report(report), nil
			}
			return report, nil
		})
	})
}

func (s *server) recordHistory(arg argument) wire.Answer {
	return s.inFolder(arg.URI, func(ctx context.Context, f *folder, _ scope) (any, error) {
		if _, err := f.inView(func(v *view) (any, error) { return v.meant(arg) }); err != nil {
			return nil, err // without waiting for git
		}
		t, err := f.timeline(ctx)
		if err != nil {
			return nil, err
		}
		lacks := git.Open(f.options.Root).LacksHistory(ctx)
		return f.inView(func(v *view) (any, error) {
			r, err := v.meant(arg)
			if err != nil {
				return nil, err
			}
			result := f.report(review.History(r.Label+" "+r.Title, t.Of(r), lacks))
			result["record"] = v.record(r)
			return result, nil
		})
	})
}

// meant returns the record that a command names, or else the one that is cited or written at its position.
func (v *view) meant(arg argument) (*index.Record, error) {
	if arg.Record != "" {
		return navigate.Find(v.Snapshot, arg.Record)
	}
	abs, _ := diskPath(arg.URI)
	path, _ := relative(v.Root(), abs)
	if f := v.File(path); f != nil {
		offset := v.offset(f, arg.Position)
		if symbol, _ := navigate.At(v.Snapshot, f, offset); len(symbol.Records) > 0 {
			return symbol.Records[0], nil
		} else if r := f.RecordAt(offset); r != nil {
			return r, nil
		}
	}
	return nil, errNoRecord
}

// errNoRecord has data by which a client knows to offer a choice of records.
var errNoRecord = &jsonrpc2.Error{
	Code: wire.RequestFailed, Message: "put the cursor in a record, or on a reference to one, and try again", Data: []byte(`{"needs":"record"}`),
}

func (s *server) branchChanges(arg argument) wire.Answer {
	return s.inFolder(arg.URI, func(ctx context.Context, f *folder, in scope) (any, error) {
		repo := git.Open(f.options.Root)
		base := arg.Base
		if base == "" {
			base = repo.Base(ctx)
		}
		var branch review.Branch
		err := repo.Compare(ctx, f.pastOptions(), base, "", func(_ string, then index.Snapshot, changed []string) {
			changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !in.covers(file) })
			f.workspace.View(func(now index.Snapshot) {
				branch = review.NewBranch(base, then, now, changed)
				branch.Changes = in.changes(branch.Changes)
			})
		})
		return f.report(branch.Markdown()), err
	})
}
