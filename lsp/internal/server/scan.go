package server

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
)

const (
	// A scan that is still far from done after this long is not waited for.
	patience     = 25 * time.Millisecond
	walkPatience = 100 * time.Millisecond
	fewFiles     = 100
	// keystrokeTime is how long work on the whole workspace leaves the cores to a keystroke.
	keystrokeTime = 10 * time.Millisecond
)

// scan builds the index, and closes f.slow if open files should not wait for that.
func (f *folder) scan() {
	start, giveUp := time.Now(), sync.OnceFunc(func() { close(f.slow) })
	walking := time.AfterFunc(walkPatience, giveUp)
	defer walking.Stop()
	var percent atomic.Int64
	scanned := make(chan struct{})
	defer close(scanned)
	go f.showProgress(&percent, scanned)
	_ = f.workspace.Scan(f.ctx, func(done, total int) { // it fails only by ending
		if done == 1 {
			walking.Stop()
		}
		percent.Store(int64(100 * done / total))
		if total > fewFiles && 2*done < total && time.Since(start) > patience {
			giveUp()
		}
		if isClosed(f.slow) {
			time.Sleep(f.keystrokeTimeLeft())
		}
	})
}

func (f *folder) keystrokeTimeLeft() time.Duration {
	return time.Until(time.Unix(0, f.lastEdit.Load()).Add(keystrokeTime))
}

func (f *folder) showProgress(percent *atomic.Int64, scanned chan struct{}) {
	conn, token := f.server.conn, fmt.Sprintf("declog/%p", f)
	if !f.server.client.can("window", "workDoneProgress") {
		return
	}
	if err := conn.Call(f.ctx, protocol.MethodWindowWorkDoneProgressCreate, object{"token": token}, nil); err != nil {
		return
	}
	report := func(value object) { conn.Notify(protocol.MethodProgress, object{"token": token, "value": value}) }
	report(object{"kind": "begin", "title": "Indexing decisions", "message": filepath.Base(f.options.Root), "percentage": 0})
	ticker := time.NewTicker(200 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-scanned:
			report(object{"kind": "end"})
			return
		case <-ticker.C:
			report(object{"kind": "report", "percentage": percent.Load()})
		}
	}
}
