package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// collectSeldom suits a command: most of what it allocates is syntax trees that die at once, and it soon exits.
func collectSeldom() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

// keepHeapSmall suits a server, which stays for days. A small heap still gets some megabytes
// of room, or a few keystrokes would fill it. The setting is renewed after each collection.
func keepHeapSmall() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const minPercent, maxPercent, room = 20, 200, 6 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*room/(live[0].Value.Uint64()+1), minPercent), maxPercent)))
	runtime.AddCleanup(new(*byte), func(struct{}) { keepHeapSmall() }, struct{}{})
}
