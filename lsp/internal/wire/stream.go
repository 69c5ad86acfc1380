package wire

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"declog/index/lazy"
)

// maxFrame is far above any document that declog reads, and keeps a wrong length from taking all memory.
const maxFrame = 256 << 20

// A stream is LSP's framing. Unlike jsonrpc2's own, it answers a malformed frame and reads on.
type stream struct {
	in                      *bufio.Reader
	inputEnded, outputEnded func()

	mu  sync.Mutex
	out io.Writer
}

// contentLength is not anchored, so that the header after a body of unknown length is found.
var contentLength = lazy.Regexp(`(?i)content-length:\s*(\d{1,10})\s*$`)

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.frame()
		var message jsonrpc2.Message
		if err == nil {
			if message, err = jsonrpc2.DecodeMessage(body); err == nil {
				return message, int64(len(body)), nil
			}
		}
		refusal, malformed := errors.AsType[*jsonrpc2.Error](err)
		if !malformed {
			s.inputEnded()
			return nil, 0, err
		}
		slog.Warn("malformed message", "cause", err)
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, refusal)); err != nil {
			return nil, 0, err
		}
	}
}

func (s *stream) frame() ([]byte, error) {
	length, headers := -1, 0
	for {
		line, err := s.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		if blank := string(line) == "\r\n" || string(line) == "\n"; blank && headers > 0 {
			break
		} else if !blank {
			headers++
		}
		if m := contentLength().FindSubmatch(line); m != nil {
			length, _ = strconv.Atoi(string(m[1]))
		}
	}
	if length < 0 || length > maxFrame {
		return nil, jsonrpc2.Errorf(jsonrpc2.ParseError, "a message needs a Content-Length of at most %d", maxFrame)
	}
	body := make([]byte, length)
	_, err := io.ReadFull(s.in, body)
	return body, err
}

func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	body := jsonrpc2.AppendMessage(nil, message)
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	if err != nil {
		s.outputEnded()
	}
	return int64(n), err
}

func (*stream) Close() error { return nil }

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
