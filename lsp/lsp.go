// Package lsp serves declog over the Language Server Protocol.
package lsp

import (
	"context"
	"io"

	"declog/lsp/internal/server"
	"declog/lsp/internal/wire"
)

// ErrNoShutdown means that the client exited or vanished without asking the server to shut down.
var ErrNoShutdown = wire.ErrNoShutdown

// Serve speaks the protocol on in and out until the client exits, in closes, or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	conn := wire.New(in, out)
	server.Attach(ctx, conn, version)
	return conn.Run(ctx)
}
