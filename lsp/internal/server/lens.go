package server

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
	"declog/lsp/internal/wire"
)

// showLocations is a command that the client provides.
const showLocations = "declog.showLocations"

func (s *server) codeLenses(params *protocol.CodeLensParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, withSources, func(v *view, f *index.File) (any, error) {
		references := map[*index.Record][]source.Location{}
		for _, ref := range navigate.References(v.Snapshot, f.Records...) {
			references[ref.Record] = append(references[ref.Record], ref.Location)
		}
		lenses := []object{}
		for _, r := range f.Records {
			at := v.span(f.Path, r.Heading)
			add := func(title string, locations []source.Location) {
				lenses = append(lenses, object{"range": at, "command": object{
					"title": title, "command": showLocations, "arguments": []any{v.uri(f.Path), at.Start, v.locations(locations)},
				}})
			}
			if n := len(references[r]); n == 1 {
				add("1 reference", references[r])
			} else {
				add(fmt.Sprint(n, " references"), references[r])
			}
			var phrases []string
			labels, targets := map[string][]string{}, map[string][]source.Location{}
			for _, edge := range v.Edges(r) {
				phrase := strings.ToLower(navigate.Phrase(edge))
				if edge.Type == record.FromRFC {
					phrase = "from" // not "rfc RFC-0004"
				}
				if labels[phrase] == nil {
					phrases = append(phrases, phrase)
				}
				labels[phrase], targets[phrase] = append(labels[phrase], edge.To.Label), append(targets[phrase], edge.To.File.Location(edge.To.Heading))
			}
			for _, phrase := range phrases {
				add(phrase+" "+strings.Join(labels[phrase], ", "), targets[phrase])
			}
		}
		return lenses, nil
	})
}
