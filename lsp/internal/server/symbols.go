package server

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
	"declog/lsp/internal/wire"
)

const maxSymbols = 200

var symbolKinds = map[record.Kind]protocol.SymbolKind{
	record.Decision: protocol.SymbolKindClass, record.ADR: protocol.SymbolKindClass, record.RFC: protocol.SymbolKindInterface,
	record.Question: protocol.SymbolKindEvent, record.Rejected: protocol.SymbolKindNull,
}

func symbolName(r *index.Record) string { return strings.TrimSuffix(r.Label+": "+r.Title, ": ") }

func (v *view) symbolTags(r *index.Record) []protocol.SymbolTag {
	if v.StateOf(r) == record.Ended {
		return []protocol.SymbolTag{protocol.SymbolTagDeprecated}
	}
	return nil
}

func (v *view) symbolInformation(r *index.Record) protocol.SymbolInformation {
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbolName(r), Kind: symbolKinds[r.Kind()], Tags: v.symbolTags(r), ContainerName: &r.File.Log.Path},
		Location:              v.location(r.File.Location(r.Heading)),
	}
}

func (s *server) documentSymbols(params *protocol.DocumentSymbolParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, neighbours, func(v *view, f *index.File) (any, error) {
		if v.Partial() && len(f.Records) == 0 {
			return nil, nil
		}
		symbols := []any{}
		for _, r := range f.Records {
			if !s.client.can("textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport") {
				symbols = append(symbols, v.symbolInformation(r))
				continue
			}
			symbol := protocol.DocumentSymbol{
				Name: symbolName(r), Detail: new(navigate.Badge(v.Snapshot, r)), Kind: symbolKinds[r.Kind()], Tags: v.symbolTags(r),
				Range: v.span(f.Path, r.Span), SelectionRange: v.span(f.Path, r.Heading),
			}
			for _, h := range f.Headings {
				if r.Span.Covers(h.Span) && h.Span != r.Heading && strings.TrimSpace(h.Text) != "" {
					at := v.span(f.Path, h.Span)
					symbol.Children = append(symbol.Children, protocol.DocumentSymbol{Name: h.Text, Kind: protocol.SymbolKindString, Range: at, SelectionRange: at})
				}
			}
			symbols = append(symbols, symbol)
		}
		return symbols, nil
	})
}

func (s *server) workspaceSymbols(params *protocol.WorkspaceSymbolParams) wire.Answer {
	symbols := []protocol.SymbolInformation{}
	return s.inFolders(func(v *view) {
		logs := v.folder.scope().logs(v.Snapshot)
		found := query.SearchNames(v.Snapshot, params.Query, query.Filter{Logs: func(log *index.Log) bool { return slices.Contains(logs, log) }})
		for _, r := range found[:min(len(found), maxSymbols)] {
			symbols = append(symbols, v.symbolInformation(r))
		}
	}, func() any { return symbols })
}

func (v *view) hierarchy(records []*index.Record) []protocol.TypeHierarchyItem {
	items := []protocol.TypeHierarchyItem{}
	for _, r := range records {
		data, _ := protocol.Marshal(navigate.Handle(r)) // a string cannot fail
		items = append(items, protocol.TypeHierarchyItem{
			Name: symbolName(r), Detail: new(navigate.Badge(v.Snapshot, r)), Kind: symbolKinds[r.Kind()], Tags: v.symbolTags(r),
			URI: v.uri(r.File.Path), Range: v.span(r.File.Path, r.Span), SelectionRange: v.span(r.File.Path, r.Heading), Data: data,
		})
	}
	return items
}

func (s *server) prepareHierarchy(params *protocol.TypeHierarchyPrepareParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, allMarkdown, func(v *view, f *index.File) (any, error) {
		offset := v.offset(f, params.Position)
		if symbol, _ := navigate.At(v.Snapshot, f, offset); len(symbol.Records) > 0 {
			return v.hierarchy(symbol.Records), nil
		}
		if r := f.RecordAt(offset); r != nil {
			return v.hierarchy([]*index.Record{r}), nil
		}
		return nil, nil
	})
}

// supertypes are the records that one supersedes: it derives from them.
func (s *server) supertypes(params *protocol.TypeHierarchySupertypesParams) wire.Answer {
	return s.relatives(params.Item, record.Supersedes)
}

func (s *server) subtypes(params *protocol.TypeHierarchySubtypesParams) wire.Answer {
	return s.relatives(params.Item, record.SupersededBy)
}

func (s *server) relatives(item protocol.TypeHierarchyItem, relation record.RelationType) wire.Answer {
	return s.inFile(item.URI, allMarkdown, func(v *view, f *index.File) (any, error) {
		var found []*index.Record
		r := f.RecordAt(v.offset(f, item.SelectionRange.Start))
		if name := ""; protocol.Unmarshal(item.Data, &name) == nil && name != "" {
			r, _ = navigate.Find(v.Snapshot, name) // a record that is gone has no relatives
		}
		if r != nil {
			for _, edge := range v.Edges(r) {
				if edge.Type == relation {
					found = append(found, edge.To)
				}
			}
		}
		return v.hierarchy(found), nil
	})
}
