//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

type object = map[string]any

// Like VS Code and Neovim, the client asks for the edit of a broad code action only once it is chosen.
var capabilities = object{"textDocument": object{"codeAction": object{
	"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix", "refactor", "source"}}},
	"dataSupport":              true, "resolveSupport": object{"properties": []string{"edit"}},
}}}

var incrementalSync = regexp.MustCompile(`"(?:textDocumentSync|change)":\s*2`)

// A client drives one language server. Its first error sticks, and makes the rest do nothing.
type client struct {
	ctx     context.Context
	root    string
	process *exec.Cmd
	conn    jsonrpc2.Conn
	ranged  bool // the server takes a change as a range
	version int
	err     error

	mu        sync.Mutex
	published map[string]string // each file's diagnostics, as JSON
	arrived   chan struct{}
}

func start(ctx context.Context, root string, argv []string) (*client, error) {
	c := &client{ctx: ctx, root: root, process: exec.CommandContext(ctx, argv[0], argv[1:]...), published: map[string]string{}, arrived: make(chan struct{}, 1)}
	c.process.Dir = root
	in, _ := c.process.StdinPipe() // these fail only when called twice
	out, _ := c.process.StdoutPipe()
	if err := c.process.Start(); err != nil {
		return nil, err
	}
	c.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}))
	c.conn.Go(ctx, c.receive)
	folder := uri.File(root)
	answer := c.call("initialize", object{"rootUri": folder, "workspaceFolders": []object{{"uri": folder, "name": "bench"}}, "capabilities": capabilities})
	c.ranged = incrementalSync.Match(answer)
	c.notify("initialized", object{})
	return c, nil
}

func (c *client) receive(_ context.Context, r *jsonrpc2.Request) (any, error) {
	var params struct {
		URI         string
		Diagnostics json.RawMessage
	}
	if r.Method() == "textDocument/publishDiagnostics" && json.Unmarshal(r.Params(), &params) == nil {
		c.mu.Lock()
		c.published[filepath.Base(params.URI)] = string(params.Diagnostics)
		c.mu.Unlock()
		select {
		case c.arrived <- struct{}{}:
		default:
		}
	}
	return nil, nil
}

func (c *client) call(method string, params any) (result json.RawMessage) {
	if c.err == nil {
		_, c.err = c.conn.Call(c.ctx, method, params, &result)
	}
	return result
}

func (c *client) notify(method string, params any) {
	if c.err == nil {
		c.err = c.conn.Notify(c.ctx, method, params)
	}
}

func (c *client) uri(name string) uri.URI { return uri.File(filepath.Join(c.root, logDir, name)) }

func (c *client) open(name string) string {
	text, err := os.ReadFile(filepath.Join(c.root, logDir, name))
	if err != nil {
		c.err = err
	}
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": "markdown", "version": 0, "text": string(text)}})
	return string(text)
}

// An edit replaces a piece of one line of an open file, whose text is ASCII.
type edit struct {
	file, text string // the text before the edit
	at         int
	old, new   string
}

func (e edit) after() string { return e.text[:e.at] + e.new + e.text[e.at+len(e.old):] }
func (e edit) undo() edit    { return edit{e.file, e.after(), e.at, e.new, e.old} }

func position(text string, offset int) object {
	return object{"line": strings.Count(text[:offset], "\n"), "character": offset - strings.LastIndexByte(text[:offset], '\n') - 1}
}

// change sends an edit as editors do: as a range, unless the server wants the whole text.
func (c *client) change(e edit) {
	change := object{"range": object{"start": position(e.text, e.at), "end": position(e.text, e.at+len(e.old))}, "text": e.new}
	if !c.ranged {
		change = object{"text": e.after()}
	}
	c.version++
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": c.uri(e.file), "version": c.version}, "contentChanges": []object{change}})
}

// await waits until exactly n files have a diagnostic with a word in it.
func (c *client) await(word string, n int) {
	for c.err == nil {
		found := 0
		c.mu.Lock()
		for _, diagnostics := range c.published {
			if strings.Contains(diagnostics, word) {
				found++
			}
		}
		c.mu.Unlock()
		if found == n {
			return
		}
		select {
		case <-c.arrived:
		case <-c.ctx.Done():
			c.err = fmt.Errorf("%d files report %q, want %d", found, word, n)
		}
	}
}

func (c *client) peakMegabytes() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.process.Process.Pid))
	kilobytes, _ := strconv.Atoi(string(regexp.MustCompile(`(?s).*VmHWM:\s*(\d+).*`).ReplaceAll(status, []byte("$1"))))
	return kilobytes >> 10
}
