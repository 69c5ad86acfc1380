package server

import (
	"cmp"
	"fmt"
	"strings"

	"declog/analysis/query"
	"declog/index/config"
	"declog/lsp/internal/wire"
)

// describeLogs says what `declog logs` does, in lines that a client shows as they are.
func (s *server) describeLogs(argument) wire.Answer {
	logs, leftOut := []string{}, []string{}
	return s.inFolders(func(v *view) {
		for _, log := range query.Logs(v.Snapshot) {
			var uses []string
			for _, use := range log.Statuses {
				uses = append(uses, fmt.Sprintf("%d %s (%s)", use.Count, cmp.Or(use.Word, "with no status"), use.State.Words()))
			}
			logs = append(logs, strings.TrimSuffix(log.String()+"; "+strings.Join(uses, ", "), "; "))
		}
		for _, o := range query.Omissions(v.Snapshot) {
			line := o.String()
			if o.Include != "" {
				line += fmt.Sprintf("; to include it, in %s: %s", config.Name, o.Include)
			}
			leftOut = append(leftOut, line)
		}
	}, func() any { return object{"logs": logs, "leftOut": leftOut} })
}
