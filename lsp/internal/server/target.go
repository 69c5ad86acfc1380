package server

import (
	"context"

	"go.lsp.dev/uri"

	"declog/index"
	"declog/lsp/internal/wire"
)

// A need is what a request needs of the index.
type need uint8

const (
	whole  need = iota
	nearby      // the file and those it links to may do, while the rest is being read
	cited       // source files too, since it lists references
	exact       // every buffer's latest text and every source file, since it edits them
)

// A target is the file that a request is about, as it stood when the request arrived.
type target struct {
	folder *folder
	path   string
	doc    *document // nil if it is not open
	waits  []chan struct{}
}

// aim pins a file for a request, so that later changes to it wait until release is called.
func (s *server) aim(u uri.URI, n need) (t target, release func()) {
	abs, ok := diskPath(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	t.doc, release = s.documents[abs], func() {}
	if t.doc != nil {
		t.folder = t.doc.folder
		t.doc.asked.Store(true)
		t.doc.readers.Add(1)
		release = t.doc.readers.Done
	} else if ok {
		t.folder = s.folderOf(abs)
	}
	if t.folder != nil {
		t.path, _ = relative(t.folder.options.Root, abs)
		t.waits = t.folder.pending(t.path, n == exact)
		if n == cited {
			t.waits = append(t.waits, t.folder.cited)
		}
	}
	return t, release
}

// read calls answer once the index is whole. It gives null for a file that is not indexed, and in a workspace with no log.
func (t target) read(ctx context.Context, answer func(*view, *index.File) (any, error)) (result any, err error) {
	if t.folder == nil {
		return nil, nil
	}
	if err := t.folder.await(ctx, append(t.waits, t.folder.ready)...); err != nil {
		return nil, err
	}
	t.folder.workspace.View(func(s index.Snapshot) {
		if f := s.File(t.path); f != nil && len(s.Logs()) > 0 {
			result, err = answer(t.folder.newView(s), f)
		}
	})
	return result, err
}

// glimpse calls answer on an open file and its neighbours, if the index is slow to become whole.
func (t target) glimpse(ctx context.Context, answer func(*view, *index.File) (any, error)) (any, error) {
	if t.doc == nil || t.folder == nil {
		return nil, nil
	}
	select {
	case <-t.folder.ready:
	case <-ctx.Done():
	case <-t.folder.slow:
	}
	if isClosed(t.folder.ready) || ctx.Err() != nil {
		return nil, nil
	}
	var result any
	var err error
	t.folder.early.View(t.path, t.doc.text, func(s index.Snapshot) {
		if f := s.File(t.path); f != nil {
			result, err = answer(t.folder.newView(s), f)
		}
	})
	return result, err
}

// inFile returns the answer to a request about one file.
func (s *server) inFile(u uri.URI, n need, answer func(*view, *index.File) (any, error)) wire.Answer {
	t, release := s.aim(u, n)
	return func(ctx context.Context) (any, error) {
		defer release()
		if n == nearby {
			if result, err := t.glimpse(ctx, answer); result != nil {
				return result, err
			}
		}
		return t.read(ctx, answer)
	}
}

// inFolders returns the answer to a request about every workspace. done gives the result once visit has seen them all.
func (s *server) inFolders(visit func(*view), done func() any) wire.Answer {
	folders := s.allFolders()
	waits := make([][]chan struct{}, len(folders))
	for i, f := range folders {
		waits[i] = append(f.pending("", false), f.ready)
	}
	return func(ctx context.Context) (any, error) {
		for i, f := range folders {
			if err := f.await(ctx, waits[i]...); err != nil {
				return nil, err
			}
			f.workspace.View(func(s index.Snapshot) { visit(f.newView(s)) })
		}
		return done(), nil
	}
}
