package server

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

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
	ctx       context.Context
	stop      context.CancelFunc

	ready    chan struct{} // closed after the first scan
	slow     chan struct{} // closed if that scan is not worth waiting for
	finished chan struct{} // closed once its diagnostics are withdrawn
	recheck  chan struct{}
	reread   chan struct{}
	watcher  atomic.Pointer[watch.Watcher]
	history  atomic.Pointer[git.Repo]

	mu       sync.Mutex
	open     map[string]*document
	steps    map[string]chan struct{} // the last change to each buffer that is not yet in the index
	touched  map[string]bool          // buffers whose version is not yet published
	events   map[string]bool
	readDisk chan struct{} // closed once the events so far are in the index
	shown    map[string]shown
	settled  bool // shown covers every change so far
}

// newFolder starts a folder. It publishes nothing until those it replaces have withdrawn their diagnostics.
func (s *server) newFolder(options index.Options, scopes []string, replaces []*folder) *folder {
	f := &folder{
		server: s, scopes: scopes,
		ready: make(chan struct{}), slow: make(chan struct{}), finished: make(chan struct{}),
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
	f.options, f.workspace = options, index.New(options)
	if !s.client.sendsFileEvents() || !slices.Contains(scopes, ".") { // a client watches only its own folders
		f.watchDisk()
	}
	go f.followDisk()
	go f.diagnose(replaces)
	return f
}

func (f *folder) watchDisk() {
	if f.watcher.Load() == nil {
		f.watcher.Store(watch.Start(f.ctx, f.options.Root, f.changed))
	}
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

// succeed makes next, or nil, the buffer at a path, and runs step once earlier changes and requests are through.
func (f *folder) succeed(previous *document, file string, next *document, step func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.open[file] = next; next == nil {
		delete(f.open, file)
	}
	before, done := f.steps[file], make(chan struct{})
	f.steps[file], f.settled = done, false
	if previous != nil {
		previous.outdated.Store(true)
	}
	go func() {
		if before != nil {
			<-before
		}
		if previous != nil {
			previous.readers.Wait()
		}
		guarded("indexing "+file, step)
		f.mu.Lock()
		if f.touched[file] = true; f.steps[file] == done {
			delete(f.steps, file)
		}
		f.mu.Unlock()
		close(done)
		signal(f.recheck)
	}()
}

func (f *folder) openPaths() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Keys(f.open))
}

func (f *folder) document(file string) *document {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.open[file]
}

// slowParse is the size from which a buffer's parse holds up only the requests that need it.
const slowParse = 256 << 10

// pending returns what a request that arrives now must wait for. One that edits must see every buffer.
func (f *folder) pending(file string, edits bool) []chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	var waits []chan struct{}
	if f.readDisk != nil {
		waits = append(waits, f.readDisk)
	}
	for other, step := range f.steps {
		if doc := f.open[other]; edits || other == file || doc == nil || len(doc.text) < slowParse {
			waits = append(waits, step)
		}
	}
	return waits
}

func (f *folder) await(ctx context.Context, waits ...chan struct{}) error {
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

// changed queues paths that changed on disk. A burst of them is read as one batch.
func (f *folder) changed(paths ...string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, file := range paths {
		if strings.HasPrefix(file, ".git/") {
			continue
		}
		if f.events == nil {
			f.events, f.readDisk = map[string]bool{}, make(chan struct{})
		}
		f.events[file], f.settled = true, false
	}
	signal(f.reread)
}

func (f *folder) followDisk() {
	guarded("the first scan", f.scan)
	close(f.ready)
	signal(f.recheck)
	var head time.Time
	guarded("reading source files", func() { f.workspace.LoadCode(f.ctx) })
	signal(f.recheck)
	for {
		head = f.readHistory(head)
		select {
		case <-f.ctx.Done():
			return
		case <-f.reread:
		}
		f.mu.Lock()
		events, done := f.events, f.readDisk
		f.events = nil
		f.mu.Unlock()
		if events != nil {
			guarded("reading changed files", func() { _ = f.workspace.Refresh(f.ctx, slices.Collect(maps.Keys(events))) }) // it fails only by ending
			signal(f.recheck)
			close(done)
		}
	}
}

// readHistory has git asked afresh, in the background, if there was a commit or a checkout since last.
func (f *folder) readHistory(last time.Time) time.Time {
	repo := git.Open(f.options.Root)
	moved := time.Unix(1, 0)
	if info, err := os.Stat(filepath.Join(f.options.Root, ".git", "logs", "HEAD")); err == nil {
		moved = info.ModTime()
	}
	hasLog := false
	f.workspace.View(func(s index.Snapshot) { hasLog = len(s.Logs()) > 0 })
	if repo == nil || !hasLog || moved.Equal(last) {
		return last
	}
	go func() {
		repo.Fate("") // or the first dead link that is typed would wait for it
		f.history.Store(repo)
		signal(f.recheck)
	}()
	return moved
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

const (
	// A scan that is still far from done after this long is not waited for.
	patience     = 25 * time.Millisecond
	walkPatience = 100 * time.Millisecond
	fewFiles     = 100
)

func (f *folder) scan() {
	start, giveUp := time.Now(), sync.OnceFunc(func() { close(f.slow) })
	walking := time.AfterFunc(walkPatience, giveUp)
	defer walking.Stop()
	var percent atomic.Int64
	scanned := make(chan struct{})
	defer close(scanned)
	go f.showProgress(&percent, scanned)
	_ = f.workspace.Scan(f.ctx, func(done, total int) { // it fails only by ending
		if done == 1 {
			walking.Stop()
		}
		if percent.Store(int64(100 * done / total)); total > fewFiles && 2*done < total && time.Since(start) > patience {
			giveUp()
		}
	})
}

func (f *folder) showProgress(percent *atomic.Int64, scanned chan struct{}) {
	conn, token := f.server.conn, fmt.Sprintf("declog/%p", f)
	if !f.server.client.can("window", "workDoneProgress") || conn.Call(f.ctx, protocol.MethodWindowWorkDoneProgressCreate, object{"token": token}, nil) != nil {
		return
	}
	report := func(value object) { conn.Notify(protocol.MethodProgress, object{"token": token, "value": value}) }
	report(object{"kind": "begin", "title": "Indexing decisions", "message": path.Base(filepath.ToSlash(f.options.Root)), "percentage": 0})
	ticker := time.NewTicker(200 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-scanned:
			report(object{"kind": "end"})
			return
		case <-ticker.C:
			report(object{"kind": "report", "percentage": percent.Load()})
		}
	}
}
