package lsp_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"declog/lsp"
)

// The client shares no protocol code with the server, so that a mistake there cannot cancel out.

type object = map[string]any

type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *failure        `json:"error"`
}

type failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// A client is one end of a connection to a server.
type client struct {
	t     *testing.T
	input io.WriteCloser // the server's
	ended chan error     // what Serve returned

	sending sync.Mutex
	lastID  int

	mu          sync.Mutex
	news        chan struct{} // closed and replaced at each message
	inbox       []message     // all that has not been taken
	diagnostics map[string]publication
	unanswered  []string // methods whose requests the test answers itself
}

type publication struct {
	URI         string
	Version     int
	Diagnostics []diagnostic
}

type diagnostic struct {
	Range                 span
	Severity              int
	Source, Code, Message string
	RelatedInformation    []struct{ Location location }
}

// connect starts a server, and sends it nothing.
func connect(t *testing.T) *client {
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	c := newClient(t, input, output)
	go func() {
		c.ended <- lsp.Serve(t.Context(), serverIn, serverOut, "test")
		serverIn.Close()
		serverOut.Close()
	}()
	return c
}

func newClient(t *testing.T, input io.WriteCloser, output io.Reader) *client {
	c := &client{t: t, input: input, ended: make(chan error, 1), news: make(chan struct{}), diagnostics: map[string]publication{}}
	go func() {
		for in := bufio.NewReader(output); ; {
			m, err := readMessage(in)
			if err != nil {
				return
			}
			c.receive(m)
		}
	}()
	return c
}

func readMessage(in *bufio.Reader) (m message, err error) {
	header, err := textproto.NewReader(in).ReadMIMEHeader()
	if err != nil {
		return m, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil {
		return m, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(in, body); err != nil {
		return m, err
	}
	return m, json.Unmarshal(body, &m)
}

func (c *client) receive(m message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inbox = append(c.inbox, m)
	if m.Method == "textDocument/publishDiagnostics" {
		p := decode[publication](m.Params)
		c.diagnostics[p.URI] = p
	}
	if m.Method != "" && m.ID != nil && !slices.Contains(c.unanswered, m.Method) {
		results := object{"workspace/applyEdit": object{"applied": true}, "window/showDocument": object{"success": true}}
		go c.send(object{"id": m.ID, "result": results[m.Method]})
	}
	close(c.news)
	c.news = make(chan struct{})
}

func (c *client) leaveUnanswered(method string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unanswered = append(c.unanswered, method)
}

func decode[T any](raw json.RawMessage) (v T) {
	if err := json.Unmarshal(raw, &v); err != nil {
		panic(fmt.Sprintf("%q is no %T: %v", raw, v, err))
	}
	return v
}

func encode(v any) json.RawMessage {
	raw, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return raw
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func (c *client) write(raw string) {
	c.sending.Lock()
	defer c.sending.Unlock()
	_, _ = io.WriteString(c.input, raw) // a server that is gone fails whatever is awaited next
}

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	c.write(frame(string(encode(m))))
}

func (c *client) notify(method string, params any) {
	c.send(object{"method": method, "params": params})
}

// request sends a request, and returns its id. The first is 0, as in VS Code.
func (c *client) request(method string, params any) int {
	id := c.lastID
	c.lastID++
	c.send(object{"id": id, "method": method, "params": params})
	return id
}

func (c *client) response(id any) message {
	c.t.Helper()
	want := string(encode(id))
	return c.take("the response to "+want, func(m message) bool { return m.Method == "" && string(m.ID) == want })
}

func (c *client) try(method string, params any) message {
	c.t.Helper()
	return c.response(c.request(method, params))
}

func (c *client) call(method string, params any) json.RawMessage {
	c.t.Helper()
	m := c.try(method, params)
	if m.Error != nil {
		c.t.Fatalf("%s: %+v", method, *m.Error)
	}
	return m.Result
}

// deadline only keeps a failing test from hanging.
const deadline = 2 * time.Minute

// await waits until check, which runs under the client's lock, has no objection.
func (c *client) await(check func() error) {
	c.t.Helper()
	for timeout := time.After(deadline); ; {
		c.mu.Lock()
		err, news := check(), c.news
		c.mu.Unlock()
		if err == nil {
			return
		}
		select {
		case <-news:
		case <-timeout:
			c.t.Fatal(err)
		}
	}
}

func (c *client) take(what string, matches func(message) bool) (m message) {
	c.t.Helper()
	c.await(func() error {
		i := slices.IndexFunc(c.inbox, matches)
		if i < 0 {
			return errors.New("never got " + what)
		}
		m = c.inbox[i]
		c.inbox = slices.Delete(c.inbox, i, i+1)
		return nil
	})
	return m
}

func (c *client) next(method string) message {
	c.t.Helper()
	return c.take(method, func(m message) bool { return m.Method == method })
}

// drain takes all that has arrived.
func (c *client) drain() []message {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := c.inbox
	c.inbox = nil
	return all
}

func (c *client) awaitEnd() error {
	c.t.Helper()
	select {
	case err := <-c.ended:
		return err
	case <-time.After(deadline):
		c.t.Fatal("the server is still running")
		return nil
	}
}
