// Package parallel spreads the parsing and checking of files over the processors.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls do with each number below n, or with fewer if ctx ends first.
// A panic in do stops the rest, and goes on in the caller's goroutine, which can recover from it.
func Each(ctx context.Context, n int, do func(i int)) {
	if n == 1 && ctx.Err() == nil { // as for a keystroke
		do(0)
		return
	}
	// A goroutine for each file would grow a new stack for each, which adds a sixth to a check.
	workers, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n\n%s", cause, debug.Stack())
				}
			}()
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		panic(err)
	}
}
