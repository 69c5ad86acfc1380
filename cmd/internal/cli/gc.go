package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// A pace is how far the heap may grow between collections: by room bytes, within two percentages of what is live.
type pace struct{ room, minPercent, maxPercent uint64 }

var (
	// Most of what a command allocates is syntax trees that die at once, and it soon exits.
	commandPace = pace{48 << 20, 200, 800}
	// A server stays for days. A small heap still gets some room, or a few keystrokes would fill it.
	serverPace = pace{6 << 20, 30, 200}

	paced sync.Once
)

// keep sets the pace for the rest of the process, unless one is set or the user has chosen theirs.
func (p pace) keep() {
	if os.Getenv("GOGC") == "" {
		paced.Do(func() { p.set(0) })
	}
}

// set paces a heap of so many live bytes, and runs again after the next collection.
func (p pace) set(live uint64) {
	debug.SetGCPercent(int(min(max(100*p.room/(live+1), p.minPercent), p.maxPercent)))
	runtime.AddCleanup(new(*byte), func(p pace) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		p.set(sample[0].Value.Uint64())
	}, p)
}
