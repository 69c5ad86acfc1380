package wire

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
)

// inFlight is the requests whose response is not yet sent.
type inFlight struct {
	mu    sync.Mutex
	calls map[jsonrpc2.ID]*call
}

type call struct {
	cancel   context.CancelFunc
	answered <-chan struct{}
}

// add returns the context for a request, and keeps track of it until answered closes.
func (f *inFlight) add(ctx context.Context, id jsonrpc2.ID, answered <-chan struct{}) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	c := &call{cancel, answered}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.calls[id] = c
	go func() {
		<-answered
		cancel()
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.calls[id] == c { // the client may have used the id again
			delete(f.calls, id)
		}
	}()
	return ctx
}

func (f *inFlight) cancel(id jsonrpc2.ID) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if c := f.calls[id]; c != nil {
		c.cancel()
	}
}

const (
	timeToAnswer = 500 * time.Millisecond
	timeToCancel = 2 * time.Second
)

// drain gives the requests a moment to finish, and then cancels the rest.
func (f *inFlight) drain() {
	f.mu.Lock()
	calls := slices.Collect(maps.Values(f.calls))
	f.mu.Unlock()
	impatience := time.AfterFunc(timeToAnswer, func() {
		for _, c := range calls {
			c.cancel()
		}
	})
	defer impatience.Stop()
	timeout := time.After(timeToAnswer + timeToCancel)
	for _, c := range calls {
		select {
		case <-c.answered:
		case <-timeout:
			return
		}
	}
}
