package server

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"

	"declog/analysis"
	"declog/analysis/query"
	"declog/index"
	"declog/index/git"
	"declog/index/source"
	"declog/index/watch"
)

// A folder is one indexed tree: a repository, or a directory outside git. Changes flow one way:
//
//	the editor → buffers ─┐
//	the disk   → disk    ─┼→ workspace → diagnoser → published → the editor
//	git        → history ─┘
//
// Each part has its own file and its own lock. A request waits for the changes that
// came before it to reach the workspace (see pending), and then reads a snapshot.
type folder struct {
	server    *server
	options   index.Options
	scopes    []string // the editor's folders inside the root; nil if it is here only for open files
	workspace *index.Workspace
	ctx       context.Context
	stop      context.CancelFunc

	startup   startup
	buffers   buffers
	disk      diskQueue
	history   *git.Follower
	dating    git.Question // for the timeline
	published published
	searcher  query.Searcher

	recheck doorbell     // wakes the diagnoser
	changes atomic.Int64 // how many have been queued, from buffers and the disk
}

// newFolder starts a folder. It publishes nothing until those it may replace have withdrawn
// their diagnostics. s.mu must be held.
func (s *server) newFolder(options index.Options, scopes []string) *folder {
	f := &folder{server: s, scopes: scopes, recheck: newDoorbell()}
	f.ctx, f.stop = context.WithCancel(s.ctx)
	f.buffers.init()
	f.published.init()
	f.history = git.Follow(f.ctx, options.Root, f.recheck.ring)
	f.dating.Ask = func(ctx context.Context) (any, error) { return f.timeline(ctx) }
	f.disk.wake = newDoorbell()
	f.disk.watcher = watch.Start(f.ctx, options.Root, f.changedOnDisk)
	options.Rules, options.Visit = analysis.RuleNames(), f.disk.watcher.Add
	options.Repository = git.Branches(f.ctx, options.Root)
	f.options, f.workspace, f.startup = options, index.New(options), newStartup(options)
	go func() {
		excludes := watch.Git(options.Root).Excludes
		f.load()
		go f.followHistory(excludes)
		f.followDisk()
	}()
	go f.diagnose(slices.Clone(s.retired))
	return f
}

// pending returns what a request about a file, arriving now, must wait for.
func (f *folder) pending(file string, n need) []milestone {
	waits := append(f.buffers.pending(file, n == forEditing), f.startup.scanned)
	// A file that is not open may itself be the large one that is being read.
	waits = append(waits, f.disk.pending(n == forEditing || f.document(file) == nil)...)
	if n >= withSources {
		waits = append(waits, f.startup.sourcesRead)
	}
	return waits
}

func (f *folder) await(ctx context.Context, waits []milestone) error {
	for _, wait := range waits {
		select {
		case <-wait:
		case <-ctx.Done():
			return ctx.Err()
		case <-f.ctx.Done():
			return fmt.Errorf("the folder %s was closed: %w", f.options.Root, context.Canceled)
		}
	}
	return ctx.Err()
}

func (f *folder) abs(file string) string {
	return filepath.Join(f.options.Root, filepath.FromSlash(file))
}

// holds reports whether a path is in one of the editor's folders.
func (f *folder) holds(file string) bool { return anyHolds(f.scopes, file) }

func anyHolds(dirs []string, file string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return source.Holds(dir, file) })
}

// A scope is the folders, from the root, that a command covers.
type scope []string

// scope returns all of the editor's folders.
func (f *folder) scope() scope {
	if f.scopes == nil {
		return scope{"."}
	}
	return f.scopes
}

// scopeOf returns the innermost of the editor's folders that holds a path, or all of them if none does.
func (f *folder) scopeOf(file string) scope {
	holders := slices.DeleteFunc(slices.Clone(f.scopes), func(dir string) bool { return !source.Holds(dir, file) })
	if len(holders) == 0 {
		return f.scope()
	}
	return scope{slices.MaxFunc(holders, func(a, b string) int { return len(filepath.Join("/", a)) - len(filepath.Join("/", b)) })}
}

func (s scope) covers(file string) bool { return anyHolds(s, file) }

// meets reports whether a log is inside the scope, or the scope inside it.
func (s scope) meets(log string) bool {
	return s.covers(log) || slices.ContainsFunc(s, func(dir string) bool { return source.Holds(log, dir) })
}

func (s scope) logs(snapshot index.Snapshot) []*index.Log {
	return slices.DeleteFunc(slices.Clone(snapshot.Logs()), func(log *index.Log) bool { return !s.meets(log.Path) })
}
