package server

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// endWithClient ends the server once the client's process has ended, even if something still holds its input open.
func (s *server) endWithClient(pid int) {
	ticker := time.NewTicker(2 * time.Second)
	defer ticker.Stop()
	for isAlive(pid) {
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
		}
	}
	s.conn.End()
}

func isAlive(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return runtime.GOOS == "windows" || !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
