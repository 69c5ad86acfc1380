package server

import (
	"context"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"declog/analysis"
	"declog/index"
	"declog/index/git"
	"declog/index/watch"
)

// A folder is one workspace, with the goroutines that keep its index and its diagnostics current.
type folder struct {
	server    *server
	options   index.Options
	scopes    []string // the editor's folders inside the root; nil if it is here only for open files
	workspace *index.Workspace
	early     *index.Glimpse // stands in for it during a slow first scan
	ctx       context.Context
	stop      context.CancelFunc

	ready         chan struct{} // closed after the first scan
	cited         chan struct{} // closed once source files are read too
	slow          chan struct{} // closed if that scan is not worth waiting for
	finished      chan struct{} // closed once its diagnostics are withdrawn
	recheck       chan struct{}
	reread        chan struct{}
	watcher       atomic.Pointer[watch.Watcher]
	lastEdit      atomic.Int64 // when a buffer last changed, in Unix nanoseconds
	readingSlowly atomic.Bool  // a large file is being read from disk
	history       atomic.Pointer[git.Repo]

	mu       sync.Mutex
	open     map[string]*document
	steps    map[string]chan struct{} // the last change to each buffer that is not yet in the index
	touched  map[string]bool          // buffers whose version is not yet published
	events   map[string]bool
	readDisk chan struct{} // closed once the events so far are in the index
	readSoon chan struct{} // closed with readDisk, or as soon as that turns out to be slow
	shown    map[string]shown
	counts   tally // the sum of shown
	settled  bool  // shown covers every change so far
}

// newFolder starts a folder. It publishes nothing until those it may replace have withdrawn
// their diagnostics. s.mu must be held.
func (s *server) newFolder(options index.Options, scopes []string) *folder {
	f := &folder{
		server: s, scopes: scopes,
		ready: make(chan struct{}), cited: make(chan struct{}), slow: make(chan struct{}), finished: make(chan struct{}),
		recheck: make(chan struct{}, 1), reread: make(chan struct{}, 1),
		open: map[string]*document{}, steps: map[string]chan struct{}{}, touched: map[string]bool{}, shown: map[string]shown{},
	}
	f.ctx, f.stop = context.WithCancel(s.ctx)
	options.Rules = analysis.RuleNames()
	options.Visit = func(dir string) {
		if w := f.watcher.Load(); w != nil {
			w.Add(dir)
		}
	}
	f.options, f.workspace, f.early = options, index.New(options), index.NewGlimpse(options)
	if !s.clientWatches || !slices.Contains(scopes, ".") { // a client watches only its own folders
		f.watchDisk()
	}
	go f.followDisk()
	go f.diagnose(slices.Clone(s.retired))
	return f
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// guarded keeps a panic in background work from ending the server.
func guarded(what string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error(what+" failed", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	work()
}

func (f *folder) env() analysis.Env {
	repo := f.history.Load()
	env := analysis.Env{Today: analysis.Day(time.Now()), Owner: repo.User}
	if repo != nil {
		env.History = repo
	}
	return env
}

// holds reports whether a path is in one of the editor's folders.
func (f *folder) holds(file string) bool {
	return slices.ContainsFunc(f.scopes, func(scope string) bool { return scope == "." || strings.HasPrefix(file, scope+"/") })
}

// serves reports whether a command on the workspace covers a path.
func (f *folder) serves(file string) bool { return f.scopes == nil || f.holds(file) }

// servesLog reports whether the editor's folders hold a log, or one of them is inside it.
func (f *folder) servesLog(log *index.Log) bool {
	insideLog := func(scope string) bool { return strings.HasPrefix(scope, log.Path+"/") }
	return log.Path == "." || f.serves(log.Path+"/") || slices.ContainsFunc(f.scopes, insideLog)
}

func (f *folder) logs(s index.Snapshot) []*index.Log {
	return slices.DeleteFunc(slices.Clone(s.Logs()), func(log *index.Log) bool { return !f.servesLog(log) })
}
