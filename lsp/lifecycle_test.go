package lsp_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"declog/lsp"
)

// The error codes of JSON-RPC and LSP.
const (
	parseError      = -32700
	invalidRequest  = -32600
	methodNotFound  = -32601
	invalidParams   = -32602
	notInitialized  = -32002
	cancelled       = -32800
	contentModified = -32801
	requestFailed   = -32803
)

func (c *client) expectFailure(m message, code int) {
	c.t.Helper()
	if m.Error == nil || m.Error.Code != code {
		c.t.Errorf("got result %s and error %v; want error %d", m.Result, m.Error, code)
	}
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, smallLog(nil))
	search := object{"query": ""}
	e.expectFailure(e.try("workspace/symbol", search), notInitialized)
	e.expectFailure(e.try("shutdown", nil), notInitialized)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(design), "version": 1, "text": ""}})
	e.notify("initialize", object{"capabilities": object{}})
	e.expectFailure(e.try("initialize", nil), invalidParams)

	e.initialize(object{"rootUri": e.uri(".")})
	e.expectFailure(e.try("initialize", object{}), invalidRequest)
	e.notify("shutdown", nil)
	e.notify("$/unknown", object{})
	e.expectFailure(e.try("$/unknown", object{}), methodNotFound)
	e.expectFailure(e.try("textDocument/didClose", e.document(design)), methodNotFound)
	e.expectFailure(e.try("textDocument/hover", object{"position": "here"}), invalidParams)
	e.expectSymbols("", 3)

	if got := string(e.call("shutdown", nil)); got != "null" {
		t.Errorf("shutdown gives %s", got)
	}
	e.expectFailure(e.try("workspace/symbol", search), invalidRequest)
	e.notify("exit", nil)
	if err := e.awaitEnd(); err != nil {
		t.Error(err)
	}
}

// Lua cannot tell an empty object from an empty list.
func TestEmptyListsForEmptyObjects(t *testing.T) {
	t.Parallel()
	e := newEditor(t, plain, smallLog(nil))
	empty := []any{}
	e.call("initialize", object{"rootUri": e.uri("."), "capabilities": empty, "initializationOptions": empty})
	e.notify("initialized", empty)
	if got := string(e.call("workspace/executeCommand", object{"command": "declog.records", "arguments": []any{empty}})); !strings.Contains(got, "Water at dawn") {
		t.Errorf("the records are %s", got)
	}
	e.call("shutdown", empty)
}

func TestMalformedFrames(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	for _, test := range []struct {
		name, raw string
		code      int
	}{
		{"broken JSON", frame(`{"jsonrpc":`), parseError},
		{"an empty body", frame(""), parseError},
		{"a batch", frame(`[]`), invalidRequest},
		{"no version", frame(`{"method":"exit"}`), invalidRequest},
		{"no length", "Content-Type: text/plain\r\n\r\n{}", parseError},
		{"a negative length", "Content-Length: -5\r\n\r\n", parseError},
		{"a huge length", "Content-Length: 9999999999\r\n\r\n", parseError},
		{"a huge header", strings.Repeat("x", 200_000) + "\r\n\r\n", parseError},
	} {
		e.write(test.raw)
		if m := e.response(nil); m.Error == nil || m.Error.Code != test.code {
			t.Errorf("%s gets %v; want error %d", test.name, m.Error, test.code)
		}
		e.expectSymbols("D-1", 1)
	}
	e.write("content-type: application/vscode-jsonrpc; charset=utf-8\r\n" + strings.ToLower(frame(`{"jsonrpc":"2.0","id":"a","method":"shutdown"}`)))
	if m := e.response("a"); m.Error != nil {
		t.Errorf("a frame with two headers gets %v", m.Error)
	}
}

func TestCancellation(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.leaveUnanswered("workspace/applyEdit")
	for _, id := range []any{700, "seven"} {
		e.send(object{"id": id, "method": "workspace/executeCommand", "params": newRecord("Shade")})
		e.next("workspace/applyEdit")
		e.notify("$/cancelRequest", object{"id": "another"})
		e.expectSymbols("D-1", 1)
		e.notify("$/cancelRequest", object{"id": id})
		e.expectFailure(e.response(id), cancelled)
	}
}

func TestNoRequestIsLeftUnanswered(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*editor){
		"exit":         func(e *editor) { e.notify("exit", nil) },
		"end of input": func(e *editor) { e.input.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			e := edit(t, resolving, smallLog(nil))
			e.leaveUnanswered("workspace/applyEdit")
			id := e.request("workspace/executeCommand", newRecord("Shade"))
			e.next("workspace/applyEdit")
			e.call("shutdown", nil)
			end(e)
			e.expectFailure(e.response(id), cancelled)
			if err := e.awaitEnd(); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestLeavingWithoutShutdown(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*editor){
		"exit":         func(e *editor) { e.notify("exit", nil) },
		"end of input": func(e *editor) { e.input.Close() },
		"half a frame": func(e *editor) { e.write("Content-Length: 50\r\n\r\n{"); e.input.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			e := edit(t, commanding, smallLog(nil))
			leave(e)
			if err := e.awaitEnd(); !errors.Is(err, lsp.ErrNoShutdown) {
				t.Errorf("Serve returned %v", err)
			}
		})
	}
}

func TestServerEndsWithTheClientsProcess(t *testing.T) {
	t.Parallel()
	process := exec.CommandContext(t.Context(), os.Args[0])
	process.Env = append(os.Environ(), idleVariable+"=1")
	input, err := process.StdinPipe()
	e := newEditor(t, resolving, nil)
	e.must(errors.Join(err, process.Start()))
	e.initialize(object{"processId": process.Process.Pid})
	e.must(errors.Join(input.Close(), process.Wait()))
	if err := e.awaitEnd(); !errors.Is(err, lsp.ErrNoShutdown) {
		t.Errorf("Serve returned %v", err)
	}
}
