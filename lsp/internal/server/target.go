package server

import (
	"context"
	"errors"

	"go.lsp.dev/uri"

	"declog/index"
	"declog/lsp/internal/wire"
)

// A need is how much of the index a request must wait for. Each includes those before it.
type need uint8

const (
	neighbours  need = iota // during a slow first scan, the file and those it links to may do
	allMarkdown             // the first scan
	withSources             // source files too, since they may cite records
	forEditing              // every change so far, however large the file
)

// A target is the file that a request is about, as it stood when the request arrived.
type target struct {
	folder *folder // nil if none serves it
	path   string
	doc    *document // nil if it is not open
	waits  []milestone
	// withNoLog has it read in a workspace with no log too, where the answer to a doubt may make one.
	withNoLog bool
}

// pin returns a request's target. Later versions of the file stay out of the index until release is called.
func (s *server) pin(u uri.URI, n need) (t target, release func()) {
	abs, ok := diskPath(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	t.doc, release = s.documents[abs], func() {}
	if t.doc != nil {
		t.folder = t.doc.folder
		t.doc.requested.Store(true)
		t.doc.requests.Add(1)
		release = t.doc.requests.Done
	} else if ok {
		t.folder = s.folderOf(abs)
	}
	if t.folder != nil {
		t.path, _ = relative(t.folder.options.Root, abs)
		t.waits = t.folder.pending(t.path, n)
	}
	return t, release
}

// catchUp is for a request that may create or move a file. See folder.catchUp.
func (t target) catchUp(ctx context.Context) error {
	if t.folder == nil {
		return nil
	}
	if err := t.folder.await(ctx, t.waits); err != nil {
		return err
	}
	return t.folder.catchUp(ctx)
}

// read waits for the index, and calls answer. It gives null for a file that is not indexed, and in a workspace with no log.
func (t target) read(ctx context.Context, answer func(*view, *index.File) (any, error)) (any, error) {
	if t.folder == nil {
		return nil, nil
	}
	if err := t.folder.await(ctx, t.waits); err != nil {
		return nil, err
	}
	return t.folder.inView(func(v *view) (any, error) {
		switch f := v.File(t.path); {
		case f == nil || len(v.Logs()) == 0 && !t.withNoLog:
			return nil, nil
		case t.doc.isStale(): // the request's positions are in another text than the index has
			return nil, errors.New(staleMessage(t.path))
		default:
			return answer(v, f)
		}
	})
}

// readEarly calls answer on the preview, if the file is open and the first scan is slow. Otherwise it gives null.
func (t target) readEarly(ctx context.Context, answer func(*view, *index.File) (any, error)) (result any, err error) {
	if t.doc == nil || t.folder == nil {
		return nil, nil
	}
	startup := t.folder.startup
	select {
	case <-startup.scanned:
	case <-startup.slow:
	case <-ctx.Done():
	}
	if startup.scanned.reached() || ctx.Err() != nil {
		return nil, nil
	}
	startup.preview.View(t.path, t.doc.text, func(s index.Snapshot) {
		if f := s.File(t.path); f != nil {
			result, err = answer(t.folder.newView(s), f)
		}
	})
	return result, err
}

// inFile returns the answer to a request about one file.
func (s *server) inFile(u uri.URI, n need, answer func(*view, *index.File) (any, error)) wire.Answer {
	t, release := s.pin(u, n)
	return func(ctx context.Context) (any, error) {
		defer release()
		switch n {
		case neighbours:
			if result, err := t.readEarly(ctx, answer); result != nil {
				return result, err
			}
		case forEditing:
			if err := t.catchUp(ctx); err != nil {
				return nil, err
			}
		}
		return t.read(ctx, answer)
	}
}

// inFolders returns the answer to a request about every workspace. done gives the result once visit has seen them all.
func (s *server) inFolders(visit func(*view), done func() any) wire.Answer {
	folders := s.allFolders()
	waits := make([][]milestone, len(folders))
	for i, f := range folders {
		waits[i] = f.pending("", allMarkdown)
	}
	return func(ctx context.Context) (any, error) {
		for i, f := range folders {
			if err := f.await(ctx, waits[i]); err != nil {
				return nil, err
			}
			f.workspace.View(func(s index.Snapshot) { visit(f.newView(s)) })
		}
		return done(), nil
	}
}
