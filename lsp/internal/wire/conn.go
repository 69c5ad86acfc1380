// Package wire is the part of LSP that any server needs: framing, the lifecycle, ordering,
// cancellation, and surviving a bad message or a panic.
package wire

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// ErrNoShutdown means that the client exited or vanished without asking the server to shut down.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

// The error codes that LSP adds to JSON-RPC's.
const (
	Cancelled       jsonrpc2.Code = -32800
	ContentModified jsonrpc2.Code = -32801
	RequestFailed   jsonrpc2.Code = -32803
)

type phase = int32

const (
	created phase = iota
	running
	shutDown
)

// An Answer finishes a request. It runs beside the messages that came after it.
type Answer func(context.Context) (any, error)

// A Conn is a connection to a client.
type Conn struct {
	rpc      jsonrpc2.Conn
	handlers map[string]func(params []byte) (Answer, error)
	phase    atomic.Int32
	ended    chan struct{}
	// End makes Run return, as when the client is gone.
	End func()

	cancels sync.Map // from request id to its context.CancelFunc
}

// New returns a connection that does nothing until it is run.
func New(in io.Reader, out io.Writer) *Conn {
	c := &Conn{handlers: map[string]func([]byte) (Answer, error){}, ended: make(chan struct{})}
	c.End = sync.OnceFunc(func() { close(c.ended) })
	c.rpc = jsonrpc2.NewConn(&stream{in: bufio.NewReaderSize(in, 64<<10), out: out, closed: c.End}, jsonrpc2.WithCodec(codec{}))
	OnNotification(c, protocol.MethodCancelRequest, c.cancel)
	return c
}

// OnRequest handles a request in two steps. begin runs in the order of arrival, so it must be quick.
func OnRequest[P any](c *Conn, method string, begin func(*P) Answer) {
	c.handlers[method] = func(raw []byte) (Answer, error) {
		params := new(P)
		if len(raw) > 0 {
			if err := protocol.Unmarshal(raw, params); err != nil {
				return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s: %v", method, err)
			}
		} else if method != protocol.MethodShutdown && method != protocol.MethodInitialized {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s needs params", method)
		}
		return begin(params), nil
	}
}

// OnNotification handles a notification, in the order of arrival.
func OnNotification[P any](c *Conn, method string, handle func(*P)) {
	OnRequest(c, method, func(params *P) Answer {
		handle(params)
		return nil
	})
}

// Reply returns an answer that is already known.
func Reply(result any, err error) Answer {
	return func(context.Context) (any, error) { return result, err }
}

// lastAnswers is how long requests in flight have to finish once the client's input ends.
const lastAnswers = 500 * time.Millisecond

// Run serves the connection to its end.
func (c *Conn) Run(ctx context.Context) error {
	c.rpc.Go(ctx, func(request context.Context, r *jsonrpc2.Request) (any, error) { return c.handle(ctx, request, r) })
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.ended:
	}
	select {
	case <-c.rpc.Done():
	case <-time.After(lastAnswers):
	}
	if c.phase.Load() != shutDown {
		return ErrNoShutdown
	}
	return nil
}

func (c *Conn) handle(ctx, request context.Context, r *jsonrpc2.Request) (result any, err error) {
	method, isCall := r.Method(), r.IsCall()
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a request failed", "method", method, "cause", cause, "stack", string(debug.Stack()))
			result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in %s: %v", method, cause)
		}
		if !isCall && err != nil { // an error from a notification would close the connection
			slog.Debug("ignored a notification", "method", method, "cause", err)
			err = nil
		}
	}()
	begin, known := c.handlers[method]
	switch phase := c.phase.Load(); {
	case method == protocol.MethodExit:
		c.End()
		go func() { _ = c.rpc.Close() }() // it waits for this handler
		return nil, nil
	case phase == created && method != protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
	case phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case phase == running && method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case !known:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "no such method: %s", method)
	}
	answer, err := begin(r.Params())
	if err != nil {
		slog.Warn("bad parameters", "cause", err)
		return nil, err
	}
	switch {
	case answer == nil:
		return nil, nil
	case method == protocol.MethodInitialize:
		c.phase.Store(running)
		return answer(ctx)
	case method == protocol.MethodShutdown:
		c.phase.Store(shutDown)
		return answer(ctx)
	}
	// The request's own context is recycled, so it serves only to release the read loop.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	id := r.ID()
	c.cancels.Store(id, cancel)
	defer c.cancels.Delete(id)
	jsonrpc2.Async(request)
	result, err = answer(ctx)
	return result, coded(err)
}

func coded(err error) error {
	if _, isCoded := errors.AsType[*jsonrpc2.Error](err); err == nil || isCoded {
		return err
	}
	if errors.Is(err, context.Canceled) {
		return jsonrpc2.NewError(Cancelled, "the request was cancelled")
	}
	return jsonrpc2.NewError(RequestFailed, err.Error())
}

func (c *Conn) cancel(params *protocol.CancelParams) {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, ok := c.cancels.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
}

// Notify sends a notification. A failure ends the connection, so there is none to return.
func (c *Conn) Notify(method string, params any) {
	if err := c.rpc.Notify(context.Background(), method, params); err != nil {
		slog.Debug("cannot notify the client", "method", method, "cause", err)
	}
}

// Call sends a request and waits for its result. It must not run in the order of arrival.
func (c *Conn) Call(ctx context.Context, method string, params, result any) error {
	_, err := c.rpc.Call(ctx, method, params, result)
	return err
}
