package server

import (
	"log/slog"
	"runtime/debug"
)

// A milestone is something that happens once. Its channel is closed from then on, so any number may wait for it.
type milestone chan struct{}

func (m milestone) reach() { close(m) }

func (m milestone) reached() bool {
	select {
	case <-m:
		return true
	default:
		return false
	}
}

// A doorbell wakes one goroutine. Rings that come before it answers count as one.
type doorbell chan struct{}

func newDoorbell() doorbell { return make(doorbell, 1) }

func (d doorbell) ring() {
	select {
	case d <- struct{}{}:
	default:
	}
}

// guarded keeps a panic in background work from ending the server.
func guarded(what string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error(what+" failed", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	work()
}
