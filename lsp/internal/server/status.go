package server

import (
	"declog/analysis"
	"declog/index"
)

// A tally counts findings by severity.
type tally [analysis.Hint + 1]int

func (t *tally) add(other tally, sign int) {
	for severity, n := range other {
		t[severity] += sign * n
	}
}

// announce sends declog/status to a client that asked for it.
func (s *server) announce() {
	if !s.client.status || s.shuttingDown.Load() {
		return
	}
	s.announcing.Lock()
	defer s.announcing.Unlock()
	logs, records := 0, 0
	var counts tally
	for _, f := range s.allFolders() {
		f.workspace.View(func(snapshot index.Snapshot) {
			for _, log := range f.logs(snapshot) {
				logs, records = logs+1, records+log.Size()
			}
		})
		f.mu.Lock()
		counts.add(f.counts, +1)
		f.mu.Unlock()
	}
	s.conn.Notify("declog/status", object{
		"logs": logs, "records": records, "errors": counts[analysis.Error], "warnings": counts[analysis.Warning], "infos": counts[analysis.Info],
	})
}
