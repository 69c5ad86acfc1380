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

// NoParams stands for the parameters of a method that has none. Whatever the client sends is ignored.
type NoParams struct{}

// A Conn is a connection to a client.
type Conn struct {
	rpc           jsonrpc2.Conn
	requests      map[string]func(params []byte) (Answer, error)
	notifications map[string]func(params []byte) error
	phase         atomic.Int32
	inFlight      inFlight
	ended         chan struct{}
	// End makes Run return, as when the client is gone.
	End func()
}

// New returns a connection that does nothing until it is run.
func New(in io.Reader, out io.Writer) *Conn {
	c := &Conn{
		requests:      map[string]func([]byte) (Answer, error){},
		notifications: map[string]func([]byte) error{},
		inFlight:      inFlight{calls: map[jsonrpc2.ID]*call{}},
		ended:         make(chan struct{}),
	}
	c.End = sync.OnceFunc(func() { close(c.ended) })
	frames := &stream{in: bufio.NewReaderSize(in, 64<<10), out: out, inputEnded: c.finish, outputEnded: c.End}
	c.rpc = jsonrpc2.NewConn(frames, jsonrpc2.WithCodec(codec{}))
	OnNotification(c, protocol.MethodCancelRequest, c.cancel)
	return c
}

// OnRequest handles a request in two steps. begin runs in the order of arrival, so it must be quick.
func OnRequest[P any](c *Conn, method string, begin func(*P) Answer) {
	c.requests[method] = func(raw []byte) (Answer, error) {
		params, err := decode[P](method, raw)
		if err != nil {
			return nil, err
		}
		return begin(params), nil
	}
}

// OnNotification handles a notification, in the order of arrival.
func OnNotification[P any](c *Conn, method string, handle func(*P)) {
	c.notifications[method] = func(raw []byte) error {
		params, err := decode[P](method, raw)
		if err == nil {
			handle(params)
		}
		return err
	}
}

func decode[P any](method string, raw []byte) (*P, error) {
	params := new(P)
	if _, ignored := any(params).(*NoParams); ignored {
		return params, nil
	}
	if len(raw) == 0 {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s needs params", method)
	}
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s: %v", method, err)
	}
	return params, nil
}

// Reply returns an answer that is already known.
func Reply(result any, err error) Answer {
	return func(context.Context) (any, error) { return result, err }
}

// Run serves the connection to its end.
func (c *Conn) Run(ctx context.Context) error {
	c.rpc.Go(ctx, func(request context.Context, r *jsonrpc2.Request) (any, error) { return c.handle(ctx, request, r) })
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-c.ended:
	}
	if c.phase.Load() != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// finish ends the connection once the requests in flight are answered. It must hold up the read
// loop, since the library sends nothing after that has ended.
func (c *Conn) finish() {
	c.inFlight.drain()
	c.End()
}

func (c *Conn) handle(ctx, request context.Context, r *jsonrpc2.Request) (result any, err error) {
	method, isCall := r.Method(), r.IsCall()
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a handler failed", "method", method, "cause", cause, "stack", string(debug.Stack()))
			if isCall { // an error from a notification would close the connection
				result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in %s: %v", method, cause)
			}
		}
	}()
	switch {
	case isClosed(c.ended):
	case method == protocol.MethodExit:
		c.finish()
	case isCall:
		return c.answer(ctx, request, r)
	case c.phase.Load() == running && c.notifications[method] != nil:
		if err := c.notifications[method](r.Params()); err != nil {
			slog.Warn("ignored a notification", "cause", err)
		}
	}
	return nil, nil
}

func (c *Conn) answer(ctx, request context.Context, r *jsonrpc2.Request) (any, error) {
	method := r.Method()
	if err := c.admit(method); err != nil {
		return nil, err
	}
	answer, err := c.requests[method](r.Params())
	if err != nil {
		return nil, err
	}
	switch method {
	case protocol.MethodInitialize:
		c.phase.Store(running)
		return answer(ctx)
	case protocol.MethodShutdown:
		c.phase.Store(shutDown)
		return answer(ctx)
	}
	// The request's own context is recycled, so the answer must not keep it.
	ctx = c.inFlight.add(ctx, r.ID(), request.Done())
	jsonrpc2.Async(request)
	result, err := answer(ctx)
	return result, coded(err)
}

// admit refuses a request that is unknown, or out of turn.
func (c *Conn) admit(method string) error {
	switch phase := c.phase.Load(); {
	case phase == created && method != protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first")
	case phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case phase == running && method == protocol.MethodInitialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case c.requests[method] == nil:
		return jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "no such method: %s", method)
	}
	return nil
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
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
	switch id := params.ID.(type) {
	case protocol.Integer:
		c.inFlight.cancel(jsonrpc2.NewNumberID(int64(id)))
	case protocol.String:
		c.inFlight.cancel(jsonrpc2.NewStringID(string(id)))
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
