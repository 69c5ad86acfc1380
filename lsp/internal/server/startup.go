package server

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"

	"declog/index"
)

// startup is how far a folder has come in reading its files for the first time.
type startup struct {
	scanned     milestone // the markdown files are indexed
	sourcesRead milestone // and so are the source files, which may cite records
	// slow is reached if the scan is not worth waiting for. Until that ends, preview
	// answers for open files, having read only them and a few of their neighbours.
	slow    milestone
	preview *index.Preview
}

func newStartup(options index.Options) startup {
	return startup{scanned: make(milestone), sourcesRead: make(milestone), slow: make(milestone), preview: index.NewPreview(options)}
}

// A scan is slow if listing the folders takes walkPatience, or if it has more
// than fewFiles and is not half done after patience.
const (
	patience     = 25 * time.Millisecond
	walkPatience = 100 * time.Millisecond
	fewFiles     = 100
)

// load builds the index.
func (f *folder) load() {
	guarded("the first scan", f.scan)
	f.startup.scanned.reach()
	f.recheck.ring()
	guarded("reading source files", func() { f.workspace.LoadCode(f.ctx) })
	f.startup.sourcesRead.reach()
	f.startup.preview.Drop()
	f.recheck.ring()
}

func (f *folder) scan() {
	start, markSlow := time.Now(), sync.OnceFunc(f.startup.slow.reach)
	walking := time.AfterFunc(walkPatience, markSlow)
	defer walking.Stop()
	var percent atomic.Int64
	go f.showProgress(&percent)
	_ = f.workspace.Scan(f.ctx, func(done, total int) { // it fails only if the folder stops
		if done == 1 {
			walking.Stop()
		}
		percent.Store(int64(100 * done / total))
		if total > fewFiles && 2*done < total && time.Since(start) > patience {
			markSlow()
		}
		if f.startup.slow.reached() {
			time.Sleep(f.buffers.typingPause())
		}
	})
}

func (f *folder) showProgress(percent *atomic.Int64) {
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
		case <-f.startup.scanned:
			report(object{"kind": "end"})
			return
		case <-ticker.C:
			report(object{"kind": "report", "percentage": percent.Load()})
		}
	}
}
