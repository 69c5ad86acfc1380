package server

import (
	"time"

	"go.lsp.dev/protocol"

	"declog/analysis"
	"declog/index"
)

// sendStatus sends declog/status to a client that asked for it.
func (s *server) sendStatus() {
	if !s.client.status || s.shuttingDown.Load() {
		return
	}
	s.sendingStatus.Lock()
	defer s.sendingStatus.Unlock()
	logs, records := 0, 0
	var counts tally
	for _, f := range s.allFolders() {
		f.workspace.View(func(snapshot index.Snapshot) {
			for _, log := range f.scope().logs(snapshot) {
				logs, records = logs+1, records+log.Size()
			}
		})
		counts.add(f.published.total(), +1)
	}
	s.conn.Notify("declog/status", object{
		"logs": logs, "records": records, "errors": counts[analysis.Error], "warnings": counts[analysis.Warning], "infos": counts[analysis.Info],
		"checkouts": s.checkouts.Load(),
	})
}

// refreshDelay gathers a run of keystrokes into one refresh.
const refreshDelay = 300 * time.Millisecond

// sendRefreshes has the client ask again for code lenses and inlay hints after s.refresh
// rings. By itself, a client asks again only about the file that is being edited.
func (s *server) sendRefreshes() {
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.refresh:
		}
		time.Sleep(refreshDelay)
		for feature, method := range map[string]string{"codeLens": protocol.MethodWorkspaceCodeLensRefresh, "inlayHint": protocol.MethodWorkspaceInlayHintRefresh} {
			if s.client.can("workspace", feature, "refreshSupport") && !s.shuttingDown.Load() {
				_ = s.conn.Call(s.ctx, method, nil, nil) // there is no other way to tell it
			}
		}
	}
}
