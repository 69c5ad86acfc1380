package term

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// A Progress is a line that says what a command is busy with. It shows only on a terminal, and only once the work proves long.
type Progress struct {
	done, total atomic.Int64
	// Stop clears the line. It may be called more than once.
	Stop func()
}

const progressInterval = 400 * time.Millisecond

// ShowProgress starts a line of progress.
func ShowProgress(w io.Writer, work string) *Progress {
	if !takesCodes(w) {
		return &Progress{Stop: func() {}}
	}
	p, stop := &Progress{}, make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for erase := ""; ; erase = "\r\x1b[K" {
			select {
			case <-stop:
				fmt.Fprint(w, erase)
				return
			case <-ticker.C:
			}
			if fmt.Fprintf(w, "%s%s…", erase, work); p.total.Load() > 0 {
				fmt.Fprintf(w, " %d of %d commits", p.done.Load(), p.total.Load())
			}
		}
	})
	p.Stop = sync.OnceFunc(func() {
		close(stop)
		painter.Wait()
	})
	return p
}

// Count says how many commits have been read.
func (p *Progress) Count(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}
