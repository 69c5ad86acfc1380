package wire_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"declog/lsp/internal/wire"
)

func TestPanicEndsOnlyItsMessage(t *testing.T) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	var in, out bytes.Buffer
	for _, fields := range []string{
		`"id":1,"method":"initialize"`, `"method":"notice"`, `"id":2,"method":"early"`, `"id":3,"method":"late"`, `"id":4,"method":"shutdown"`,
	} {
		body := `{"jsonrpc":"2.0",` + fields + `}`
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	conn := wire.New(&in, &out)
	succeed := func(*wire.NoParams) wire.Answer { return wire.Reply(true, nil) }
	wire.OnRequest(conn, "initialize", succeed)
	wire.OnRequest(conn, "shutdown", succeed)
	wire.OnNotification(conn, "notice", func(*wire.NoParams) { panic("in a notification") })
	wire.OnRequest(conn, "early", func(*wire.NoParams) wire.Answer { panic("on the read loop") })
	wire.OnRequest(conn, "late", func(*wire.NoParams) wire.Answer {
		return func(context.Context) (any, error) { panic("in an answer") }
	})
	if err := conn.Run(t.Context()); err != nil {
		t.Error(err)
	}
	for _, want := range []string{`"id":2,"error":{"code":-32603`, `"id":3,"error":{"code":-32603`, `"id":4,"result":true`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %s:\n%s", want, &out)
		}
	}
}
